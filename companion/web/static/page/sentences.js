// The table's sentences come in parts, so that names and sides go into their places and nowhere else.
// To the rest of the page a sentence is a plain string, whose parts are looked up here.

/** @typedef {{kind: string, value: string}} Slot */
/** @typedef {string | string[]} Part A slot is its kind, its value and its word. */

/** @type {Map<string, Part[]>} */
const known = new Map();

/** @param {string} path A route whose reply goes through `parsed`. */
export const inParts = (path) => `${path}${path.includes("?") ? "&" : "?"}parts=1`;

/** @param {string} json */
export const parsed = (json) =>
  JSON.parse(json, (_, value) => {
    if (!Array.isArray(value?.$parts)) return value;
    const text = filled(value.$parts, () => undefined);
    known.set(text, value.$parts);
    return text;
  });

/** @type {(parts: Part[], wordFor: (slot: Slot) => string | undefined) => string} */
const filled = (parts, wordFor) =>
  parts.map((part) => (Array.isArray(part) ? wordFor({ kind: part[0], value: part[1] }) || part[2] : part)).join("");

/**
 * The sentence with its players' names, and with what `other` gives for any other slot.
 * @type {(names: Record<string, string>, text: string, other?: (slot: Slot) => string | undefined) => string}
 */
export const withNames = (names, text, other) =>
  filled(known.get(text) ?? [text], (slot) => (slot.kind === "player" ? names[slot.value] : other?.(slot)));

/** @type {(text: string, kind: string) => boolean} */
export const mentions = (text, kind) => (known.get(text) ?? []).some((part) => Array.isArray(part) && part[0] === kind);
