// What a game night adds to the page: the clock on a player's card, who ran out of time, and the Share button.
import { fill, html, useStyles, whenChanged } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./sheets.js";
import { say, table } from "./table.js";
import { announce } from "./voice.js";
import { tr } from "./words.js";

const LAST_MINUTE = 60;
const TICK = 200;
const known = /** @type {any} */ (table);
let ticking = 0;

/** It counts down by itself, since the table sends a status only when the clock starts or stops. @param {string} colour */
export function clockFace(colour) {
  useStyles("/static/page/clock.css");
  ticking ||= setInterval(() => document.querySelectorAll("[data-clock]").forEach(setFace), TICK);
  const face = html("span.clock", { role: "timer", "data-clock": colour });
  setFace(face);
  return face;
}

/** @param {Element} face */
function setFace(face) {
  const [{ clock }, colour] = [known.status, String(face.getAttribute("data-clock"))];
  if (!clock || !(colour in clock.left)) return;
  const running = clock.running === colour && !document.body.classList.contains("stale");
  const now = known.about.clock + (Date.now() - known.aboutAt) / 1000;
  const left = Math.ceil(clock.left[colour] - (running ? Math.max(0, now - clock.at) : 0));
  const seconds = Math.abs(left);
  const text = `${left < 0 ? "−" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (face.textContent !== text) face.textContent = text;
  face.classList.toggle("running", running);
  face.classList.toggle("short", left <= LAST_MINUTE && left < clock.allowance);
}

/** @param {() => import("../share/picture.js").Result} result */
export function shareButton(result) {
  const onclick = () =>
    import("../share/sheet.js").then(
      ({ share }) => share(result()),
      () => toast(tr("The table does not answer. Check the Wi-Fi, then try again."), "bad"),
    );
  return html("button", { "data-key": "share", onclick }, icon("M12 15V4M8 8l4-4 4 4M5 13v7h14v-7"), tr("Share"));
}

/** The lines under the verdict. */
export function nightNotes() {
  const element = html("div.stack", { hidden: true });
  /** @type {number | undefined} */
  let late;

  function result() {
    const { status } = known;
    /** @param {{colour: string}} player */
    const withResult = (player) => ({ ...player, won: status.winners.includes(player.colour) });
    return { ...status, players: status.players.map(withResult) };
  }

  const draw = whenChanged((/** @type {string} */ text, /** @type {boolean} */ won) =>
    fill(element, text && html("p.notice", {}, text), won && shareButton(result)),
  );

  /** @param {{clock: {text: string, out_of_time: string[]} | null, winners: string[]}} status */
  function show({ clock, winners }) {
    const [text, count] = [say(clock?.text ?? ""), clock?.out_of_time.length ?? 0];
    if (count > (late ?? count)) announce(text, true);
    late = count;
    element.toggleAttribute("hidden", !text && !winners.length);
    draw(text, winners.length > 0);
  }
  return { element, show };
}
