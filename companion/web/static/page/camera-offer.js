// The ways to a camera: this phone, a photo after each turn, or another of the table's own.
import { fetchWithin, post, upload } from "./api.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { cameraPhoneModule } from "./modules.js";
import { photoButton } from "./photos.js";
import { go } from "./router.js";
import { confirm, dialog, toast } from "./sheets.js";
import { table } from "./table.js";
import { tr } from "./words.js";

/** @typedef {{state: string, trouble: string | null, advice: string[], snapshots: boolean}} Sight */
/** @typedef {Sight & {size: [number, number] | null, cells: Record<string, [number, number]>}} Camera */
/** @typedef {{camera: Camera, by_taps: boolean, verdict: {text: string}}} Status */
/** @typedef {{name: string, title: string, watchable: boolean}} Game */
/** @typedef {{games: Game[], phone_camera: boolean, camera_link: string | null, reports: boolean}} About */

const LOOKING_PATIENCE = 60000;
/** Under this key a tab keeps its id as a camera, so that it outlasts a reload. */
export const FILMING = "camera-sender";

export const about = () => /** @type {About} */ (/** @type {unknown} */ (table.about));

export const isPhone = () => matchMedia("(pointer: coarse)").matches;

/** @param {string} tag */
export const phoneLink = (tag) =>
  html(tag, { href: "#/camera" }, isPhone() ? tr("Use this phone as the camera") : tr("Use a phone as the camera"));

export const codeCard = () =>
  card(
    tr("Use a phone as the camera"),
    html("p", {}, tr("Scan this with a phone that is on the same Wi-Fi.")),
    html("img.code", { src: "/api/invitation.svg?camera=1", alt: tr("The QR code for a camera phone") }),
  );

/** On whichever screen the page was reloaded. */
export async function goOnFilming() {
  const id = stored(() => sessionStorage.getItem(FILMING));
  if (id) (await import("../camera-phone/sender.js")).start(id);
}

/** A private window may refuse its storage. @type {<T>(use: () => T) => T | undefined} */
export function stored(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** For the live screen, while the referee has no pictures or goes by photos. */
export function cameraOffer() {
  const element = html("div.stack");
  /** @type {(blind: boolean, byPhotos: boolean) => void} */
  const draw = (blind, byPhotos) => {
    fill(
      element,
      blind ? phoneLink("a.button.primary") : byPhotos && takePhoto("button.primary", tr("Take a photo of this turn")),
    );
    element.toggleAttribute("hidden", !blind && !byPhotos);
  };
  const redraw = whenChanged(draw);
  /** @param {Status} status */
  const show = ({ camera, by_taps }) => {
    const offered = table.trusted && about().phone_camera && !by_taps;
    redraw(offered && ["none", "trouble"].includes(camera.state), offered && camera.snapshots);
  };
  return { element, show };
}

export const cameraChoices = ({ phone = true } = {}) =>
  about().phone_camera && [
    phone && phoneLink("a.button"),
    html("button", { onclick: pickCamera }, tr("Choose another camera")),
  ];

/** The screen of a camera phone, which no other phone needs to load. */
export function cameraPhoneScreen() {
  const element = html("div.stack.single");
  /** @type {{show: (status: Status) => void, leave: () => void} | undefined} */
  let screen;
  /** @param {Status} status */
  const show = (status) => (screen ??= cameraPhoneModule()?.mount(element))?.show(status);
  return { element, show, leave: () => screen?.leave() };
}

/** @type {(tag: string, words: string) => unknown} */
export const takePhoto = (tag, words) => photoButton(tag, words, sendPhoto, /** @type {never} */ ("environment"));

/** A photo makes the table go by photos, so one that has a camera at work asks first. @param {string} words */
export function photoInstead(words) {
  const change = tr("The referee will go by your photos from now on. To go back, choose another camera under Set-up.");
  /** @param {{file: File, url: string | null}} photo */
  async function take(photo) {
    const { camera } = /** @type {Status} */ (/** @type {unknown} */ (table.status));
    if (!camera.size || camera.trouble || camera.snapshots || (await confirm(words, change))) await sendPhoto(photo);
  }
  return photoButton("button", words, take);
}

/** @param {{file: File, url: string | null}} photo */
async function sendPhoto({ file, url }) {
  if (url) URL.revokeObjectURL(url);
  toast(tr("Looking at the photo…"));
  if (!(await upload("/api/camera/photo", { photo: file }))) return;
  toast(tr("The referee has seen it."));
  go("");
}

function pickCamera() {
  const list = html("div.stack", { role: "status" }, tr("Looking through each camera…"));
  /** @param {() => void} close */
  async function look(close) {
    const reply = await fetchWithin(LOOKING_PATIENCE, "/api/cameras").catch(() => null);
    if (!reply?.ok) return fill(list, tr("The table does not answer. Try again."));
    /** @type {{cameras: {source: string, picture: string}[]}} */
    const { cameras } = await reply.json();
    const buttons = cameras.map(({ source, picture }, index) =>
      html(
        "button",
        { onclick: async () => (await post("/api/cameras", { source })) && close() },
        html("img.camera", { src: picture, alt: tr("Use camera {number}", { number: index + 1 }) }),
      ),
    );
    fill(
      list,
      cameras.length ? [tr("Tap the one that shows your table."), buttons] : tr("No other camera is plugged in."),
    );
  }
  dialog(tr("Other cameras"), (/** @type {() => void} */ close) => (look(close), list));
}
