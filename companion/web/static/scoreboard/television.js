// The table's second screen: the board, the latest scorings and a code to watch by; at the end, the sheet and the chart.
import { scoreChart } from "../page/chart.js";
import { confetti } from "../page/confetti.js";
import { fill, html, whenChanged } from "../page/dom.js";
import { nightNotes } from "../page/game-night.js";
import { makeHost } from "../page/host.js";
import { scoreNotes } from "../page/joined.js";
import { boardModule } from "../page/modules.js";
import { badge } from "../page/players.js";
import { scoreSheet } from "../page/score-sheet.js";
import { Stage } from "../page/stage.js";
import { call, marksOf, name } from "../page/table.js";
import { verdictCard } from "../page/verdict.js";
import { tr } from "../page/words.js";

/** @typedef {{player: string, points: number, text: string}} Line */

const MOST_SCORINGS = 10;

/** `show` gives the game's aids, if it has any. @param {Element} scores @param {boolean} fieldsLit */
export function television(scores, fieldsLit) {
  const [verdict, notes, night, sheet] = [verdictCard(), scoreNotes(), nightNotes(), scoreSheet()];
  const stage = new Stage(makeHost());
  stage.tools.remove();
  sheet.element.querySelector("[tabindex]")?.removeAttribute("tabindex");
  const [latest, course, left] = [html("ol.latest"), html("div.course.card"), html("p.left")];
  const code = html("img", { src: "/api/watch.svg", alt: tr("The table's QR code") });
  const watching = html("div.watching", {}, left, html("p", {}, tr("Scan to watch")), code);
  const told = [verdict, notes, night, sheet].map((part) => part.element);
  const parts = [html("div.table", {}, stage.sea, course), html("div.summary", {}, scores, told, latest, watching)];
  let won = true;

  const showLatest = whenChanged((/** @type {Line[]} */ lines) =>
    fill(
      latest,
      lines.map(({ player, points, text }) =>
        html("li", {}, badge(player), html("span", {}, text), html("b", {}, points < 0 ? points : `+${points}`)),
      ),
    ),
  );
  const showCourse = whenChanged((/** @type {object[]} */ players, /** @type {object[]} */ steps) =>
    fill(course, steps.length > 1 && scoreChart(players, steps, () => {}).element),
  );

  /** @param {any} status */
  function show(status) {
    const { game, board, header, turn, players, winners, ledger, turns } = status;
    if (!won && winners.length) confetti(stage.sea, winners);
    won = winners.length > 0;
    document.body.classList.toggle("ended", won);
    for (const part of [verdict, notes, night]) part.show(status);
    stage.show(game, { board, header, turn, verdict: status.verdict, marks: marksOf(status), fieldsLit });
    sheet.show(players, ledger, won);
    /** @type {Line[]} */
    const lines = won ? [] : ledger.slice(-MOST_SCORINGS).reverse();
    showLatest(lines.map((line) => ({ ...line, text: whose(line) })));
    const final = Object.fromEntries(players.map((/** @type {any} */ { colour, score }) => [colour, score]));
    showCourse(players, won ? [{}, ...turns.slice(0, -1).map((/** @type {any} */ line) => line.scores), final] : []);
    const aids = board && status.phase !== "over" && !status.serious ? boardModule(game)?.aids?.(board) : undefined;
    fill(left, aids?.left);
    return aids;
  }
  return { parts, show };
}

/** @param {Line} line */
function whose({ player, text }) {
  const [words, owner] = [call(text), name(player)];
  return words.includes(owner) ? words : `${owner}: ${words}`;
}
