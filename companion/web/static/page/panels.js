// Shows the items of `Status.panels`, each by the module of its name.
import { card, html } from "./dom.js";
import { makeHost } from "./host.js";
import { panelModule } from "./modules.js";
import { guarded, table } from "./table.js";

const folded = (title, root) => html("details.card", {}, html("summary", {}, html("h2", {}, title)), root);

/** The names and modules of the panels that this phone may show now. */
export function panels() {
  return Object.keys(table.status.panels)
    .map((name) => [name, panelModule(name)])
    .filter(([, module]) => module && (table.trusted || !module.needsKey));
}

export const panelsAt = (place) => panelShelf((name, module) => (module.place ?? "live") === place);

/** A card for each panel that is `wanted`, coming and going with the status. */
export function panelShelf(wanted, mount = (module, root) => module.mount(root, makeHost())) {
  const element = html("div.panels");
  const mounted = new Map();

  function add(name, module) {
    const root = html("div.panel.stack", { "data-panel": name });
    const frame = module.place === "setup" ? folded(module.title, root) : card(module.title, root);
    element.append(frame);
    new MutationObserver(() => (frame.hidden = root.hidden)).observe(root, { attributeFilter: ["hidden"] });
    mounted.set(name, { frame, panel: guarded(() => mount(module, root)) });
  }

  function drop(name) {
    const { frame, panel } = mounted.get(name);
    mounted.delete(name);
    guarded(() => panel?.unmount?.());
    frame.remove();
  }

  function show(status) {
    const present = new Map(panels().filter((panel) => wanted(...panel)));
    for (const name of mounted.keys()) if (!present.has(name)) drop(name);
    for (const [name, module] of present) {
      if (!mounted.has(name)) add(name, module);
      guarded(() => mounted.get(name).panel?.update?.(status.panels[name], status));
    }
  }
  return { element, show, leave: () => [...mounted.keys()].forEach(drop) };
}
