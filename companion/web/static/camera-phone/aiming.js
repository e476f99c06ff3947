// The live view with the board outlined, and one instruction at a time. Once the view is good the screen goes dim.
import { send } from "../page/api.js";
import { fill, html, svg, whenChanged } from "../page/dom.js";
import { soundSwitches } from "../page/sound-button.js";
import { call } from "../page/table.js";
import { tr } from "../page/words.js";
import { propping } from "./guides.js";
import { nextLens, sender, stop, video } from "./sender.js";

/** @typedef {import("../page/camera-offer.js").Status} Status */
/** @typedef {[number, number]} Point */

const GOOD = tr("The view is good. Leave the phone there, and play.");
const DIM_AFTER = 10000;

export function aiming() {
  const outline = svg("polygon");
  const overlay = svg("svg", { "aria-hidden": true }, outline);
  const [finder, words] = [html("div.viewfinder", {}, video, overlay), html("div.stack", { role: "status" })];
  const [help, dimWords, sound] = [propping(), html("span"), soundSwitches()];
  const lens = html("button", { onclick: nextLens }, tr("Another lens"));
  const shade = html(
    "button.dimmed",
    { hidden: true, onclick: () => dim(false) },
    dimWords,
    html("small", {}, tr("Tap to wake")),
  );
  const element = html(
    "div.stack",
    { onpointerdown: () => dim(!shade.hasAttribute("hidden")) },
    finder,
    words,
    lens,
    help,
    sound.element,
    html(
      "div.row.even",
      {},
      html("button", { onclick: () => dim(true) }, tr("Dim the screen")),
      html("button.danger", { onclick: stop }, tr("Stop filming")),
    ),
    shade,
  );
  let [dimming, good] = [0, false];

  /** @param {boolean} on */
  function dim(on) {
    clearTimeout(dimming);
    shade.toggleAttribute("hidden", !on);
    if (!on && good) dimming = setTimeout(() => dim(true), DIM_AFTER);
  }

  /** @type {(text: string, byTaps: boolean) => void} */
  const draw = (text, byTaps) => {
    const takeOver = () => send("taps", { by_taps: false });
    fill(
      words,
      html("p.instruction", { class: text === GOOD ? "good" : null }, text),
      byTaps && html("button.primary", { onclick: takeOver }, tr("Go on with the camera")),
    );
    help.toggleAttribute("hidden", text === GOOD);
    good = text === GOOD;
    dim(!shade.hasAttribute("hidden"));
  };
  const redraw = whenChanged(draw);

  /** @param {Status} status */
  function show(status) {
    const { size, cells } = status.camera;
    if (video.parentElement !== finder) finder.prepend(video);
    if (size) overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    outline.setAttribute("points", status.camera.trouble ? "" : hull(Object.values(cells)).join(" "));
    const text = instruction(status, good);
    redraw(text, status.by_taps);
    lens.toggleAttribute("hidden", sender.lenses.length < 2);
    sound.show();
    dimWords.textContent = text === GOOD ? call(status.verdict.text) : text;
  }
  return { element, show };
}

/**
 * @param {Status} status
 * @param {boolean} wasGood Hands are then players' hands, and no longer those that hold the phone.
 */
function instruction({ camera, by_taps }, wasGood) {
  if (sender.problem) return sender.problem;
  if (by_taps) return tr("This game is being scored by taps.");
  if (camera.trouble || !camera.size) return tr("Connecting to the table…");
  if (camera.advice.length) return camera.advice[0];
  if (camera.state === "searching")
    return tr("Lay out the game, and prop the phone so that it sees all of it from above.");
  return camera.state === "busy" && !wasGood ? tr("Let go of the phone, and take hands off the board.") : GOOD;
}

/**
 * The outline of the cells whose centres these are.
 * @param {Point[]} centres
 */
function hull(centres) {
  const gaps = centres.slice(1).map(([x, y]) => Math.hypot(x - centres[0][0], y - centres[0][1]));
  const half = gaps.length ? Math.min(...gaps) / 2 : 0;
  const corners = centres.flatMap(([x, y]) => [-half, half].flatMap((a) => [-half, half].map((b) => [x + a, y + b])));
  corners.sort(([x, y], [u, v]) => x - u || y - v);
  /** @type {(a: number[], b: number[], c: number[]) => boolean} */
  const bendsIn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) <= (b[1] - a[1]) * (c[0] - a[0]);
  return [corners, [...corners].reverse()].flatMap((points) => {
    /** @type {number[][]} */
    const side = [];
    for (const point of points) {
      while (side.length > 1 && bendsIn(side[side.length - 2], side[side.length - 1], point)) side.pop();
      side.push(point);
    }
    return side;
  });
}
