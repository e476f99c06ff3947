// Labelled controls.
import { html } from "./dom.js";

/** `values` are pairs of a value and its words. */
export function menu(label, values, present, set) {
  const options = values.map(([value, words]) => html("option", { selected: value === present }, words));
  const onchange = (event) => set(values[event.target.selectedIndex][0]);
  return html("label.field", {}, html("span", {}, label), html("select", { "data-key": label, onchange }, options));
}

export function tick(label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  const box = html("input", { type: "checkbox", role: "switch", "data-key": label, checked, onchange });
  return html("label.switch", {}, label, box);
}
