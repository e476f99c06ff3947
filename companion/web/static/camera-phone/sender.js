// Sends this phone's camera to the table. It goes on while other screens are shown, and after any break.
import { fetchWithin } from "../page/api.js";
import { FILMING, stored } from "../page/camera-offer.js";
import { html, useStyles } from "../page/dom.js";
import { prefer, preference } from "../page/preferences.js";
import { learn } from "../page/table.js";
import { tr } from "../page/words.js";

const LONGEST_SIDE = 1280;
const QUALITY = 0.7;
const BYTES_A_MILLISECOND = 440; // 3.5 Mbit/s
// Milliseconds.
const BETWEEN_FRAMES = { moving: 100, calm: 1000 };
const CALM_AFTER = 2500; // the referee takes second looks, and a focus settles
const PATIENCE = 4000;
const GLANCE = { side: 48, levels: 14, pixels: 2 }; // a fingertip changes so many pixels of so small a picture, by so much
const REFUSALS = new Map([
  ["NotAllowedError", tr("The browser may not use the camera. Allow it in the settings of this page, then try again.")],
  ["NotFoundError", tr("This device has no camera that the browser can use.")],
]);

useStyles("/static/camera-phone/screen.css");
export const video = /** @type {HTMLVideoElement} */ (html("video", { playsinline: true, "aria-hidden": true }));
video.muted = true;
/** `id` is empty while the camera is off. `problem` is for the person, whether it is on or off. */
export const sender = { id: "", problem: "", lenses: /** @type {string[]} */ ([]) };

const [frame, glance] = [document.createElement("canvas"), document.createElement("canvas")];
/** @type {MediaStreamTrack | undefined} */
let track;
/** @type {Promise<Response> | undefined} */
let underWay;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** A new id takes over from any other camera. One from before a reload only goes on where it was. */
export async function start(id = crypto.getRandomValues(new Uint32Array(2)).join("-")) {
  if (sender.id) return;
  sender.id = id;
  try {
    await openCamera();
  } catch (fault) {
    const name = fault instanceof Error ? fault.name : "";
    return end(
      REFUSALS.get(name) ?? tr("The camera would not start. Close any other app that uses it, then try again."),
    );
  }
  if (sender.id !== id) return track?.stop();
  stored(() => sessionStorage.setItem(FILMING, id));
  tell("");
  keepSending(id);
}

export function stop() {
  report("stopped");
  end("");
}

/** As a new sender, so that the referee finds the board afresh. */
export function nextLens() {
  const { lenses } = sender;
  prefer("lens", lenses[(lenses.indexOf(track?.label ?? "") + 1) % lenses.length]);
  track?.stop(); // A phone opens one lens at a time.
  sender.id = "";
  return start();
}

async function openCamera() {
  /** @param {MediaTrackConstraints} which */
  const open = (which) =>
    navigator.mediaDevices.getUserMedia({ video: { ...which, width: LONGEST_SIDE, height: 720, frameRate: 15 } });
  const rear = () => open({ facingMode: "environment" });
  let stream = await rear();
  // Lenses have names only while one is open, and their ids may change with each visit.
  const lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const chosen = lenses.find(({ label }) => label === preference("lens"));
  sender.lenses = lenses.map(({ label }) => label);
  if (chosen && chosen.label !== stream.getVideoTracks()[0].label) {
    stream.getVideoTracks()[0].stop();
    stream = await open({ deviceId: { exact: chosen.deviceId } }).catch(rear);
  }
  [track] = stream.getVideoTracks();
  track.addEventListener("mute", () => report("hidden"));
  video.srcObject = stream;
  if (!video.isConnected) document.body.append(video);
}

/** @param {string} problem */
function end(problem) {
  track?.stop();
  stored(() => sessionStorage.removeItem(FILMING));
  Object.assign(sender, { id: "", problem });
  learn({});
}

/** @param {string} problem */
function tell(problem) {
  sender.problem = problem;
  learn({});
}

/** @param {"hidden" | "left" | "stopped"} why */
async function report(why) {
  if (!sender.id) return;
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ sender: sender.id, why, loaded: performance.timeOrigin });
  const post = () => fetch("/api/camera/pause", { method: "POST", headers, body, keepalive: true }).catch(() => {});
  post(); // at once, since a hidden page may be frozen
  if (underWay) await underWay.then(post, post); // That frame would otherwise end the pause.
}
document.addEventListener("visibilitychange", () => document.hidden && report("hidden"));
addEventListener("pagehide", () => report("left"));

/** @param {string} id */
async function keepSending(id) {
  let [sentAt, stirredAt] = [-Infinity, -Infinity];
  /** @type {Uint8ClampedArray} */
  let sent = new Uint8ClampedArray();
  await underWay?.catch(() => {}); // Arriving later, the last lens's frame would take the table back.
  while (sender.id === id) {
    const now = performance.now();
    let wait = BETWEEN_FRAMES.moving;
    if (await hasPicture()) {
      const seen = takeGlance();
      if (differ(seen, sent)) stirredAt = now;
      if (now - stirredAt < CALM_AFTER || now - sentAt >= BETWEEN_FRAMES.calm) {
        [sent, sentAt] = [seen, now];
        wait = Math.max(wait, await sendFrame(id));
      }
    }
    await pause(now + wait - performance.now());
  }
}

/** A call or a locked screen mutes the camera, or ends it, and may pause the video. */
async function hasPicture() {
  if (document.hidden || !track) return false;
  try {
    if (track.readyState === "ended") await openCamera();
    if (video.paused && !track.muted) await Promise.race([video.play(), pause(PATIENCE)]);
  } catch {
    await pause(BETWEEN_FRAMES.calm);
    return false;
  }
  return !track.muted && !video.paused && video.videoWidth > 0;
}

function takeGlance() {
  glance.width = glance.height = GLANCE.side;
  const context = /** @type {CanvasRenderingContext2D} */ (glance.getContext("2d", { willReadFrequently: true }));
  context.drawImage(video, 0, 0, GLANCE.side, GLANCE.side);
  return context.getImageData(0, 0, GLANCE.side, GLANCE.side).data;
}

/** @type {(one: Uint8ClampedArray, other: Uint8ClampedArray) => boolean} */
const differ = (one, other) =>
  one.filter((level, index) => !(Math.abs(level - other[index]) <= GLANCE.levels)).length >= 3 * GLANCE.pixels;

/**
 * Gives the milliseconds that this frame has used up. The table answers once it has looked, which sets the pace.
 * @param {string} id
 */
async function sendFrame(id) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  [frame.width, frame.height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  frame.getContext("2d", { alpha: false })?.drawImage(video, 0, 0, frame.width, frame.height);
  /** @type {Blob | null} */
  const body = await new Promise((resolve) => frame.toBlob(resolve, "image/jpeg", QUALITY));
  if (!body || document.hidden || sender.id !== id) return 0;
  try {
    underWay = fetchWithin(PATIENCE, `/api/camera?sender=${id}`, { method: "POST", body });
    const response = await underWay.finally(() => (underWay = undefined));
    const { error = "" } = await response.json();
    if (sender.id !== id) return 0;
    if (response.status === 403 || response.status === 409) end(error);
    else if (sender.problem !== error) tell(error);
    return response.ok ? body.size / BYTES_A_MILLISECOND : BETWEEN_FRAMES.calm;
  } catch {
    if (sender.id === id) tell(tr("The table does not answer. Check the Wi-Fi; this phone keeps trying."));
    return BETWEEN_FRAMES.calm / 2;
  }
}
