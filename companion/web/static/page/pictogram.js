// The verdict for somebody who cannot read: whose it is, and what to do.
import { fill, html, svg, whenChanged } from "./dom.js";
import { boardModule } from "./modules.js";
import { SIGNS } from "./signs.js";

/** @typedef {{kind: string, player: string | null, reason: string | null, marks: {role: string}[]}} Verdict */
/** @typedef {{game: string, verdict: Verdict, turn: string | null, winners: string[], paused: boolean}} Status */

/** @type {Record<string, string>} */
const STROKES = {
  ...SIGNS,
  done: "M-6 0L-2 5 6-5",
  go: "M-6 0H6M1-5L6 0 1 5",
  back: "M-2-7L-6-3-2 1M-6-3H2A4.5 4.5 0 0 1 2 6H-2",
  won: "M-6 5L-7-4-3-1 0-6 3-1 7-4 6 5Z",
};

/** @param {string} name */
const sign = (name) =>
  svg(
    "svg.sign",
    { viewBox: "-12 -12 24 24", "data-sign": name, style: name === "done" && "--mark: var(--mark-put-back)" },
    svg("circle", { r: 11 }),
    svg("path", { d: STROKES[name] }),
  );

/**
 * Signs by their names, and each player as `[colour]`; "piece" stands for the game's tile.
 * @param {Status} status
 * @returns {(string | string[])[]}
 */
function story({ verdict, turn, winners, paused }) {
  const { kind, player, marks } = verdict;
  const has = (/** @type {string} */ role) => marks.some((mark) => mark.role === role);
  const who = player ? [[player]] : [];
  if (winners.length) return ["won", ...winners.map((colour) => [colour])];
  if (paused || kind === "over") return [];
  if (kind === "foul") return ["blocked", ...who, "back", "piece"];
  if (kind === "question") return ["differs", ...who];
  if (kind !== "accepted" && (has("take") || has("put-back")))
    return [...who, has("take") ? "take" : "put-back", "piece"];
  const next = turn ? [[turn], "go", "piece"] : [];
  return kind === "accepted" && player && player !== turn ? [...who, "done", ...next] : next;
}

export function pictogram() {
  const element = html("div.pictogram", { "aria-hidden": true });

  /** @type {(game: string, parts: (string | string[])[], reason: string | null) => void} */
  const draw = (game, parts, reason) => {
    const pictures = (/** @type {string} */ colour) => boardModule(game).callPictures(colour, reason);
    const picture = (/** @type {string | string[]} */ part) => {
      if (Array.isArray(part)) return html("span.figure", { "data-player": part[0] }, pictures(part[0])[0]);
      return part === "piece" ? pictures("grey")[1] : sign(part);
    };
    fill(element, parts.map(picture));
  };
  const redraw = whenChanged(draw);

  /** @param {Status} status */
  function show(status) {
    const parts = boardModule(status.game)?.callPictures ? story(status) : [];
    redraw(status.game, parts, parts.includes("go") ? null : status.verdict.reason);
  }
  return { element, show };
}
