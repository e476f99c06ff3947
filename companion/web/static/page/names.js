// A name for each colour. The table remembers them.
import { send } from "./api.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { boardModule } from "./modules.js";
import { badge, capitalised } from "./players.js";
import { table } from "./table.js";

export function namesCard() {
  const fields = new Map(table.about.colours.map((colour) => [colour, nameField(colour)]));
  const [likely, others] = [html("div.stack"), html("div.stack")];
  const element = card("Players", likely, html("details", {}, html("summary", {}, "Other colours"), others));

  const arrange = whenChanged((first) => {
    fill(
      likely,
      first.map((colour) => fields.get(colour)),
    );
    fill(
      others,
      [...fields].filter(([colour]) => !first.includes(colour)).map(([, field]) => field),
    );
  });

  function show({ game, players, names, by_taps }) {
    const playing = players.map(({ colour }) => colour);
    const usual = by_taps ? [] : (boardModule(game)?.colours ?? []); // a camera may not have seen everybody yet
    if (!element.querySelector("input:focus")) arrange([...new Set([...playing, ...usual])]);
    for (const [colour, field] of fields) {
      if (field.control !== document.activeElement) field.control.value = names[colour] ?? "";
    }
  }
  return { element, show };
}

function nameField(colour) {
  const input = html("input", {
    type: "text",
    maxlength: 40,
    placeholder: capitalised(colour),
    autocomplete: "off",
    enterkeyhint: "done",
    "aria-label": `${capitalised(colour)}'s name`,
    onchange: () => send("names", { names: { [colour]: input.value } }),
  });
  return html("label.named", {}, badge(colour), input);
}
