// The laid tiles with their meeples, marks and places to tap.

import { fill, svg, useStyles } from "/static/page/dom.js";
import { onKeys } from "/static/page/keys.js";
import { tr, trn } from "/static/page/words.js";
import { bonuses, shine, tint, veil } from "./glow.js";
import { spotOf } from "./layout.js";
import { turned, turnedCell } from "./notation.js";
import { figure } from "./things.js";
import { drawTile } from "./tiles.js";
import { createViewport } from "./viewport.js";

const FEWEST_CELLS = 4;

/**
 * `update` takes `board` (tiles, meeples, last), and optionally `lit` (an award to light up), `scored` (awards just
 * made, whose meeples go home), `fields` (awards to paint in their owners' colours),
 * `marks`, `rotation` and `targets`: `{at, look, label, text, onpick}`, with `look`
 * "gap", "dead", "fits" or "tile". `ontile` hears the cell of a laid tile that is tapped.
 */
export function createMap(root) {
  useStyles(new URL("board.css", import.meta.url));
  const [tileLayer, glowLayer, markLayer, meepleLayer, targetLayer] = Array.from({ length: 5 }, () => svg("g", {}));
  for (const layer of [glowLayer, markLayer, meepleLayer]) layer.setAttribute("pointer-events", "none");
  const element = svg("svg.carc-map", { role: "group" }, tileLayer, glowLayer, markLayer, meepleLayer, targetLayer);
  const viewport = createViewport(element);
  fill(root, viewport.element);

  let drawn = new Map();
  let focused = null;

  function update({ board, lit = null, scored = [], fields = [], marks = [], rotation = 0, targets = [], ontile = null }) {
    // Turning the descriptions, not the picture, keeps every building and number upright.
    const quarters = rotation / 90;
    const seen = (at) => turnedCell(at, quarters);
    const tiles = new Map(board.tiles.map(({ at, tile }) => [`${at}`, turned(tile, quarters)]));
    const part = ({ at, on, ...rest }) => ({
      ...rest,
      at: seen(at),
      tile: tiles.get(`${at}`),
      on: turned(on, quarters),
    });
    const framed = marks.filter(({ role }) => !scored.length || !["scored", "take"].includes(role)); // the shine says it better
    const marked = [...(board.last ? [{ cell: `${board.last}`, role: "last" }] : []), ...framed].map(
      ({ cell, role }) => ({ at: seen(cell.split(",").map(Number)), role }),
    );
    const bounds = boundsOf([...[...board.tiles, ...targets].map(({ at }) => seen(at)), ...marked.map(({ at }) => at)]);

    layTiles(board.tiles.map(({ at }) => [seen(at), tiles.get(`${at}`)]));
    tileLayer.onclick = ({ target }) => {
      const shown = target.closest("[data-at]")?.dataset.at;
      const tile = board.tiles.find(({ at }) => `${seen(at)}` === shown);
      if (tile) ontile?.(tile.at);
    };
    const huts = (lit ? [lit] : scored).filter(({ kind }) => kind === "hut");
    const light = lit
      ? veil(lit.parts.map(part), lit.helpers.map(seen), bounds)
      : shine(scored.flatMap(({ parts }) => parts.map(part)));
    const tints = fields.map(({ players, parts }) => tint(players, parts.map(part), bounds));
    fill(glowLayer, tints, light, bonuses(huts.flatMap(({ helpers }) => helpers.map(seen))));
    fill(markLayer, ...marked.map(mark));
    const leaving = scored.flatMap(({ meeples }) => meeples);
    fill(
      meepleLayer,
      board.meeples.map((each) => meeple(part(each))),
      leaving.map((each) => meeple(part(each), ".leaving")),
    );
    layTargets(targets.map((target) => ({ ...target, at: seen(target.at) })));
    element.setAttribute(
      "aria-label",
      tr("The board: {tiles}, {meeples}", {
        tiles: trn("{n} tile", "{n} tiles", board.tiles.length),
        meeples: trn("{n} meeple", "{n} meeples", board.meeples.length),
      }),
    );
    viewport.frame(bounds);
    const open = targets.filter(({ onpick }) => onpick);
    const about = open.find(({ look }) => look === "fits")?.at ?? board.last;
    viewport.keepTappable(open.length > 0, about && seen(about).map((n) => 100 * n + 50));
  }

  function layTiles(tiles) {
    const before = drawn;
    drawn = new Map(
      tiles.map(([at, tile]) => [
        `${at} ${tile}`,
        before.get(`${at} ${tile}`) ?? cell("g", at, { "data-at": `${at}` }, drawTile(tile)),
      ]),
    );
    for (const [key, group] of before) if (!drawn.has(key)) group.remove();
    for (const group of drawn.values()) if (!group.parentNode) tileLayer.append(group);
  }

  /** One stop for the Tab key; the arrows go from place to place. */
  function layTargets(targets) {
    const stop = targets.find(({ at }) => `${at}` === focused) ?? targets[0];
    const buttons = targets.map((target) => {
      if (!target.onpick)
        return cell(`g.carc-target.${target.look}`, target.at, { "aria-hidden": "true" }, ...face(target));
      const onkeydown = onKeys(target.onpick, (direction) => step(target, direction));
      const attributes = {
        role: "button",
        tabindex: target === stop ? 0 : -1,
        "aria-label": target.label,
        "data-key": `${target.at}`,
      };
      return cell(
        `g.carc-target.${target.look}`,
        target.at,
        { ...attributes, onclick: target.onpick, onkeydown },
        ...face(target),
      );
    });

    function step(from, direction) {
      const next = nearest(targets, from, direction);
      if (!next) return;
      focused = `${next.at}`;
      buttons.forEach((button, i) => button.setAttribute("tabindex", targets[i] === next ? 0 : -1));
      viewport.reveal(next.at.map((n) => 100 * n + 50));
      buttons[targets.indexOf(next)].focus({ preventScroll: true });
    }
    fill(targetLayer, ...buttons);
  }

  return { update };
}

