// A game's rule switches as controls.
import { html } from "./dom.js";
import { menu, tick } from "./fields.js";

/** @typedef {{key: string, label: string, values: [unknown, string][], several: boolean, when_on: unknown}} Option */

/**
 * Each switch's value under these rules. What is no longer on offer, such as a removed tile set, is left out.
 * @param {Option[]} options
 * @param {Record<string, unknown>} rules
 */
export function chosenRules(options, rules) {
  const chosen = options.map(({ key, values, several }) => {
    const offered = values.map(([value]) => value);
    const given = [rules[key]].flat().filter((value) => offered.includes(value));
    return [key, several ? given : (given[0] ?? offered[0])];
  });
  return Object.fromEntries(chosen);
}

/**
 * @param {Option} option
 * @param {unknown} present
 * @param {(value: unknown) => void} set
 */
export function ruleField({ label, values, several, when_on }, present, set) {
  if (when_on) {
    const [[, heading], ...choices] = values;
    const control = tick(label, Boolean(present), (/** @type {boolean} */ on) => set(on ? when_on : null));
    return [control, Boolean(present && heading) && menu(heading, choices, present, set)];
  }
  if (!several) return menu(label, values, present, set);
  const ticked = [present].flat();
  /** @type {(value: unknown) => (on: boolean) => void} */
  const toggle = (value) => (on) => set(on ? [...ticked, value] : ticked.filter((other) => other !== value));
  return html(
    "fieldset",
    {},
    html("legend", {}, label),
    values.map(([value, words]) => tick(words, ticked.includes(value), toggle(value))),
  );
}
