// Paints a finished game, its board above its score sheet, as one picture.
import { html } from "../page/dom.js";
import { makeHost } from "../page/host.js";
import { emblem, ink, paint } from "../page/players.js";
import { scoreSheet } from "../page/score-sheet.js";
import { Stage } from "../page/stage.js";
import { language, tr } from "../page/words.js";

/**
 * @typedef {{colour: string, name: string, score: number, won: boolean}} Player
 * @typedef {{game: string, title: string, players: Player[], board: object, header: {out_of_time?: string[]},
 *   ledger: object[], started: string | null, seconds: number[], duration?: number, id?: string,
 *   doubt_text: string, points_missing: boolean}} Result
 */

const [WIDTH, MARGIN, HEAD, BOARD, NAMES, ROW, NOTE, LETTER] = [1200, 50, 130, 900, 170, 56, 44, 18];
const [PAPER, INK, SEA, GOLD] = ["#fffdf8", "#14283a", "#0f4467", "#ffd233"];
/** A drawing takes no style sheet with it into a picture, so these go into each of its elements. */
const STYLES = (
  "display opacity fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap " +
  "stroke-linejoin paint-order font-family font-size font-weight text-anchor dominant-baseline"
).split(" ");

/** @param {Result} result @returns {Promise<Blob | null>} */
export async function paintResult(result) {
  const { players, title, started } = result;
  const [board, rows, notes] = [await boardImage(result), sheetRows(result), notesOn(result)];
  const sheetTop = HEAD + BOARD + NAMES;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [WIDTH, sheetTop + ROW * rows.length + NOTE * notes.length + 2 * MARGIN];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { fontFamily } = getComputedStyle(document.body);

  /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
  const box = (colour, ...place) => {
    pen.fillStyle = colour;
    pen.fillRect(...place);
  };
  /** Text that is too wide is set smaller. @type {(text: string, font: [number, number], align: CanvasTextAlign, x: number, y: number, room: number) => void} */
  const write = (text, [weight, size], align, x, y, room) => {
    pen.font = `${weight} ${size}px ${fontFamily}`;
    pen.font = `${weight} ${size * Math.max(0.6, Math.min(1, room / pen.measureText(text).width))}px ${fontFamily}`;
    Object.assign(pen, { fillStyle: INK, textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  };

  box(PAPER, 0, 0, WIDTH, canvas.height);
  write(title, [800, 56], "left", MARGIN, HEAD / 2, 700);
  const day = started && new Date(started).toLocaleDateString(language, { dateStyle: "long" });
  write(day || "", [400, 34], "right", WIDTH - MARGIN, HEAD / 2, 380);
  box(SEA, 0, HEAD, WIDTH, BOARD);
  pen.drawImage(board, 0, HEAD);

  const column = Math.min(260, (WIDTH - 2 * MARGIN - 280) / players.length);
  const left = WIDTH - MARGIN - column * players.length;
  players.forEach(({ colour, name, won }, seat) => {
    const x = left + column * (seat + 0.5);
    if (won) box(`${GOLD}66`, x - column / 2, sheetTop - NAMES + 16, column, NAMES - 16 + ROW * rows.length);
    paintBadge(pen, colour, x, sheetTop - 112);
    const lines = name.length * LETTER > column ? name.split(/ (.+)/, 2) : [name];
    for (const [index, line] of lines.entries())
      write(line, [700, 32], "center", x, sheetTop - 26 - 17 * (lines.length - 2 * index), column - 10);
  });
  rows.forEach(([heading, ...points], index) => {
    const [y, total] = [sheetTop + ROW * index, index === rows.length - 1];
    box(total ? INK : "#d9ccb3", MARGIN, y, WIDTH - 2 * MARGIN, 2);
    write(heading, [total ? 800 : 400, 32], "left", MARGIN, y + ROW / 2, left - MARGIN - 10);
    for (const [seat, text] of points.entries())
      write(text, total ? [900, 42] : [400, 32], "center", left + column * (seat + 0.5), y + ROW / 2 + 2, column);
  });
  notes.forEach((text, index) =>
    write(text, [400, 28], "left", MARGIN, sheetTop + ROW * rows.length + NOTE * (index + 1), WIDTH - 2 * MARGIN),
  );
  write("Tabletop Companion", [400, 22], "right", WIDTH - MARGIN, canvas.height - MARGIN / 1.5, WIDTH);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

/** @type {(pen: CanvasRenderingContext2D, colour: string, x: number, y: number) => void} */
function paintBadge(pen, colour, x, y) {
  pen.setTransform(17, 0, 0, 17, x, y);
  const disc = new Path2D();
  disc.arc(0, 0, 1.7, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: paint(colour), strokeStyle: INK, lineWidth: 0.1 });
  pen.fill(disc);
  pen.stroke(disc);
  pen.fillStyle = ink(colour);
  pen.fill(new Path2D(emblem(colour)));
  pen.resetTransform();
}

/** The page's own sheet, as rows of text. @param {Result} result */
function sheetRows({ players, ledger }) {
  const sheet = scoreSheet();
  sheet.show(players, ledger, true);
  const rows = [...sheet.element.querySelectorAll(":is(tbody, tfoot) tr")];
  return rows.map((row) => [...row.children].map((cell) => String(cell.textContent)));
}

/** A result that needs checking must not look certain once it has left the table. @param {Result} result */
function notesOn({ players, header, doubt_text, points_missing }) {
  const late = players.filter(({ colour }) => header.out_of_time?.includes(colour));
  return [
    ...late.map(({ name }) => tr("{player} ran out of time.", { player: name })),
    points_missing ? tr("The points from before the referee joined are missing.") : "",
    doubt_text,
  ].filter(Boolean);
}

/** Draws the board out of sight, without marks. @param {Result} result */
async function boardImage({ game, board, header }) {
  const stage = new Stage(makeHost());
  const size = { width: `${WIDTH}px`, height: `${BOARD}px` };
  const wings = html("div", { inert: true, style: { position: "fixed", top: 0, right: "200vw", ...size } }, stage.sea);
  document.body.append(wings);
  stage.show(game, { board: { ...board, last: null }, header });
  const drawing = /** @type {SVGElement} */ (stage.root.querySelector("svg"));
  const copy = /** @type {SVGElement} */ (drawing.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    copies[index].setAttribute("style", STYLES.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";"));
  });
  stage.mount(undefined);
  wings.remove();
  for (const [name, value] of Object.entries(size)) copy.setAttribute(name, value);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}
