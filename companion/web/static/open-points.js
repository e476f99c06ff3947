// The open points: what the referee has not seen, as questions that can be answered at any time.
import { send } from "./page/api.js";
import { camera } from "./page/camera.js";
import { fill, html, useStyles, whenChanged } from "./page/dom.js";
import { boardModule } from "./page/modules.js";
import { badge } from "./page/players.js";
import { preference } from "./page/preferences.js";
import { dialog } from "./page/sheets.js";
import { call, table } from "./page/table.js";
import { tr, trn } from "./page/words.js";

/** @typedef {{id: string, label: string, cell: string | null}} Choice */
/** @typedef {{id: string, kind: string, player: string | null, text: string, points: number | null}} Asked */
/** @typedef {Asked & {timely: boolean, choices: Choice[]}} Point */
/** @typedef {{size: number[] | null, cells: Record<string, number[]>}} View */
/** @typedef {{game: string, game_id: number, open_points: Point[], camera: View}} Status */

useStyles(new URL("open-points.css", import.meta.url));

const status = () => /** @type {Status} */ (/** @type {unknown} */ (table.status));
/** @type {((points: Point[]) => void) | null} */
let redrawSheet = null;

/**
 * For the live screen: the question on the latest turn, and the way to the others.
 * @param {Point[]} points
 */
export function reminder(points) {
  const timely = points.filter((point) => point.timely).at(-1);
  const all = trn("{n} open question", "{n} open questions", points.length);
  return [
    timely && card(timely),
    points.length > Number(Boolean(timely)) && html("button", { "data-key": "open-points", onclick: openSheet }, all),
  ];
}

/** @param {Point[]} points */
export const follow = (points) => redrawSheet?.(points);

async function openSheet() {
  await dialog(tr("Open questions"), (/** @type {() => void} */ close) => {
    const list = html("div.stack");
    const draw = (/** @type {Point[]} */ points) => (points.length ? fill(list, points.map(card)) : close());
    redrawSheet = whenChanged(draw);
    follow(status().open_points);
    return list;
  });
  redrawSheet = null;
}

/** @param {Point} point */
function card(point) {
  const stake = point.points && trn("{n} point hangs on it.", "{n} points hang on it.", point.points);
  const words = html("p", {}, point.player && badge(point.player), call(point.text), " ", html("span.soft", {}, stake));
  return html("div.open-point", {}, words, answers(point));
}

/**
 * The point's picture, and a button for each answer.
 * @param {Point} point
 */
export function answers({ id, kind, choices }) {
  const { game, game_id, camera: view } = status();
  const placed = choices.filter(({ cell }) => cell && view.cells[cell]);
  const buttons = choices
    .filter((choice) => !placed.includes(choice))
    .map((choice) => {
      const picture = boardModule(game)?.choicePicture?.(choice.id.slice(id.length + 1), kind, preference("rotation"));
      return html("button", answering(choice), picture || call(choice.label));
    });
  const src = `/api/open-points/${encodeURIComponent(id)}.jpg?game=${game_id}`;
  const closeUp = html("img", { src, alt: tr("What the camera saw"), onerror: () => closeUp.remove() });
  return html("div.point-answers", {}, placed.length ? places(placed, view) : closeUp, html("div.row", {}, buttons));
}

/** @param {Choice} choice */
const answering = ({ id, label }) => ({
  "data-key": id,
  "aria-label": call(label),
  onclick: () => send("answer", { choice: id }),
});

/**
 * The live picture, with a ring to tap on each place.
 * @param {Choice[]} choices
 * @param {View} view
 */
function places(choices, { size, cells }) {
  const frame = html("div.places");
  const [width, height] = size ?? [1, 1];
  const all = Object.values(cells);
  const [[left, across], [top, down]] = [0, 1].map((axis) => {
    const along = all.map((at) => at[axis]);
    const span = Math.max(...along) - Math.min(...along);
    return [Math.min(...along) - span / 10, 1.2 * span];
  });
  const spot = (/** @type {number[]} */ [x, y]) => ({
    left: `${(100 * (x - left)) / across}%`,
    top: `${(100 * (y - top)) / down}%`,
  });
  const picture = camera(frame, { overlay: false });
  const whole = { width: `${(100 * width) / across}%`, height: `${(100 * height) / down}%` };
  Object.assign(/** @type {HTMLElement} */ (picture.element).style, spot([0, 0]), whole);
  /** @type {HTMLElement} */ (frame).style.aspectRatio = `${across} / ${down}`;
  frame.append(...choices.map((each) => html("button", { ...answering(each), style: spot(cells[`${each.cell}`]) })));
  const watch = setInterval(() => frame.isConnected || (picture.stop(), clearInterval(watch)), 1000);
  return frame;
}
