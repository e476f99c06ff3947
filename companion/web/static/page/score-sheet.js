// The sheet that a family adds up at the end: each kind of points for each player, drawn from the ledger.
import { card, fill, html, whenChanged } from "./dom.js";
import { badge } from "./players.js";
import { tr } from "./words.js";

/** @typedef {{player: string, points: number, heading: string, final: boolean}} Line */
/** @typedef {{colour: string, name: string}} Player */

const WIDE_SCREEN = matchMedia("(min-width: 640px) and (orientation: landscape)");
const LETTERS_ACROSS = 24;

/**
 * Gives the card's place and `show(players, ledger, over)`.
 * @param {Element} [board] On a narrow screen the card goes right under this, before any list that the board has.
 */
export function scoreSheet(board) {
  const sheet = html("table.score-sheet");
  const element = card(
    tr("Score sheet"),
    html("div.wide", { tabindex: 0, role: "group", "aria-label": tr("Score sheet") }, sheet),
  );

  const home = html("div.panels", {}, element);
  const place = () => (board && !WIDE_SCREEN.matches ? board.after(element) : home.append(element));
  if (board) WIDE_SCREEN.addEventListener("change", place);
  place();

  /** @type {(players: Player[], ledger: Line[], over: boolean) => void} */
  const draw = (players, ledger, over) => {
    element.toggleAttribute("hidden", !over || !ledger.length);
    const longest = Math.max(...players.flatMap(({ name }) => name.split(/[ -]/)).map((word) => word.length));
    sheet.classList.toggle("upright", longest * players.length > LETTERS_ACROSS);
    /** @param {Line} line */
    const rowOf = ({ heading, final }) =>
      final && ledger.some((line) => !line.final && line.heading === heading)
        ? tr("{heading}, at the end", { heading })
        : heading;
    /** @type {(words: string, lines: Line[]) => Element} */
    const row = (words, lines) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, words),
        players.map(({ colour }) => html("td", {}, total(lines, colour))),
      );
    const heads = players.map(({ colour, name }) => html("th", { scope: "col" }, badge(colour), html("bdi", {}, name)));
    const rows = [...new Set(ledger.map(rowOf))].map((words) =>
      row(
        words,
        ledger.filter((line) => rowOf(line) === words),
      ),
    );
    fill(
      sheet,
      html("thead", {}, html("tr", {}, html("td"), heads)),
      html("tbody", {}, rows),
      html("tfoot", {}, row(tr("Total"), ledger)),
    );
  };
  return { element: board ? home : element, show: whenChanged(draw) };
}

/** @type {(lines: Line[], colour: string) => number} */
const total = (lines, colour) =>
  lines.filter(({ player }) => player === colour).reduce((sum, { points }) => sum + points, 0);
