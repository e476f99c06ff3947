// Lights up scored features on the board.

import { svg } from "/static/page/dom.js";
import { emblem, ink, paint } from "/static/page/players.js";
import { path } from "./geometry.js";
import { WIDTHS, layoutOf, shapeOf } from "./layout.js";

let masks = 0;

/**
 * A veil over the board with the feature cut out of it. `parts` are `{at, tile, on}`, and `helpers` the cells of other
 * tiles that add to the score.
 */
export function veil(parts, helpers, { x, y, width, height }) {
  const reach = 3 * Math.max(width, height); // the screen is seldom the board's shape
  const bounds = { x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach };
  const id = `carc-veil-${(masks += 1)}`;
  const square = (more) => svg("rect", { width: 100, height: 100, ...more });
  const shapes = parts.map((part) => ({ ...part, shape: shapeOf(part.tile, part.on) }));
  const walled = (tile) => layoutOf(tile).cities.map(({ polygon }) => svg("path", { d: path(polygon), fill: "#999" }));
  return svg(
    "g.carc-glow",
    {},
    svg(
      "mask",
      { id },
      svg("rect", { ...bounds, fill: "#fff" }),
      ...helpers.map((at) => cell(at, square({ fill: "#999" }))),
      ...shapes.map(({ at, shape }) => cell(at, cutOut(shape))),
      ...shapes.filter(({ shape }) => shape.kind === "field").map(({ at, tile }) => cell(at, ...walled(tile))),
    ),
    svg("rect.carc-veil", { ...bounds, mask: `url(#${id})` }),
  );
}

/** A field in its owners' colours, striped if it is shared. Their emblems tell green from grass. */
export function tint(players, parts, bounds) {
  const id = `carc-tint-${(masks += 1)}`;
  const STRIPE = 25;
  const stripe = (player, index) =>
    svg(
      "g",
      { transform: `translate(${STRIPE * index})` },
      svg("rect", { width: STRIPE, height: STRIPE, fill: paint(player) }),
      svg("path", { d: emblem(player), fill: ink(player), opacity: 0.7, transform: "translate(12.5 12.5) scale(4)" }),
    );
  const shapes = parts.map(({ at, tile, on }) => cell(at, svg("path", { d: `${path(shapeOf(tile, on).polygon)}Z` })));
  const built = ({ at, tile }) => cell(at, layoutOf(tile).cities.map(({ polygon }) => svg("path", { d: path(polygon) })));
  const pattern = { id, width: STRIPE * players.length, height: STRIPE, patternUnits: "userSpaceOnUse" };
  return svg(
    "g.carc-tint",
    { "data-players": players.join(" ") },
    svg("pattern", pattern, players.map(stripe)),
    svg("mask", { id: `${id}-mask` }, svg("g", { fill: "#fff" }, shapes), parts.map(built)),
    svg("rect", { ...bounds, fill: `url(#${id})`, mask: `url(#${id}-mask)`, opacity: 0.65 }),
  );
}

/** A golden edge along the features that were just scored; unlike the veil, it leaves the board to play on. */
export function shine(parts) {
  const edges = parts.map(({ at, tile, on }) => {
    const { kind, walls, lines, at: centre } = shapeOf(tile, on);
    if (centre) return cell(at, svg("circle", { cx: centre[0], cy: centre[1], r: 26, "stroke-width": 6 }));
    return cell(at, svg("path", { d: (walls ?? lines).map(path).join(""), "stroke-width": (WIDTHS[kind] ?? 5) + 4 }));
  });
  return svg("g.carc-shine", {}, ...edges);
}

/** What each of a hut's corners adds. */
export const bonuses = (corners) => corners.map((at) => cell(at, svg("text.carc-bonus", { x: 50, y: 64 }, "+2")));

const cell = ([x, y], ...shapes) => svg("g", { transform: `translate(${100 * x} ${100 * y})` }, ...shapes);

function cutOut({ kind, polygon, lines }) {
  if (polygon) return svg("path", { d: `${path(polygon)}Z`, stroke: "#000", "stroke-width": kind === "city" ? 8 : 1 });
  if (!lines) return svg("rect", { width: 100, height: 100 });
  return svg("path", {
    d: lines.map(path).join(""),
    fill: "none",
    stroke: "#000",
    "stroke-width": WIDTHS[kind] + 14,
    "stroke-linecap": "round",
  });
}
