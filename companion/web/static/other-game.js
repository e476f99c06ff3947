// The offer to go over to the game that the camera sees.
import { fill, html, whenChanged } from "/static/page/dom.js";
import { tr } from "/static/page/words.js";

export const title = tr("Another game is on the table");
export const place = "top";

/**
 * @param {HTMLElement} root
 * @param {import("./panel-host.js").Host} host
 */
export function mount(root, host) {
  /** @type {(game: string, title: string, playing: boolean, trusted: boolean) => void} */
  const draw = (game, title, playing, trusted) =>
    fill(
      root,
      trusted
        ? html("button.primary", { onclick: () => host.send("new", { game }) }, tr("Switch to {title}", { title }))
        : html("p", {}, title),
      trusted && playing && html("p.soft", {}, tr("The game under way will be put away unfinished.")),
    );
  const redraw = whenChanged(draw);
  return {
    /** @type {(offer: {game: string, title: string}, status: {phase: string}) => void} */
    update: (offer, { phase }) => redraw(offer.game, offer.title, phase === "playing", host.trusted),
  };
}
