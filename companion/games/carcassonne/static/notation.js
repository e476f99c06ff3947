// Tiles as the server writes them, such as "city:NW+ road:ES". It alone checks them and works out their fields.

import { listed } from "/static/page/dom.js";
import { tr, trn } from "/static/page/words.js";

export const SIDES = ["N", "E", "S", "W"];
export const SIDE_NAMES = ["top", "right", "bottom", "left"];
export const SIDE_WORDS = [tr("top"), tr("right"), tr("bottom"), tr("left")];
export const JOINING = ["city", "road", "river"];
export const EXTRAS = {
  monastery: tr("monastery"),
  garden: tr("garden"),
  hut: tr("fish hut"),
  pigsty: tr("pigsty"),
  hunt: tr("fish or boar"),
  herd: tr("pig herd"),
};
export const STARS = { road: tr("inn"), city: tr("cathedral") };
export const KIND_WORDS = {
  city: tr("city"),
  road: tr("road"),
  river: tr("river"),
  field: tr("field"),
  grass: tr("grass"),
  ...EXTRAS,
};

/** One word. Sides count 0 to 3 from north, and a field's half-sides 0 to 7 from the top left corner. */
export function readPart(word) {
  const [kind, rest = ""] = word.split(":");
  const edges = rest.split(">")[0].match(kind === "field" ? /[NESW][LR]/g : /[NESW]/g) ?? [];
  const number = (edge) => (edge[1] ? 2 * SIDES.indexOf(edge[0]) + Number(edge[1] === "R") : SIDES.indexOf(edge));
  return { kind, edges: edges.map(number).sort(), shields: rest.split("+").length - 1, star: rest.includes("*") };
}

export const readParts = (text) => text.split(" ").filter(Boolean).map(readPart);

/** A tile, or one of its words, after so many quarter turns clockwise. */
export function turned(text, quarters) {
  return text.replace(/[NESW]/g, (side) => SIDES[(SIDES.indexOf(side) + quarters) & 3]);
}

/** The server's sentences go by the compass, and people by the map as they have turned it. */
export const asShown = ({ kind, value }, rotation) =>
  kind === "side" ? SIDE_WORDS[(SIDES.indexOf(value) + rotation / 90) & 3] : undefined;

export function turnedCell([x, y], quarters) {
  return quarters & 3 ? turnedCell([0 - y, x], quarters - 1) : [x, y];
}

/** For screen readers: "city with a shield at the top and left, road at the right and bottom". */
export function tileWords(text) {
  const parts = readParts(text).filter(({ kind }) => kind !== "field");
  return [...parts.map(partWords), ...(tipOf(readParts(text)) === null ? [] : [tr("its tip parting two fields")])].join(
    ", ",
  );
}

/** The far corner that a lone city reaches, or null. */
export function tipOf(parts) {
  const [cities, fields] = ["city", "field"].map((kind) => parts.filter((part) => part.kind === kind));
  const narrow = fields.find(({ edges }) => edges.length === 2);
  if (parts.length !== 3 || fields.length !== 2 || cities[0]?.edges.length !== 1 || !narrow) return null;
  const side = narrow.edges[0] >> 1;
  return cities[0].edges[0] === ((side + 3) & 3) ? (side + 1) & 3 : side;
}

export function whereWords(word) {
  const { kind, edges } = readPart(word);
  const sides = kind === "field" ? [...new Set(edges.map((half) => half >> 1))] : edges;
  if (kind === "field" && edges.length === 1)
    return tr("at the {side}, towards the {end}", { side: SIDE_WORDS[sides[0]], end: towards(edges[0]) });
  return sides.length ? tr("at the {sides}", { sides: listed(sides.map((side) => SIDE_WORDS[side])) }) : "";
}

const towards = (half) => SIDE_WORDS[((half >> 1) + (half & 1 ? 1 : 3)) & 3];

function partWords({ kind, edges, shields, star }) {
  if (!edges.length) return KIND_WORDS[kind] ?? kind;
  const things = [
    shields && trn("{n} shield", "{n} shields", shields),
    star && (kind === "road" ? tr("an inn") : tr("a cathedral")),
  ].filter(Boolean);
  const bare = KIND_WORDS[kind];
  const feature = things.length ? tr("{feature} with {things}", { feature: bare, things: listed(things) }) : bare;
  return tr("{feature} at the {sides}", { feature, sides: listed(edges.map((side) => SIDE_WORDS[side])) });
}
