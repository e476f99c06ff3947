// Keeps the status coming. A phone that has slept may hold a dead stream and never be told, so silence counts as loss.
import { fetchWithin, refreshAbout, settleDoubt } from "./api.js";
import { inParts, parsed } from "./sentences.js";
import { hearWhoSpeaks, onRankChange, playTune, speakerRank } from "./sound.js";
import { showLights } from "./strip.js";
import { learn, table } from "./table.js";
import { language, tr, withLanguage } from "./words.js";

const SILENCE = 10000;
const GRACE = 1500;
const RETRY = { first: 400, longest: 3000 };

let stream, nextAttempt, staleSoon, heardAt;
let attempt = 0;
let delay = RETRY.first;

export function stayConnected() {
  const wake = () => document.hidden || lost(0);
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : wake()));
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", () => lost());
  onRankChange(connect);
  connect();
}

/** The plain fetch comes first, so that the page still moves when the table has no stream to spare. */
async function connect() {
  hangUp();
  const own = attempt;
  try {
    const [about, status] = await Promise.all(["/api/table", "/api/status"].map(fetchJson));
    if (own !== attempt) return;
    heard();
    learn({ about, aboutAt: Date.now(), status });
    settleDoubt();
  } catch {
    if (own === attempt) lost();
    return;
  }
  stream = new EventSource(withLanguage(inParts(`/api/events?sound=${speakerRank()}`)));
  stream.onerror = () => lost();
  listen("status", (status) => {
    if (status.options_changes !== table.status.options_changes) refreshAbout();
    learn({ status });
  });
  listen("lights", showLights);
  listen("speaker", hearWhoSpeaks);
  listen("tune", ({ notes }) => playTune(notes));
  listen("heartbeat", settleDoubt);
}

async function fetchJson(path) {
  const response = await fetchWithin(SILENCE / 2, inParts(path));
  if (!response.ok) throw new Error(response.statusText);
  return parsed(await response.text());
}

function listen(name, handle) {
  stream.addEventListener(name, (event) => {
    delay = RETRY.first;
    heard();
    handle(parsed(event.data));
  });
}

function hangUp() {
  attempt += 1;
  stream?.close();
  clearTimeout(nextAttempt);
}

function heard() {
  heardAt = new Date();
  clearTimeout(nextAttempt);
  nextAttempt = setTimeout(() => lost(0), SILENCE);
  clearTimeout(staleSoon);
  staleSoon = null;
  showStale(false);
}

function lost(wait = delay) {
  hangUp();
  nextAttempt = setTimeout(connect, wait);
  delay = Math.min(2 * delay, RETRY.longest);
  staleSoon ??= setTimeout(() => showStale(true), wait + GRACE);
}

function showStale(stale) {
  const banner = document.getElementById("stale");
  if (banner.hidden !== stale) return;
  const time = heardAt?.toLocaleTimeString(language, { hour: "numeric", minute: "2-digit" });
  banner.textContent = table.status
    ? tr("No connection. This is the table as it was at {time}. Trying again…", { time })
    : tr("The table does not answer. Trying again…");
  banner.hidden = !stale;
  document.body.classList.toggle("stale", stale);
}
