// The pieces, drawn round the origin. A tile's corners are RADIUS from its centre.
import { svg } from "/static/page/dom.js";
import { emblem, ink, paint } from "/static/page/players.js";

export const RADIUS = 30;
const OUTLINE = "#0b2033";
const SHOALS = {
  1: { colour: "#f08a24", size: 1.25, places: [[0, 0]] },
  2: {
    colour: "#159a86",
    size: 1,
    places: [
      [-2, -7],
      [2, 7],
    ],
  },
  3: {
    colour: "#d6408b",
    size: 0.85,
    places: [
      [0, -11],
      [-1, 0],
      [0, 11],
    ],
  },
  4: {
    colour: "#5a55d6",
    size: 0.7,
    places: [
      [-10, -7],
      [10, -7],
      [-10, 7],
      [10, 7],
    ],
  },
};

export function hexagon(radius, rotation = 0) {
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = ((60 * corner + rotation) * Math.PI) / 180;
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** Under a penguin, the fish shrink to a number at the edge. */
export function tile(count, rotation = 0, covered = false) {
  const d = hexagon(RADIUS - 4.4, rotation);
  return svg(
    "g.floe",
    {},
    svg("path.floe-side", { d, transform: "translate(0 2)" }),
    svg("path.floe-top", { d, transform: "translate(0 -1)" }),
    covered ? tally(count) : svg("g", { transform: "translate(0 -1)" }, shoal(count)),
  );
}

function tally(count) {
  return svg("text.tally", { x: 19, y: -6, fill: (SHOALS[count] ?? SHOALS[4]).colour }, count);
}

function shoal(count) {
  if (!(count in SHOALS)) {
    return [fish(SHOALS[4].colour, 0, -10, 0.8), svg("text.many", { y: 16 }, count)];
  }
  const { colour, size, places } = SHOALS[count];
  return places.map(([x, y], index) => fish(colour, x, y, size, index % 2 === 1));
}

function fish(colour, x, y, size, flipped = false) {
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${flipped ? -size : size} ${size})` },
    svg("path", { d: "M-13 0Q-5-10 6-1.5L13-6Q11 0 13 6L6 1.5Q-5 10-13 0Z", fill: colour }),
    svg("circle", { cx: -7.5, cy: -0.8, r: 1.4, fill: "white" }),
  );
}

/** Where a tile was, once the game is over: who has it. */
export function claim(colour, rotation) {
  return svg(
    "g.claim",
    {},
    svg("path", { d: hexagon(RADIUS - 4, rotation), fill: paint(colour), stroke: "#ffffff59" }),
    svg("path", { d: emblem(colour), fill: ink(colour), transform: "scale(9)" }),
  );
}

/** The player's emblem is on its belly. */
export function penguin(colour) {
  const coat = { fill: paint(colour), stroke: OUTLINE, "stroke-width": 1.4 };
  const light = ink(colour) !== "#ffffff";
  return svg(
    "g.penguin",
    { "data-colour": colour },
    svg("ellipse", { cy: 17, rx: 17, ry: 6, fill: OUTLINE, opacity: 0.25 }),
    svg("path", { ...coat, d: "M-12-9Q-24 1-21 9-14 7-11 1ZM12-9Q24 1 21 9 14 7 11 1Z" }),
    svg("path", { ...coat, d: "M-13 19q1-6 10-4v4ZM13 19q-1-6-10-4v4Z", fill: "#ffa51f", "stroke-linejoin": "round" }),
    svg("path", { ...coat, d: "M0-28C11-28 13-17 14-8 19 9 11 17 0 17S-19 9-14-8C-13-17-11-28 0-28Z" }),
    svg("ellipse", { cy: 4.5, rx: 9.5, ry: 10.5, fill: "white" }),
    svg("path", { d: emblem(colour), transform: "translate(0 5) scale(6)", fill: light ? OUTLINE : paint(colour) }),
    [-4.6, 4.6].map((cx) => [
      svg("circle", { cx, cy: -17, r: 4, fill: "white" }),
      svg("circle", { cx: cx * 0.85, cy: -16.6, r: 2, fill: OUTLINE }),
    ]),
    svg("path", { ...coat, d: "M-4-12Q0-15 4-12L0-7Z", fill: "#ffa51f", "stroke-width": 0.8 }),
  );
}
