// Describes any tile by taps: what lies on each side, what is joined, and what else stands on it.

import { fill, html, listed, useStyles } from "/static/page/dom.js";
import { tr, trc } from "/static/page/words.js";
import { EXTRAS, JOINING, KIND_WORDS, SIDES, SIDE_NAMES, SIDE_WORDS, STARS, readParts, turned } from "./notation.js";
import { tilePicture } from "./tiles.js";

const KINDS = ["field", ...JOINING];
const PLURALS = { city: tr("Cities"), road: tr("Roads"), river: tr("Rivers") };

/** An element that calls `onchange` with each new description. */
export function tileEditor(text, onchange) {
  useStyles(new URL("board.css", import.meta.url));
  const root = html("div.stack.carc-editor", {});
  const ofKind = (parts, kind) => parts.filter((part) => part.kind === kind);

  function change(next) {
    show(next);
    onchange(next);
  }

  function show(current) {
    const parts = readParts(current).filter(({ kind }) => kind !== "field" && kind !== "grass");
    const without = (...kinds) => parts.filter(({ kind }) => !kinds.includes(kind));
    const button = (key, words, next, more = {}) =>
      html("button", { "data-key": key, onclick: () => change(next), ...more }, words);

    const sides = SIDE_NAMES.map((name, side) => {
      const kind = parts.find(({ edges }) => edges.includes(side))?.kind ?? "field";
      const next = write(withSide(parts, side, KINDS[(KINDS.indexOf(kind) + 1) % KINDS.length]));
      return button(name, KIND_WORDS[kind], next, {
        "aria-label": tr("{side} side: {feature}", { side: SIDE_WORDS[side], feature: KIND_WORDS[kind] }),
        style: { gridArea: name },
      });
    });
    const joins = JOINING.flatMap((kind) => {
      const mine = ofKind(parts, kind);
      const ways = groupings(mine.flatMap(({ edges }) => edges).sort());
      if (ways.length < 2) return [];
      const now = ways.findIndex(
        (groups) =>
          groups.length === mine.length && groups.every((group) => mine.some(({ edges }) => `${edges}` === `${group}`)),
      );
      const shields = mine.reduce((sum, part) => sum + part.shields, 0);
      const next = ways[(now + 1) % ways.length].map((edges, i) => ({
        kind,
        edges,
        shields: i ? 0 : Math.min(shields, 3),
        star: !i && mine.some(({ star }) => star),
      }));
      return [button(kind, `${PLURALS[kind]}: ${joinWords(mine)}`, write([...without(kind), ...next]))];
    });
    const shields = ofKind(parts, "city").map((city, i, cities) => {
      const next = parts.map((part) => (part === city ? { ...city, shields: city.shields ? 0 : 1 } : part));
      const words = cities.length > 1 ? `${tr("shield")}, ${SIDE_WORDS[city.edges[0]]}` : tr("shield");
      return button(`shield ${i}`, words, write(next), { "aria-pressed": city.shields > 0 });
    });
    const stars = Object.entries(STARS).flatMap(([kind, name]) =>
      ofKind(parts, kind).map((starred, i, all) => {
        const next = parts.map((part) => (part === starred ? { ...part, star: !part.star } : part));
        const words = all.length > 1 ? `${name}, ${SIDE_WORDS[starred.edges[0]]}` : name;
        return button(`${name} ${i}`, words, write(next), { "aria-pressed": Boolean(starred.star) });
      }),
    );
    const extras = Object.entries(EXTRAS).map(([kind, words]) => {
      const there = ofKind(parts, kind).length > 0;
      return button(kind, words, write(there ? without(kind) : [...parts, { kind, edges: [] }]), {
        "aria-pressed": there,
      });
    });
    fill(
      root,
      html("div.carc-compass", {}, tilePicture(current), ...sides),
      html("div.row", {}, button("turn", tr("Turn it"), turned(current, 1)), ...joins),
      html("div.row", {}, ...shields, ...stars, ...extras),
    );
  }
  show(text);
  return Object.assign(root, { show });
}

/** The editor in a sheet, with the description to type for those who prefer it. Gives the description, or null. */
export function editTile(host, title, text) {
  return host.dialog(title, (close) => {
    const input = html("input", { value: text, maxlength: 200, autocapitalize: "none", spellcheck: "false" });
    const editor = tileEditor(text, (next) => (input.value = next));
    const checked = async () => (await host.ask({ ask: "tile", tile: input.value }))?.tile;
    input.addEventListener("change", async () => {
      const tile = await checked();
      if (tile) editor.show(tile);
    });
    const use = async () => {
      const tile = await checked();
      if (tile) close(tile);
    };
    return [
      editor,
      html("label.field", {}, tr("Or in words"), input),
      html("button.primary", { onclick: use }, tr("Use this tile")),
    ];
  });
}

function write(parts) {
  const word = ({ kind, edges, shields, star }) =>
    edges.length
      ? `${kind}:${edges.map((side) => SIDES[side]).join("")}${"+".repeat(shields)}${star ? "*" : ""}`
      : kind;
  return parts.map(word).sort().join(" ") || "grass";
}

/** The parts with one side changed, joined up as is usual: three or four roads meet, all else is one. */
function withSide(parts, side, kind) {
  const rest = parts
    .filter(({ edges }) => `${edges}` !== `${side}`)
    .map((part) => ({ ...part, edges: part.edges.filter((edge) => edge !== side) }));
  const was = parts.find(({ edges }) => edges.includes(side))?.kind;
  return JOINING.filter((each) => each === kind || each === was).reduce((all, each) => {
    const mine = all.filter((part) => part.kind === each);
    const edges = [...mine.flatMap((part) => part.edges), ...(each === kind ? [side] : [])].sort();
    const groups =
      each === "road" && edges.length > 2 ? edges.map((edge) => [edge]) : [edges].filter(({ length }) => length);
    const shields = Math.max(0, ...mine.map((part) => part.shields));
    const starred = mine.find(({ star }) => star)?.edges[0];
    return [
      ...all.filter((part) => part.kind !== each),
      ...groups.map((group) => ({ kind: each, edges: group, shields, star: group.includes(starred) })),
    ];
  }, rest);
}

/** Every way to split some sides into joined groups, all joined first and all apart next. */
function groupings(sides) {
  const all = sides.reduce(
    (ways, side) =>
      ways.flatMap((groups) => [
        ...groups.map((_, i) => groups.map((group, j) => (i === j ? [...group, side] : group))),
        [...groups, [side]],
      ]),
    [[]],
  );
  return [...new Set([all[0], all.at(-1), ...all])];
}

function joinWords(parts) {
  if (parts.length === 1) return trc("sides", "joined");
  const joined = parts
    .filter(({ edges }) => edges.length > 1)
    .map(({ edges }) => listed(edges.map((side) => SIDE_WORDS[side])));
  return joined.length ? tr("{sides} joined", { sides: joined.join("; ") }) : tr("apart");
}
