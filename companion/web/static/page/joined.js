// What may be missing from a game's score, and the sheet in which players give their points from before a join.
import { send } from "./api.js";
import { fill, html, whenChanged } from "./dom.js";
import { panelModule } from "./modules.js";
import { badge } from "./players.js";
import { dialog, toast } from "./sheets.js";
import { name, table } from "./table.js";
import { tr } from "./words.js";

/** @typedef {{joined: boolean, points_missing: boolean, doubt_text: string}} Caveats */
/** @typedef {{players: {colour: string, score: number}[], turns: {scores: Record<string, number>}[]}} Scores */
/** @typedef {Caveats & Scores & {header: Record<string, unknown>}} Status */

const MOST_POINTS = 9999;
const status = () => /** @type {Status} */ (/** @type {unknown} */ (table.status));
const colours = () => /** @type {{colours: string[]}} */ (/** @type {unknown} */ (table.about)).colours;

/** The lines for the live screen. They leave the verdict and the board in view. */
export function scoreNotes() {
  const element = html("div.score-notes", { role: "status" });

  /** @type {(joined: boolean, missing: boolean, doubt: string, trusted: boolean, points: object[]) => void} */
  const draw = (joined, missing, doubt, trusted, points) =>
    fill(
      element,
      missing &&
        html(
          "div.notice.asking",
          {},
          html("p", {}, tr("Joined late: earlier points are missing.")),
          trusted && html("button", { "data-key": "points", onclick: askForPoints }, tr("Add points")),
        ),
      joined && !missing && html("p.soft", {}, tr("Joined under way, with the points that you gave.")),
      doubt && html("p.notice", {}, doubt),
      points.length > 0 && panelModule("open-points").reminder(points),
    );
  const redraw = whenChanged(draw);
  let hadPoints = false;

  /** @param {Caveats & {phase: string, open_points: object[], verdict: {reason: string | null}}} game */
  function show({ joined, points_missing, doubt_text, phase, open_points, verdict }) {
    hadPoints ||= table.trusted && open_points.length > 0;
    const asking = hadPoints && panelModule("open-points");
    if (asking) asking.follow(open_points);
    // The referee's card goes through them itself at the end; before that, their number says enough.
    const inTheCard = verdict.reason === "open-point";
    const doubt = inTheCard || (asking && phase !== "over") ? "" : doubt_text;
    redraw(joined, points_missing, doubt, table.trusted, asking && !inTheCard ? open_points : []);
  }
  return { element, show };
}

/**
 * The same for a stored game.
 * @param {Caveats} game
 */
export const pastNotes = ({ points_missing, doubt_text }) =>
  [points_missing && tr("The points from before the referee joined are missing."), doubt_text].map(
    (text) => text && html("span.notice", {}, text),
  );

export function askForPoints() {
  const { players, turns, header, points_missing } = status();
  const latest = turns.at(-1)?.scores ?? {};
  const hasFinalScoring = players.some(({ colour, score }) => score !== latest[colour]);
  const advice = hasFinalScoring
    ? tr("Type all that each player had before the final scoring. The referee adds that.")
    : tr("Type all that each player has now. The referee counts on from there.");
  const fields = new Map(
    players.map(({ colour }) => [colour, pointsField(colour, points_missing ? "" : latest[colour])]),
  );
  const rows = html("div.stack", {}, [...fields].map(row));
  const scoresNow = () => JSON.stringify(status().players.map(({ colour, score }) => [colour, score]));
  let scoresShown = scoresNow();

  /** @param {string} colour */
  function add(colour) {
    const input = pointsField(colour, "");
    fields.set(colour, input);
    rows.append(row([colour, input]));
    input.focus();
  }

  /** @param {() => void} close */
  async function save(close) {
    if (scoresShown !== scoresNow()) {
      scoresShown = scoresNow();
      return toast(tr("The score has changed meanwhile. Check the numbers, then save again."), "bad");
    }
    // An empty field carries nothing over, and so takes back a colour that was added by mistake.
    const scores = [...fields].map(([colour, { value }]) => [colour, value === "" ? null : Number(value)]);
    if (scores.every(([, score]) => score === null)) return toast(tr("Type at least one player's points."), "bad");
    if (await send("scores", { scores: Object.fromEntries(scores) })) close();
  }

  /** @param {() => void} close */
  const form = (close) =>
    html(
      "form.stack",
      { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), save(close)) },
      html("p.soft", {}, advice),
      rows,
      Boolean(header.open_seats) && newcomerMenu([...fields.keys()], add),
      html("button.primary", { type: "submit" }, tr("Save")),
    );
  return dialog(tr("Points so far"), form);
}

/**
 * @param {string} colour
 * @param {number | ""} value
 */
function pointsField(colour, value) {
  const limits = { type: "number", inputmode: "numeric", min: 0, max: MOST_POINTS, step: 1 };
  const input = html("input", { ...limits, value, "aria-label": tr("{player}'s points", { player: name(colour) }) });
  return /** @type {HTMLInputElement} */ (input);
}

/** @param {[string, HTMLInputElement]} field */
const row = ([colour, input]) => html("label.named.points", {}, badge(colour), html("bdi", {}, name(colour)), input);

/**
 * A camera knows only the players who have a figure on the table.
 * @param {string[]} seated
 * @param {(colour: string) => void} add
 */
function newcomerMenu(seated, add) {
  const options = colours()
    .filter((colour) => !seated.includes(colour))
    .map((colour) => html("option", { value: colour }, name(colour)));
  const prompt = html("option", { value: "" }, tr("Add a player who is missing"));
  const menu = /** @type {HTMLSelectElement} */ (html("select", { "aria-label": tr("Add a player") }, prompt, options));
  menu.addEventListener("change", () => {
    add(menu.value);
    menu.selectedOptions[0].remove();
    menu.value = "";
  });
  return menu;
}
