// What this phone knows of the table, and who wants to hear when that changes.
import { nameOf } from "./players.js";
import { withNames } from "./sentences.js";

const listeners = new Set();

export const table = {
  status: null,
  about: null,
  asShown: () => undefined,
  get game() {
    return this.about.games.find((game) => game.name === this.status.game);
  },
  get trusted() {
    return this.about.trusted;
  },
  get hasCamera() {
    return this.status.camera.state !== "none";
  },
};

/** The players' own names come last, since they tell namesakes apart. */
const called = ({ names, players }) => ({ ...names, ...Object.fromEntries(players.map((p) => [p.colour, p.name])) });

export const name = (colour) => nameOf(called(table.status), colour);
export const say = (text) => (table.status ? withNames(called(table.status), text, table.asShown) : text);
/** The same with no cell's name, since a real table shows none. */
export const call = (text) => say(table.status.calls?.[text] ?? text);

/** The verdict's marks and the panels'. A move that is suggested takes the place of the last one. */
export function marksOf({ verdict, panels }) {
  const posted = Object.values(panels).flatMap((panel) => panel.marks ?? []);
  const stale = verdict.kind === "accepted" && posted.some(({ role }) => role === "hint");
  return stale ? posted : [...verdict.marks, ...posted];
}

/** Calls `listener` with the status now and at every change. Gives a function that stops it. */
export function watch(listener) {
  listeners.add(listener);
  if (table.status) listener(table.status);
  return () => listeners.delete(listener);
}

/** Resolves with the first status that is `wanted`. */
export function once(wanted) {
  let stop;
  return new Promise((resolve) => (stop = watch((status) => wanted(status) && resolve(status)))).finally(stop);
}

export function learn(news) {
  Object.assign(table, news);
  if (!table.status) return;
  for (const listener of listeners) guarded(() => listener(table.status));
}

/** One broken part of the page must not freeze the score. */
export function guarded(step) {
  try {
    return step();
  } catch (fault) {
    console.error(fault);
  }
}
