// Dialogs, which rise from the foot of a phone's screen, and passing messages.
import { fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { table } from "./table.js";
import { tr } from "./words.js";

let toastTimer;
let opened = 0;
let answeredFor;

/** The game that the person has in mind: a sheet may have stood open while another began. */
export const gameInMind = () => answeredFor ?? table.status.game_id;

export function toast(text, tone = "plain") {
  const shelf = document.getElementById("toast");
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shelf); // else a dialog hides it
  fill(shelf, html("p", { class: tone }, text));
  keepToast(3000 + 40 * text.length);
}

export function keepToast(milliseconds) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(document.getElementById("toast")), milliseconds);
}

/** `content(close)` gives the sheet's elements. The promise gives what `close` got, or null. */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const id = `sheet-${(opened += 1)}`;
    const sheet = html("dialog", { "aria-labelledby": id });
    const about = table.status?.game_id;
    const close = (result = null) => {
      answeredFor = about;
      setTimeout(() => (answeredFor = undefined));
      if (sheet.querySelector("#toast")) document.body.append(document.getElementById("toast"));
      sheet.close();
      sheet.remove();
      resolve(result);
    };
    const dismiss = html("button.quiet.round", { "aria-label": tr("Close"), onclick: () => close() }, icon("close"));
    sheet.append(html("div.stack", {}, html("div.heading", {}, html("h2", { id }, title), dismiss), content(close)));
    sheet.addEventListener("close", () => close());
    sheet.addEventListener("click", (event) => event.target === sheet && close());
    document.body.append(sheet);
    sheet.showModal();
  });
}

export function choose(title, choices) {
  return dialog(title, (close) =>
    choices.map(({ value, label, tone }) => html("button.choice", { class: tone, onclick: () => close(value) }, label)),
  );
}

export async function confirm(title, text, yes = tr("Yes")) {
  const agreed = await dialog(title, (close) => [
    html("p", {}, text),
    html(
      "div.row.even",
      {},
      html("button", { onclick: () => close() }, tr("Cancel")),
      html("button.primary", { onclick: () => close(true) }, yes),
    ),
  ]);
  return agreed === true;
}
