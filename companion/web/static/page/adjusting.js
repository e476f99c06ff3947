// The players' last word: points and turns that the rules do not give, in the game on the table or a stored one.
import { html } from "./dom.js";
import { badge } from "./players.js";
import { choose, dialog, toast } from "./sheets.js";
import { tr } from "./words.js";

/** @typedef {{players: {colour: string}[], turn: string | null, game_id?: number}} Status */
/** @typedef {{status: Status, name: (colour: string) => string, send: import("./amending.js").Send}} Host */

const MOST_POINTS = 9999;

/** @param {Host} host */
export function givePoints({ status, name, send }) {
  const limits = { type: "number", inputmode: "numeric", min: 1, max: MOST_POINTS, required: true };
  const [points, reason] = /** @type {HTMLInputElement[]} */ ([
    html("input", limits),
    html("input", { type: "text", maxlength: 80, placeholder: tr("Trade goods, a penalty, a house rule") }),
  ]);
  const options = status.players.map(({ colour }) => html("option", { value: colour }, name(colour)));
  const player = /** @type {HTMLSelectElement} */ (html("select", {}, options));
  /** @type {(words: string, control: Element) => Element} */
  const field = (words, control) => html("label.field", {}, html("span", {}, words), control);

  /** @param {() => void} close */
  function form(close) {
    /** @param {SubmitEvent} event */
    async function onsubmit(event) {
      event.preventDefault();
      const sign = Number(event.submitter?.getAttribute("value") ?? 1);
      const given = { player: player.value, points: sign * Number(points.value), reason: reason.value };
      if (!(await send("points", { ...given, game_id: status.game_id }))) return;
      close();
      toast(tr("{player}: {points}", { player: name(given.player), points: `${sign > 0 ? "+" : ""}${given.points}` }));
    }
    // A phone's number pad has no minus.
    const buttons = [
      html("button.primary", { type: "submit", value: 1 }, tr("Give them")),
      html("button", { type: "submit", value: -1 }, tr("Take them away")),
    ];
    const fields = [field(tr("Player"), player), field(tr("Points"), points), field(tr("What for"), reason)];
    return html("form.stack", { onsubmit }, fields, html("div.row.even", {}, buttons));
  }
  return dialog(tr("Give or take points"), form);
}

/** @param {Host} host */
export async function giveTurn({ status, name, send }) {
  const others = status.players.filter(({ colour }) => colour !== status.turn);
  const choices = others.map(({ colour }) => ({ value: colour, label: [badge(colour), name(colour)] }));
  const player = await choose(tr("Who plays next?"), choices);
  if (player && (await send("turn", { player }))) toast(tr("{player} plays next.", { player: name(player) }));
}
