// Tiles as the server writes them, such as "city:NW+ road:ES". It alone checks them and works out their fields.

import { counted, listed } from "/static/page/dom.js";

export const SIDES = ["N", "E", "S", "W"];
export const SIDE_NAMES = ["top", "right", "bottom", "left"];
export const JOINING = ["city", "road", "river"];
export const EXTRAS = {
  monastery: "monastery",
  garden: "garden",
  hut: "fish hut",
  pigsty: "pigsty",
  hunt: "fish or boar",
};

/** One word. Sides count 0 to 3 from north, and a field's half-sides 0 to 7 from the top left corner. */
export function readPart(word) {
  const [kind, rest = ""] = word.split(":");
  const edges = rest.split(">")[0].match(kind === "field" ? /[NESW][LR]/g : /[NESW]/g) ?? [];
  const number = (edge) => (edge[1] ? 2 * SIDES.indexOf(edge[0]) + Number(edge[1] === "R") : SIDES.indexOf(edge));
  return { kind, edges: edges.map(number).sort(), shields: rest.split("+").length - 1 };
}

export const readParts = (text) => text.split(" ").filter(Boolean).map(readPart);

/** A tile, or one of its words, after so many quarter turns clockwise. */
export function turned(text, quarters) {
  return text.replace(/[NESW]/g, (side) => SIDES[(SIDES.indexOf(side) + quarters) & 3]);
}

export function turnedCell([x, y], quarters) {
  return quarters & 3 ? turnedCell([0 - y, x], quarters - 1) : [x, y];
}

/** For screen readers: "city with a shield at the top and left, road at the right and bottom". */
export function tileWords(text) {
  const parts = readParts(text).filter(({ kind }) => kind !== "field");
  return parts.map(partWords).join(", ");
}

export function whereWords(word) {
  const { kind, edges } = readPart(word);
  const sides = kind === "field" ? [...new Set(edges.map((half) => half >> 1))] : edges;
  if (kind === "field" && edges.length === 1) return `at the ${SIDE_NAMES[sides[0]]}, towards the ${towards(edges[0])}`;
  return sides.length ? `at the ${listed(sides.map((side) => SIDE_NAMES[side]))}` : "";
}

const towards = (half) => SIDE_NAMES[((half >> 1) + (half & 1 ? 1 : 3)) & 3];

function partWords({ kind, edges, shields }) {
  if (!edges.length) return EXTRAS[kind] ?? kind;
  return `${kind}${shields ? ` with ${counted(shields, "shield")}` : ""} at the ${listed(edges.map((side) => SIDE_NAMES[side]))}`;
}
