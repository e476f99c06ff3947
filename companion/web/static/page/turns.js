// A game's turns in words, the latest first.
import { fill, html, whenChanged } from "./dom.js";
import { badge } from "./players.js";

/** Gives the list and `show(turns, verb, current)`. With a verb, each turn is a button that calls `pick`. */
export function turnList(say, pick) {
  const element = html("ol.turns", { reversed: true, tabindex: 0, "aria-label": "Turns" });

  function line([number, player, text, corrected], verb, current) {
    const parts = [
      verb && html("span.unseen", {}, `${verb} turn `),
      html("span.number", {}, number),
      player ? badge(player) : html("span.badge"),
      html("span", {}, text, corrected && [" ", html("span.chip", {}, "corrected")]),
    ];
    const button = { "data-key": number, "aria-current": number === current, onclick: () => pick(number) };
    return html("li", {}, verb ? html("button.line", button, parts) : html("div.line", {}, parts));
  }

  const draw = whenChanged((lines, verb, current) =>
    fill(
      element,
      lines.map((turn) => line(turn, verb, current)),
    ),
  );
  const words = ({ number, player, text, corrected }) => [number, player, say(text), corrected];
  return { element, show: (turns, verb, current) => draw(turns.map(words).reverse(), verb, current) };
}
