// Drops the second tap of a double tap where the first sent a command, or opened or closed a sheet: another button
// may be under the finger by then.

const QUICK_MILLISECONDS = 350;
const NEAR_PIXELS = 24;

/** @type {{event: MouseEvent, sheet: unknown, acted: boolean} | null} */
let first = null;
let byTouch = false;

const topSheet = () => [...document.querySelectorAll("dialog[open]")].pop();

/** Notes that the latest tap has asked the table for a change. */
export function tapActed() {
  if (first) first.acted = true;
}

/**
 * Safari does not count a finger's taps.
 * @type {(event: MouseEvent, earlier: MouseEvent) => boolean}
 */
const repeats = (event, earlier) =>
  event.detail > 1 ||
  (byTouch &&
    event.timeStamp - earlier.timeStamp < QUICK_MILLISECONDS &&
    Math.hypot(event.clientX - earlier.clientX, event.clientY - earlier.clientY) < NEAR_PIXELS);

/** @param {MouseEvent} event */
function onclick(event) {
  if (!event.detail) return; // from a keyboard or a script
  if (first && repeats(event, first.event) && (first.acted || first.sheet !== topSheet())) {
    first = null;
    event.stopPropagation();
    event.preventDefault();
  } else first = { event, sheet: topSheet(), acted: false };
}

addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);
addEventListener("click", onclick, true);