const cell = (tag, [x, y], attributes, ...children) =>
  svg(tag, { transform: `translate(${100 * x} ${100 * y})`, ...attributes }, ...children);

function face({ text }) {
  return [
    svg("rect.reach", { width: 100, height: 100 }),
    svg("rect.outline", { x: 9, y: 9, width: 82, height: 82, rx: 12 }),
    svg("text", { x: 50, y: 63 }, text ?? ""),
  ];
}

function mark({ at, role }) {
  const style = { stroke: role === "last" ? "#fff" : `var(--mark-${role})` };
  return cell(`g.carc-mark.${role}`, at, {}, svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: 5, style }));
}

function meeple({ at, tile, on, player, abbot, large }, look = "") {
  const [x, y] = spotOf(tile, on);
  const transform = `translate(${100 * at[0] + x} ${100 * at[1] + y}) scale(1.3)`;
  return svg(`g.carc-meeple${look}`, { transform }, figure(player, { abbot, large, lying: on.startsWith("field") }));
}

function boundsOf(cells) {
  const span = (axis) => {
    const values = cells.length ? cells.map((at) => at[axis]) : [0];
    const [low, high] = [Math.min(...values), Math.max(...values) + 1];
    const size = Math.max(high - low + 0.3, FEWEST_CELLS);
    return [50 * (low + high - size), 100 * size];
  };
  const [[x, width], [y, height]] = [span(0), span(1)];
  return { x, y, width, height };
}

function nearest(targets, from, [dx, dy]) {
  const ahead = ({ at }) => (at[0] - from.at[0]) * dx + (at[1] - from.at[1]) * dy;
  const aside = ({ at }) => Math.abs((at[0] - from.at[0]) * dy + (at[1] - from.at[1]) * dx);
  const cost = (target) => ahead(target) + 2 * aside(target);
  return targets.filter((target) => ahead(target) > 0).sort((a, b) => cost(a) - cost(b))[0];
}
