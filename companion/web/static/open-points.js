// The open points: what the referee has not seen, as questions that can be answered at any time.
import { offerRevert } from "./page/amending.js";
import { send } from "./page/api.js";
import { camera } from "./page/camera.js";
import { fill, html, useStyles, whenChanged } from "./page/dom.js";
import { boardModule } from "./page/modules.js";
import { badge } from "./page/players.js";
import { preference } from "./page/preferences.js";
import { dialog, toast } from "./page/sheets.js";
import { Stage } from "./page/stage.js";
import { call, table } from "./page/table.js";
import { tr, trn } from "./page/words.js";

/** @typedef {{id: string, label: string, cell: string | null}} Choice */
/** @typedef {{id: string, kind: string, player: string | null, text: string, points: number | null}} Asked */
/** @typedef {Asked & {timely: boolean, cells: string[], choices: Choice[]}} Point */
/** @typedef {{size: number[] | null, cells: Record<string, number[]>}} View */
/** @typedef {{game: string, game_id: number, open_points: Point[], camera: View}} Status */
/** @typedef {{send: import("./page/amending.js").Send, say: (text: string) => string}} Host */

useStyles(new URL("open-points.css", import.meta.url));

const LIVE = /** @type {Host} */ ({ send, say: call });
const status = () => /** @type {Status} */ (/** @type {unknown} */ (table.status));
/** @type {((points: Point[]) => void) | null} */
let redrawSheet = null;

/**
 * For the live screen: the question on the latest turn, and the way to the others.
 * @param {Point[]} points
 */
export function reminder(points) {
  const timely = points.filter((point) => point.timely).at(-1);
  const all = html("button", { "data-key": "open-points", onclick: openSheet }, counted(points));
  return timely ? card(timely, points.length > 1 && all) : all;
}

/** @param {Point[]} points */
export const counted = (points) => trn("{n} open question", "{n} open questions", points.length);

/** @param {Point[]} points */
export const follow = (points) => redrawSheet?.(points);

export async function openSheet() {
  await dialog(tr("Open questions"), (/** @type {() => void} */ close) => {
    const list = html("div.stack");
    const cardOf = (/** @type {Point} */ point) => card(point, stake(point));
    redrawSheet = whenChanged((/** @type {Point[]} */ all) => (all.length ? fill(list, all.map(cardOf)) : close()));
    follow(status().open_points);
    return list;
  });
  redrawSheet = null;
}

/**
 * A stored game has no pictures, so the place is marked on its board.
 * @type {(point: Point, game: {game: string, board: object, header: object}, host: Host) => Promise<unknown>}
 */
export function askStored(point, { game, board, header }, host) {
  const stage = new Stage(host);
  stage.tools.remove();
  stage.show(game, { board, header, marks: point.cells.map((cell) => ({ cell, role: "differs" })) });
  return dialog(tr("A question"), (/** @type {() => void} */ close) => [
    point.cells.length > 0 && stage.sea,
    html("p", {}, point.player && badge(point.player), " ", host.say(point.text), " ", stake(point)),
    html("div.row.even", { onclick: () => close() }, buttons(point, point.choices, game, host)),
  ]);
}

/** @param {Point} point */
export const stake = ({ points }) =>
  points !== null && html("span.soft", {}, trn("{n} point hangs on it.", "{n} points hang on it.", points));

/** @type {(point: Point, after: unknown) => Element} */
function card(point, after) {
  const words = html("p", {}, point.player && badge(point.player), call(point.text), " ", after);
  return html("div.open-point", {}, words, answers(point));
}

/**
 * The point's picture, and a button for each answer.
 * @param {Point} point
 */
export function answers(point) {
  const { game, game_id, camera: view } = status();
  const placed = point.choices.filter(({ cell }) => cell && view.cells[cell]);
  const others = point.choices.filter((choice) => !placed.includes(choice));
  const src = `/api/open-points/${encodeURIComponent(point.id)}.jpg?game=${game_id}`;
  const closeUp = html("img", { src, alt: tr("What the camera saw"), onerror: () => closeUp.remove() });
  const row = html("div.row", {}, buttons(point, others, game, LIVE));
  return html("div.point-answers", {}, placed.length ? places(placed, view) : closeUp, row);
}

/** @type {(point: Point, choices: Choice[], game: string, host: Host) => Element[]} */
const buttons = ({ id, kind }, choices, game, host) =>
  choices.map((choice) => {
    const picture = boardModule(game)?.choicePicture?.(choice.id.slice(id.length + 1), kind, preference("rotation"));
    return html("button", answering(choice, host), picture || host.say(choice.label));
  });

/** @param {Choice} choice */
const answering = ({ id, label }, host = LIVE) => ({
  "data-key": id,
  "aria-label": host.say(label),
  async onclick() {
    if (!(await host.send("answer", { choice: id }))) return;
    offerRevert(host);
    toast(tr("Your answer is noted."));
  },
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
