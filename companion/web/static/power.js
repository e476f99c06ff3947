// The set-up panel that shuts an installed table down.
import { html } from "/static/page/dom.js";

export const title = "Switching off";
export const place = "setup";
export const needsKey = true;

const ADVICE = "The game is kept. Pull the plug once the lights are out and the Pi's green light has stopped blinking.";

export function mount(root, host) {
  async function shutDown() {
    if ((await host.confirm("Shut the table down?", ADVICE, "Shut down")) && (await host.send("shut-down"))) {
      host.toast("Shutting down.");
    }
  }
  root.append(html("button.danger", { onclick: shutDown }, "Shut down the table"));
  return { update() {} };
}
