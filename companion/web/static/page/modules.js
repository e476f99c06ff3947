// Loads boards, extra pages and panels when they are first needed.
import { preference } from "./preferences.js";
import { learn, table } from "./table.js";

const RETRY = 5000;
const loaded = new Map();
const attempts = new Map();

/** Gives the module, or undefined for now: all who watch the table are called again once it is here. */
function loadModule(path) {
  if (loaded.has(path)) return loaded.get(path);
  const attempt = attempts.get(path) ?? 0;
  loaded.set(path, undefined);
  attempts.set(path, attempt + 1);
  import(attempt ? `${path}?attempt=${attempt}` : path).then(
    // browsers remember a failure by its address
    (module) => {
      loaded.set(path, module);
      learn({});
    },
    (fault) => {
      console.error(fault);
      setTimeout(() => loaded.delete(path) && learn({}), RETRY * 2 ** attempt);
    },
  );
}

export const boardModule = (game) => loadModule(`/games/${game}/board.js`);
table.asShown = (slot) => boardModule(table.status.game)?.asShown?.(slot, preference("rotation"));
export const pageModule = (game, page) => loadModule(`/games/${game}/${page}.js`);
export const cameraPhoneModule = () => loadModule("/static/camera-phone/screen.js");
export const lessonPlayer = () => loadModule("/static/lesson/player.js");
export const panelModule = (panel) => loadModule(`/static/${panel}.js`);
