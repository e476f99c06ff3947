// Our own drawing of any tile, from its description.

import { svg } from "/static/page/dom.js";
import { CENTRE, distance, inside, path, room } from "./geometry.js";
import { POND, WIDTHS, layoutOf } from "./layout.js";
import { tileWords } from "./notation.js";
import { THINGS, shield } from "./things.js";

const drawn = new Map();

/** A group that fills the square from 0,0 to 100,100. */
export function drawTile(text) {
  if (!drawn.has(text)) drawn.set(text, draw(layoutOf(text), dice(text)));
  return drawn.get(text).cloneNode(true);
}

export function tilePicture(text) {
  return svg("svg.carc-tile", { viewBox: "0 0 100 100", role: "img", "aria-label": tileWords(text) }, drawTile(text));
}

function draw(layout, roll) {
  const rivers = layout.ways.filter(({ kind }) => kind === "river");
  const roads = layout.ways.filter(({ kind }) => kind === "road");
  return svg(
    "g",
    { "stroke-linejoin": "round" },
    svg("rect", { width: 100, height: 100, fill: "#8fbf5a" }),
    ...meadow(layout, roll),
    ...water(rivers),
    ...paving(roads, rivers),
    ...layout.cities.flatMap((city) => town(city, roll)),
    ...(layout.village ? village(roll) : []),
    ...layout.things.map(({ kind, at, size }) =>
      svg("g", { transform: `translate(${at}) scale(${size})` }, ...THINGS[kind]()),
    ),
    svg("rect", { x: 0.4, y: 0.4, width: 99.2, height: 99.2, fill: "none", stroke: "#23351533", "stroke-width": 0.8 }),
  );
}

const stroke = (d, colour, width, more = {}) =>
  svg("path", { d, fill: "none", stroke: colour, "stroke-width": width, ...more });
const discs = (points, r) =>
  points.map(([x, y]) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`).join("");
const each = (points, shape) => points.map(([x, y]) => `M${x} ${y}${shape}`).join("");
const shifted = (points, dx, dy) => points.map(([x, y]) => [x + dx, y + dy]);

function meadow({ obstacles, onGrass }, roll) {
  const points = scatter(24, 18, roll).filter(onGrass);
  const bushes = points.filter((point) => room(point, obstacles) > 9 && roll() < 0.3).slice(0, 3);
  const tufts = points.filter((point) => room(point, obstacles) > 4 && !bushes.includes(point));
  return [
    stroke(each(tufts, "m-2.4-2l1.2 2.4m1.2-3.6v3.6m2.4-2.4l-1.2 2.4"), "#6fa244", 0.9, { "stroke-linecap": "round" }),
    svg("path", { d: discs(shifted(bushes, 1, 1.5), 4.6), fill: "#6fa244" }),
    svg("path", { d: discs(bushes, 4.2), fill: "#4b8a3c" }),
    svg("path", { d: discs(shifted(bushes, -1.1, -1.2), 2.2), fill: "#69a84c" }),
  ];
}

function water(rivers) {
  if (!rivers.length) return [];
  const d = rivers.flatMap(({ lines }) => lines.map(path)).join("");
  const ponds = rivers.filter(({ pond }) => pond).map(({ pond }) => pond);
  const layer = (colour, grow) => [
    stroke(d, colour, WIDTHS.river + 2 * grow),
    svg("path", { d: discs(ponds, POND + grow), fill: colour }),
  ];
  const crests = rivers.flatMap(({ lines, pond }) =>
    pond ? [lines[0][6], pond] : [3, 10, 17].map((n) => lines[0][n]),
  );
  const ripples = stroke(each(crests, "m-4 0q2-2.4 4 0t4 0"), "#d9f1fb", 1, { "stroke-linecap": "round" });
  return [...layer("#d5cf94", 1.8), ...layer("#4b9fd5", 0), ...layer("#69b7e5", -3.5), ripples];
}

function paving(roads, rivers) {
  if (!roads.length) return [];
  const lines = roads.flatMap((road) => road.lines);
  const wet = (point) => rivers.some(({ lines: course }) => course.flat().some((other) => distance(point, other) < 13));
  const bridges = lines.map((line) => line.filter(wet)).filter((span) => span.length > 3);
  const d = lines.map(path).join("");
  return [
    stroke(d, "#8d7b52", WIDTHS.road + 2),
    stroke(bridges.map(path).join(""), "#6d5a45", WIDTHS.road + 6),
    stroke(d, "#f7eed7", WIDTHS.road),
  ];
}

function town({ polygon, walls, badges, obstacles }, roll) {
  const rampart = walls.map((wall) => path(wall.slice(1, -1))).join(""); // thinner at the corners, to stay on its tile
  const plots = scatter(14.3, 4, roll).filter((point) => inside(point, polygon) && room(point, obstacles) > 5);
  const towers = walls.flatMap((wall) => [wall[5], wall[15]]);
  return [
    svg("path", { d: `${path(polygon)}Z`, fill: "#dcae72" }),
    ...houses(plots, roll),
    stroke(rampart, "#6b5a4a", 6.4),
    stroke(walls.map(path).join(""), "#6b5a4a", 2.4),
    stroke(rampart, "#e4dccb", 4.4),
    stroke(rampart, "#a99c86", 2, { "stroke-dasharray": "2.2 2.6" }),
    svg("path", { d: discs(towers, 4.8), fill: "#e4dccb", stroke: "#6b5a4a", "stroke-width": 1 }),
    svg("path", { d: discs(towers, 2.7), fill: "#b8503a" }),
    ...badges.map((at) => svg("g", { transform: `translate(${at})` }, ...shield())),
  ];
}

function village(roll) {
  const square = svg("circle", { cx: 50, cy: 50, r: 14, fill: "#dcc794", stroke: "#8d7b52" });
  return [
    square,
    ...houses(
      [
        [50, 44],
        [43, 53],
        [57, 53],
      ],
      roll,
    ),
  ];
}

function houses(plots, roll) {
  const darker = plots.filter(() => roll() > 0.55);
  const roof = "m-5.6 0l2.2-4.8h6.8l2.2 4.8z";
  return [
    svg("path", { d: each(plots, "m-4.4 0h8.8v4.6h-8.8z"), fill: "#fbf1da", stroke: "#8a623c", "stroke-width": 0.6 }),
    svg("path", { d: each(plots, "m-.9 1.8h1.8v2.8h-1.8z"), fill: "#8a623c" }),
    svg("path", { d: each(plots, roof), fill: "#cf6a43" }),
    svg("path", { d: each(darker, roof), fill: "#a94a36" }),
  ];
}

/** Points on a grid, each nudged at random. */
function scatter(pitch, nudge, roll) {
  const count = Math.round(100 / pitch);
  const place = (n) => Math.round(CENTRE[0] + (n - (count - 1) / 2) * pitch + (roll() - 0.5) * nudge);
  return Array.from({ length: count * count }, (_, i) => [place(i % count), place(Math.floor(i / count))]);
}

/** Random numbers that are the same every time for one tile. */
function dice(text) {
  let state = [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2147483647, 7) || 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
