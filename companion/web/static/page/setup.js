// The set-up screen: the camera, the game and its rules, the players' names, and this phone.
import { refreshAbout } from "./api.js";
import { applyAwake } from "./awake.js";
import { cameraChoices } from "./camera-offer.js";
import { camera } from "./camera.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { menu, tick } from "./fields.js";
import { gameCard } from "./game-card.js";
import { lessonLinks } from "./lessons.js";
import { namesCard } from "./names.js";
import { panelsAt } from "./panels.js";
import { prefer, preference } from "./preferences.js";
import { dialog } from "./sheets.js";
import { soundSwitches } from "./sound-button.js";
import { table } from "./table.js";
import { languages, tr, withLanguage } from "./words.js";

const SIGHTS = {
  searching: tr("No board in view yet. Lay the game out where the camera sees all of it."),
  busy: tr("Something is moving over the board."),
  clear: tr("The camera sees the board."),
};

export function setupScreen() {
  const [cards, panels] = [[cameraCard(), gameCard(), namesCard(), inviteCard()], panelsAt("setup")];
  const [lessons, sound] = [lessonLinks(() => true), soundSwitches()];
  const parts = [...cards, lessons, sound, panels];
  const watching = card(
    tr("You are watching"),
    html("p", {}, tr("To change anything or to see the camera, scan the table's QR code with this phone.")),
    html("p.soft", {}, tr("A phone that has joined shows the code under Set-up. So does the command “companion key”.")),
  );
  const element = html(
    "div.cards",
    {},
    watching,
    cards.map((part) => part.element),
    phoneCard(sound),
    lessons.element,
    panels.element,
  );

  function show(status) {
    watching.hidden = table.trusted;
    for (const part of cards) part.element.hidden = !table.trusted;
    for (const part of parts) part.show?.(status);
  }
  return { element, show, leave: () => parts.forEach((part) => part.leave?.()) };
}

function cameraCard() {
  const [frame, words] = [html("div"), html("div.stack")];
  let whole = false;
  const picture = camera(frame, { close: () => !whole });
  frame.append(tick(tr("Show all that the camera sees"), whole, (on) => (whole = on)));
  const draw = whenChanged((state, trouble, advice) => {
    frame.hidden = state === "none";
    fill(
      words,
      state in SIGHTS && html("p.doing", { "data-state": state === "clear" ? state : "busy" }, SIGHTS[state]),
      [trouble, ...advice].filter(Boolean).map((text) => html(state === "none" ? "p.soft" : "p.notice", {}, text)),
      state === "none" && html("p", {}, tr("Without a camera, games are scored by taps.")),
    );
  });
  const show = ({ camera }) => draw(camera.state, camera.trouble, camera.advice);
  return { element: card(tr("Camera"), frame, words, cameraChoices()), show, leave: picture.stop };
}

function phoneCard(sound) {
  const themes = [
    ["auto", tr("Like the phone")],
    ["light", tr("Light")],
    ["dark", tr("Dark")],
  ];
  const tongues = [["", tr("Like the phone")], ...Object.entries(languages)];
  const setLanguage = (code) => location.assign(`/?lang=${code || "auto"}#/setup`);
  const setAwake = (on) => {
    prefer("awake", on);
    applyAwake();
  };
  return card(
    tr("This screen"),
    menu(tr("Language"), tongues, document.documentElement.dataset.chosen, setLanguage),
    sound.element,
    tick(tr("Keep the screen awake"), preference("awake"), setAwake),
    menu(tr("Look"), themes, preference("theme"), (theme) => prefer("theme", theme)),
    html("a.button", { href: withLanguage("/scoreboard") }, tr("Show only the scoreboard")),
  );
}

function inviteCard() {
  async function showCode() {
    await refreshAbout();
    if (table.trusted)
      dialog(tr("Scan to join"), () =>
        html("img.code", { src: "/api/invitation.svg", alt: tr("The table's QR code") }),
      );
  }
  const element = card(
    tr("Other phones"),
    html(
      "p",
      {},
      tr("Anyone on this network may watch. Whoever scans the code may also make changes, and see the camera and past games."),
    ),
    html("button", { onclick: showCode }, tr("Show the QR code")),
  );
  return { element };
}
