// The referee's face: an owl in a striped shirt, whose mood is the verdict's kind.
import { svg } from "./dom.js";

const NIGHT = "#1b2433";
const FEATHERS = "#a9713f";
const stroke = (d, width = 2.6) =>
  svg("path", { d, fill: "none", stroke: NIGHT, "stroke-width": width, "stroke-linecap": "round" });

function pupils(dx, dy, r = 4.6) {
  const pupil = (x) => [
    svg("circle", { cx: x + dx, cy: 26 + dy, r, fill: NIGHT }),
    svg("circle", { cx: x + dx + 1.6, cy: 24.4 + dy, r: 1.4, fill: "white" }),
  ];
  return svg("g.pupils", {}, pupil(21.5), pupil(42.5));
}

const MOODS = {
  waiting: () => pupils(0, 2),
  accepted: () => pupils(0, 0, 5.2),
  reminder: () => [pupils(2.5, 1), stroke("M14 15q7-4 13 0M37 15q6-4 13 0")],
  question: () => [pupils(-2, -2), stroke("M14 18h13M37 14q6-6 13-1")],
  foul: () => [
    pupils(0, 0, 3.2),
    stroke("M14 14q6-6 13-3M50 14q-6-6-13-3"),
    svg("path", { d: "M32 37h20a8 8 0 11-8 5H32z", fill: "#ffd233", stroke: NIGHT, "stroke-width": 1.5 }),
    svg("circle", { cx: 51.5, cy: 45, r: 2.6, fill: NIGHT }),
    svg("path", { d: "M58 35l4-5M62 40l5-2", stroke: "#e5383f", "stroke-width": 2.2, "stroke-linecap": "round" }),
  ],
  over: () => [
    stroke("M16 28q5.5-8 11 0M37 28q5.5-8 11 0", 3),
    svg("path", { d: "M24 12L22 2l6 4 4-6 4 6 6-4-2 10z", fill: "#ffd233", stroke: "#b9860b" }),
  ],
  asleep: () => stroke("M16 26q5.5 6 11 0M37 26q5.5 6 11 0"),
};

export function owl(mood) {
  return svg(
    "svg.owl",
    { viewBox: "0 0 64 64", "data-mood": mood, "aria-hidden": true },
    svg("path", {
      d: "M8 4l13 6q11-3 22 0l13-6q2 9 0 15 5 14 1 25Q53 62 32 62T7 44Q3 33 8 19 6 13 8 4z",
      fill: FEATHERS,
    }),
    svg("path", { d: "M13 44q19-7 38 0 0 18-19 18T13 44z", fill: "white" }),
    svg("path", { d: "M20 42.5v16M28 41v20.5M36 41v20.5M44 42.5v16", stroke: NIGHT, "stroke-width": 4 }),
    svg("path", { d: "M7 36q10 6 8 22Q3 51 7 36zM57 36q-10 6-8 22 12-7 8-22z", fill: "#7d4f28" }),
    [21.5, 42.5].map((cx) => svg("circle", { cx, cy: 26, r: 12.5, fill: "#f3dcb4" })),
    [21.5, 42.5].map((cx) => svg("circle", { cx, cy: 26, r: 9, fill: "white" })),
    svg("path", { d: "M27.5 32q4.5-4 9 0L32 41z", fill: "#f59e1b" }),
    MOODS[mood](),
  );
}
