// One person's games, their record against each opponent, and their points by kind.
import { get } from "./api.js";
import { html } from "./dom.js";
import { dialog } from "./sheets.js";
import { language, tr, trn } from "./words.js";

/** @typedef {{name: string, played: number, ahead: number, level: number, behind: number}} Opponent */
/** @typedef {{heading: string, points: number, average: number}} Kind */
/** @typedef {{games: object[], opponents: Opponent[], kinds: Kind[], kinds_from: number}} Person */

/** @param {number} mean */
export const tenths = (mean) => mean.toLocaleString(language, { minimumFractionDigits: 1 });

/** @type {(headings: string[], rows: unknown[][]) => Element} */
export function figures(headings, rows) {
  const heads = headings.map((text) => html("th", { scope: "col" }, text));
  const body = rows.map(([first, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, body));
}

/** @type {(name: string, game: string, gameLine: (game: object) => Element) => Promise<void>} */
export async function openPerson(name, game, gameLine) {
  /** @type {Person | null} */
  const person = await get(`/api/standings/${game}?person=${encodeURIComponent(name)}`);
  if (!person) return;
  const opponents = person.opponents.map((each) => [each.name, each.ahead, each.level, each.behind]);
  const kinds = person.kinds.map(({ heading, points, average }) => [heading, points, tenths(average)]);
  dialog(name, (/** @type {() => void} */ close) => [
    figures([tr("Against"), tr("Ahead"), tr("Level"), tr("Behind")], opponents),
    html("h3", {}, trn("Points in the last game", "Points in the last {n} games", person.kinds_from)),
    figures([tr("What for"), tr("Total"), tr("Mean")], kinds),
    html("h3", {}, tr("Games")),
    html("ol.past-games", { onclick: () => close() }, person.games.map(gameLine)),
  ]);
}
