// Changes an earlier turn or takes a correction back, on the table or in a stored game, and finds a way on if refused.
import { html } from "./dom.js";
import { confirm, keepToast, toast } from "./sheets.js";
import { tr } from "./words.js";

/** @typedef {{error: string, turn?: number}} Refusal */
/** @typedef {(command: string, fields: object, excuse?: (refusal: Refusal) => boolean) => Promise<any>} Send */
/** @typedef {{send: Send, say: (text: string) => string, last: number, canRedo: boolean}} Game */

const SECOND_THOUGHTS = 10000; // milliseconds

/**
 * Gives the reply, or null if nothing was done.
 * @param {Game} game
 * @param {number} turn
 * @param {unknown} entry Null removes the turn.
 */
export async function amend({ send, say, last, canRedo }, turn, entry) {
  const warning = tr("After this change, the turns that were undone can no longer be redone.");
  if (canRedo && !(await confirm(tr("Drop the undone turns?"), warning, tr("Change it")))) return null;
  const command = entry === null ? "remove" : "amend";
  /** @type {Refusal[]} */
  const conflicts = [];
  let reply = await send(
    command,
    { turn, entry },
    (refusal) => (refusal.turn ?? 0) > turn && conflicts.push(refusal) > 0,
  );
  for (const conflict of conflicts) {
    const [first, alone] = [conflict.turn, conflict.turn === last];
    const way = alone
      ? tr("The change can be made if you take back turn {last}, and play on from there.", { last })
      : tr("The change can be made if you take back turns {first} to {last}, and play on from there.", { first, last });
    const yes = alone
      ? tr("Take back turn {last}", { last })
      : tr("Take back turns {first} to {last}", { first, last });
    if (await confirm(tr("A later turn no longer fits"), `${say(conflict.error)} ${way}`, yes))
      reply = await send(command, { turn, entry, drop_later: true });
  }
  if (reply?.unchanged) toast(tr("That is what turn {turn} says already.", { turn }));
  else if (reply && entry === null) toast(tr("Turn {turn} is removed, and the game rescored.", { turn }));
  else if (reply) toast(tr("Turn {turn} is corrected, and the game rescored.", { turn }));
  return reply;
}

/** @param {Pick<Game, "send" | "say">} game */
export async function revert({ send, say }) {
  /** @type {Refusal[]} */
  const conflicts = [];
  let reply = await send("revert", {}, (refusal) => Boolean(refusal.turn) && conflicts.push(refusal) > 0);
  for (const { error, turn } of conflicts) {
    if (await confirm(tr("A later turn no longer fits"), say(error), tr("Take back the turns from {turn} on", { turn })))
      reply = await send("revert", { drop_later: true });
  }
  if (reply) toast(tr("The correction is taken back."));
}

/**
 * Puts a button beside the message with which the sender of a correction is about to confirm it.
 * @param {Pick<Game, "send" | "say">} game
 */
export function offerRevert(game) {
  const message = () => document.querySelector("#toast p");
  const earlier = message();
  setTimeout(() => {
    if (!message() || message() === earlier) toast(tr("The game is corrected."));
    message()?.append(html("button.revert", { onclick: () => revert(game) }, tr("Take it back")));
    keepToast(SECOND_THOUGHTS);
  });
}

/**
 * The words and buttons over a board that is lent to a correction.
 * @param {string} text
 * @param {string} leave
 * @param {() => void} onleave
 * @param {(() => void) | false} onremove
 */
export const taskBanner = (text, leave, onleave, onremove) => [
  html("p", {}, text),
  html(
    "div.row",
    {},
    html("button", { onclick: onleave }, leave),
    onremove && html("button.quiet", { onclick: onremove }, tr("Remove the turn")),
  ),
];

/** @type {(turn: number, text: string) => string} */
export const turnSays = (turn, text) => tr("Turn {turn} says: {text} Tap what was really played.", { turn, text });

/**
 * The turns that put something on a cell or took it off.
 * @param {{marks: {cell: string, role: string}[]}[]} turns
 * @param {string} cell
 * @param {string[]} roles
 */
export const turnsAt = (turns, cell, roles) =>
  turns.filter(({ marks }) => marks.some((mark) => mark.cell === cell && roles.includes(mark.role)));
