// Requests to the table. A refusal is shown here, and the caller gets null.
import { offerRevert } from "./amending.js";
import { tapActed } from "./double-tap.js";
import { inParts, parsed } from "./sentences.js";
import { gameInMind, toast } from "./sheets.js";
import { learn, say, table } from "./table.js";
import { tr, withLanguage } from "./words.js";

const ABOUT_THE_POSITION = new Set("new resume play undo redo amend remove edit turn revert scores end answer".split(" "));
const REVERTIBLE = new Set("amend remove edit points turn scores".split(" "));
const LIVE = { path: "/api", send, say, about: () => ({ seen: table.status.changes, game_id: gameInMind() }) };
const PATIENCE = 8000;
const UPLOAD_PATIENCE = 180000;
let inDoubt = null; // the last command, if it got no answer: trying it again must not do it twice
const underWay = new Map();

export async function fetchWithin(milliseconds, path, options) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), milliseconds);
  try {
    return await fetch(withLanguage(path), { ...options, signal: timeout.signal });
  } finally {
    clearTimeout(timer);
  }
}

async function request(path, options, { tries = 1, patience = PATIENCE, excuse, unanswered } = {}) {
  try {
    const response = await fetchWithin(patience, inParts(path), options());
    const reply = parsed(await response.text());
    if (response.ok) return reply;
    if (reply.reason === "forbidden") learn({ about: { ...table.about, trusted: false } });
    if (!excuse?.(reply)) toast(say(reply.error), "bad");
  } catch {
    if (tries > 1) {
      await new Promise((resume) => setTimeout(resume, 700));
      return request(path, options, { tries: tries - 1, patience, excuse, unanswered });
    }
    unanswered?.();
    toast(tr("The table does not answer. Check the Wi-Fi, then try again."), "bad");
  }
  return null;
}

const asJson = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const get = (path, excuse) => request(path, () => ({}), { tries: 2, excuse });
export const post = (path, body, excuse) => request(path, () => asJson(body), { excuse });
export const remove = (path) => request(path, () => ({ method: "DELETE" }));

/** `id` makes a retry harmless, and `seen` makes the same correction from a second phone harmless. */
export function send(command, fields = {}, excuse = undefined, game = LIVE) {
  tapActed();
  const path = `${game.path}/commands`;
  const wish = JSON.stringify([path, command, fields]);
  if (underWay.has(wish)) return underWay.get(wish);
  const id = inDoubt?.wish === wish ? inDoubt.id : crypto.getRandomValues(new Uint32Array(3)).join("-");
  const about = ABOUT_THE_POSITION.has(command) ? game.about() : {};
  const body = () => asJson({ command, id, ...about, expires: tableClock() + PATIENCE / 1000, ...fields });
  inDoubt = null;
  const unanswered = () => (inDoubt = { wish, id, path, command, fields });
  const answer = request(path, body, { tries: 3, excuse, unanswered }).then((reply) => {
    underWay.delete(wish);
    if (reply && !reply.unchanged && REVERTIBLE.has(command)) offerRevert(game);
    return reply;
  });
  if (ABOUT_THE_POSITION.has(command) || REVERTIBLE.has(command)) underWay.set(wish, answer);
  return answer;
}

/** Asks whether a command that got no answer was carried out. It has expired, so asking cannot carry it out. */
export async function settleDoubt() {
  const asked = inDoubt;
  if (!asked) return;
  const body = asJson({ command: asked.command, id: asked.id, ...asked.fields, expires: 0 });
  const response = await fetchWithin(PATIENCE, asked.path, body).catch(() => null);
  if (!response || inDoubt !== asked) return;
  inDoubt = null;
  if (response.ok) toast(tr("Your last tap did reach the table, and was carried out."));
}

/** Fetches what the table offers and whether this phone's key fits, which a status does not say. */
export async function refreshAbout() {
  const about = await get("/api/table");
  if (about) learn({ about, aboutAt: Date.now() });
}

const tableClock = () => table.about.clock + (Date.now() - table.aboutAt) / 1000;

export async function upload(path, fields) {
  tapActed();
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value?.size > table.about.upload_bytes) {
      toast(tr("That file is too large; the limit is {limit} MB.", { limit: table.about.upload_bytes / 1e6 }), "bad");
      return null;
    }
    if (value) body.append(name, value);
  }
  return request(path, () => ({ method: "POST", body }), { patience: UPLOAD_PATIENCE });
}
