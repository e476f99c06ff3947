// The set-up screen: the camera, the game and its rules, the players' names, and this phone.
import { send } from "./api.js";
import { applyAwake } from "./awake.js";
import { camera } from "./camera.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { boardModule } from "./modules.js";
import { namesCard } from "./names.js";
import { newGame } from "./new-game.js";
import { panelsAt } from "./panels.js";
import { prefer, preference } from "./preferences.js";
import { openPage } from "./router.js";
import { dialog } from "./sheets.js";
import { table } from "./table.js";
import { announce, canSpeak } from "./voice.js";

const SIGHTS = {
  searching: "No board in view yet. Lay the game out where the camera sees all of it.",
  busy: "Something is moving over the board.",
  clear: "The camera sees the board.",
};

export function setupScreen() {
  const parts = [cameraCard(), gameCard(), namesCard(), panelsAt("setup")];
  const forPlayers = [...parts.slice(0, 3).map((part) => part.element), inviteCard()];
  const watching = card(
    "You are watching",
    html("p", {}, "To change anything or to see the camera, scan the table's QR code with this phone."),
    html("p.soft", {}, "A phone that has joined shows the code under Set-up. So does the command “companion key”."),
  );
  const element = html("div.cards", {}, watching, forPlayers.slice(0, 3), phoneCard(), forPlayers[3], parts[3].element);

  function show(status) {
    watching.hidden = table.trusted;
    for (const section of forPlayers) section.hidden = !table.trusted;
    for (const part of parts) part.show(status);
  }
  return { element, show, leave: () => parts.forEach((part) => part.leave?.()) };
}

function cameraCard() {
  const [frame, words] = [html("div"), html("div.stack")];
  const picture = camera(frame);
  const draw = whenChanged((state, trouble, advice) => {
    frame.hidden = state === "none";
    fill(
      words,
      state === "none" && html("p", {}, "This table has no camera. Games are scored by taps."),
      state in SIGHTS && html("p.doing", { "data-state": state === "clear" ? state : "busy" }, SIGHTS[state]),
      [trouble, ...advice].filter(Boolean).map((text) => html("p.notice", {}, text)),
    );
  });
  const show = ({ camera }) => draw(camera.state, camera.trouble, camera.advice);
  return { element: card("Camera", frame, words), show, leave: picture.stop };
}

function gameCard() {
  const body = html("div.stack");
  const draw = whenChanged((game, values, pages, underWay) => redraw(game, values, pages, underWay));

  function redraw(game, values, pages, underWay) {
    const setRule = async (key, value) => {
      if (!(await send("rules", { rules: { [key]: value } }))) redraw(game, values, pages, underWay);
    };
    fill(
      body,
      html("div.heading", {}, html("strong", {}, game.title), html("button.primary", { onclick: newGame }, "New game")),
      game.options.map((option, index) => ruleField(option, values[index], (value) => setRule(option.key, value))),
      underWay && html("p.soft", {}, "Changing a rule rescores the game under way."),
      Object.entries(pages).map(([page, title]) => html("button", { onclick: () => openPage(page) }, title)),
    );
  }

  function show({ game, header, rules, phase }) {
    const values = table.game.options.map(({ key }) => (rules ?? header)[key] ?? null);
    draw(table.game, values, boardModule(game)?.pages ?? {}, phase === "playing");
  }
  return { element: card("Game", body), show };
}

function ruleField({ key, label, values, several }, present, set) {
  if (!several) return menu(label, values, present, set);
  const chosen = present ?? [];
  const toggle = (value, on) => set(on ? [...chosen, value] : chosen.filter((other) => other !== value));
  return html(
    "fieldset",
    { name: key },
    html("legend", {}, label),
    values.map(([value, words]) => tick(words, chosen.includes(value), (on) => toggle(value, on))),
  );
}

function menu(label, values, present, set) {
  const options = values.map(([value, words]) => html("option", { selected: value === present }, words));
  const onchange = (event) => set(values[event.target.selectedIndex][0]);
  return html("label.field", {}, html("span", {}, label), html("select", { "data-key": label, onchange }, options));
}

function tick(label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  const box = html("input", { type: "checkbox", role: "switch", "data-key": label, checked, onchange });
  return html("label.switch", {}, label, box);
}

function phoneCard() {
  const themes = [["auto", "Like the phone"], ["light", "Light"], ["dark", "Dark"]];
  const setVoice = (on) => {
    prefer("voice", on);
    if (on) announce("I will call the game.");
  };
  const setAwake = (on) => {
    prefer("awake", on);
    applyAwake();
  };
  return card(
    "This screen",
    canSpeak && tick("Speak the referee's calls", preference("voice"), setVoice),
    tick("Keep the screen awake", preference("awake"), setAwake),
    menu("Look", themes, preference("theme"), (theme) => prefer("theme", theme)),
  );
}

function inviteCard() {
  const showCode = () =>
    dialog("Scan to join", () => html("img.code", { src: "/api/invitation.svg", alt: "The table's QR code" }));
  return card(
    "Other phones",
    html("p", {}, "Anyone on this network may watch. Whoever scans the code may also correct the game and see the camera."),
    html("button", { onclick: showCode }, "Show the QR code"),
  );
}
