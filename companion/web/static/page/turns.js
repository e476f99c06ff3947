// A game's turns in words, the latest first.
import { fill, html, whenChanged } from "./dom.js";
import { boardModule } from "./modules.js";
import { badge } from "./players.js";
import { preference } from "./preferences.js";
import { tr } from "./words.js";

/** Gives the list and `show({game, turns, ledger}, verb, current)`. With a verb, each turn is a button that calls `pick`. */
export function turnList(say, pick) {
  const list = html("ol", { reversed: true, "aria-label": tr("Turns") });
  const [ending, carried] = [tr("Final scoring"), tr("Before the referee joined")].map((label) =>
    html("div.beyond", { role: "list", "aria-label": label }),
  );
  const element = html(
    "div.turns",
    { tabindex: 0, role: "group", "aria-label": tr("Turns and points") },
    ending,
    list,
    carried,
  );

  const gain = ({ player, points }) =>
    html("span.points", { "data-player": player }, badge(player), points < 0 ? `${points}` : `+${points}`);

  function line({ number, player, text, corrected, entry, won }, game, verb, current) {
    const untold = new Set(won.map((each) => each.text).filter((words) => !text.includes(words)));
    const parts = [
      verb && html("span.unseen", {}, `${verb} `),
      html("span.number", {}, number),
      player ? badge(player) : html("span.badge"),
      game && boardModule(game).turnPicture?.(entry, preference("rotation")),
      html(
        "span.words",
        {},
        [text, ...untold].map(say).join(" "),
        corrected && [" ", html("span.chip", {}, tr("corrected"))],
      ),
      won.length > 0 && html("span.gains", { "aria-hidden": true }, won.map(gain)),
    ];
    const button = { "data-key": number, "aria-current": number === current, onclick: () => pick(number) };
    return html("li", {}, verb ? html("button.line", button, parts) : html("div.line", {}, parts));
  }

  const beyond = (mark) => (won) =>
    html(
      "div.line",
      { role: "listitem" },
      html("span.number", {}, mark),
      html("span.words", {}, say(won.text)),
      html("span.gains", { "aria-hidden": true }, gain(won)),
    );

  const draw = whenChanged((turns, ledger, game, verb, current) => {
    const won = (number) => ledger.filter(({ turn, final }) => turn === number && !final);
    fill(list, turns.map((turn) => line({ ...turn, won: won(turn.number) }, game, verb, current)).reverse());
    fill(ending, ledger.filter(({ final }) => final).map(beyond(tr("End"))));
    fill(carried, won(0).map(beyond("")));
    for (const part of [ending, carried]) part.hidden = !part.children.length;
  });

  function show({ game, turns, ledger }, verb, current) {
    const looks = [turns.map(({ text }) => say(text)), preference("rotation")];
    draw(turns, ledger, boardModule(game) && game, verb, current, looks);
  }
  return { element, show };
}
