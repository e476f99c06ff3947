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

/** The rule switches that matter under these `rules`, each with the value in force where that follows from others. */
export function inForce(options, rules) {
  const hold = (wanted) => Object.entries(wanted).every(([key, value]) => [rules[key]].flat().includes(value));
  const plain = (option) => {
    const implied = option.implied.find(([wanted]) => hold(wanted));
    if (!implied) return option;
    const follows = (value) => value === implied[1] && value !== rules[option.key];
    const values = option.values.slice(1).map(([value, words]) => [follows(value) ? null : value, words]);
    return { ...option, values };
  };
  return options.filter(({ needs }) => hold(needs)).map(plain);
}
