// A panel's own screen, with the referee's card, since what is done there may well be a foul.
import { html } from "./dom.js";
import { panelShelf } from "./panels.js";
import { go } from "./router.js";
import { verdictCard } from "./verdict.js";

export function panelTab(name) {
  const [shelf, verdict] = [panelShelf((panel) => panel === name), verdictCard()];

  function show(status) {
    if (!(name in status.panels)) return go("");
    shelf.show(status);
    verdict.show(status);
  }
  return { element: html("div.tabbed", {}, shelf.element, verdict.element), show, leave: shelf.leave };
}
