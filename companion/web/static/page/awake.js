// Keeps the screen on. The Wake Lock API needs HTTPS; without it, browsers stay awake for a playing video.
import { html } from "./dom.js";
import { preference } from "./preferences.js";

let lock, film;

export function keepAwake() {
  document.addEventListener("visibilitychange", applyAwake);
  document.addEventListener("click", applyAwake); // some browsers want a tap first
  applyAwake();
}

export async function applyAwake() {
  const wanted = preference("awake") && !document.hidden;
  try {
    if (navigator.wakeLock) await holdLock(wanted);
    else if (wanted) await (film ??= blankFilm()).play();
    else film?.pause();
  } catch {
    // Refused, as when saving power. The next tap tries again.
  }
}

async function holdLock(wanted) {
  const held = lock && !lock.released;
  if (wanted && !held) lock = await navigator.wakeLock.request("screen");
  else if (!wanted && held) await lock.release();
}

/** It lies behind the whole page, because a small or hidden video does not count. */
function blankFilm() {
  const canvas = html("canvas", { width: 16, height: 16 });
  const video = html("video", { id: "awake", playsinline: true, "aria-hidden": true });
  const draw = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  draw();
  Object.assign(video, { muted: true, srcObject: canvas.captureStream() });
  setInterval(draw, 1000);
  document.body.prepend(video);
  return video;
}
