// The screen on which a phone becomes the camera.
import { applyAwake } from "../page/awake.js";
import { about, codeCard, isPhone, takePhoto } from "../page/camera-offer.js";
import { card, fill, html, whenChanged } from "../page/dom.js";
import { prefer } from "../page/preferences.js";
import { switchSound } from "../page/sound.js";
import { table } from "../page/table.js";
import { announce } from "../page/voice.js";
import { tr } from "../page/words.js";
import { aiming } from "./aiming.js";
import { propping, warningSteps } from "./guides.js";
import { sender, start, video } from "./sender.js";

/** @param {Element} root */
export function mount(root) {
  /** @type {ReturnType<typeof aiming> | undefined} */
  let aim;
  /** @type {(trusted: boolean, filming: boolean, problem: string) => void} */
  const draw = (trusted, filming, problem) => {
    aim = filming ? aiming() : undefined;
    if (aim) fill(root, card(tr("This phone is the camera"), aim.element));
    else if (!trusted)
      fill(root, card(tr("The camera"), html("p", {}, tr("Scan the table's QR code with this phone first."))));
    else fill(root, !isPhone() && codeCard(), videoCard(problem), photoCard());
  };
  const redraw = whenChanged(draw);

  return {
    /** @param {import("../page/camera-offer.js").Status} status */
    show(status) {
      redraw(table.trusted, Boolean(sender.id), sender.id ? "" : sender.problem);
      aim?.show(status);
    },
    leave: () => document.body.append(video), // A video that is not on the page stops.
  };
}

function begin() {
  switchSound({ voice: true });
  prefer("awake", true);
  applyAwake();
  announce(tr("I am the camera."));
  start();
}

/** @param {string} problem */
function videoCard(problem) {
  const link = about().camera_link;
  const title = isPhone() ? tr("Use this phone as the camera") : tr("Or this computer's camera");
  if (navigator.mediaDevices) {
    return card(
      title,
      problem && html("p.notice", { role: "alert" }, problem),
      propping(),
      html("p", {}, tr("Prop it as high as you can, with the whole game in view. Plug it in for a long game.")),
      html("button.primary", { onclick: begin }, tr("Start the camera")),
    );
  }
  return (
    link &&
    card(
      title,
      html(
        "p",
        {},
        tr("Your browser will warn you, as it does not know this table. Nothing is installed. Tap these words:"),
      ),
      warningSteps(),
      html("a.button.primary", { href: link }, tr("Go on to the warning")),
    )
  );
}

const photoCard = () =>
  card(
    tr("Or take a photo after each turn"),
    html("p", {}, tr("This brings no warning. Begin with the game laid out, and have all of it in every photo.")),
    takePhoto("button", tr("Take the first photo")),
  );
