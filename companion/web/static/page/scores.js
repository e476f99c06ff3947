// The players' cards.
import { fill, html, whenChanged } from "./dom.js";
import { clockFace } from "./game-night.js";
import { icon } from "./icons.js";
import { boardModule } from "./modules.js";
import { badge, painted } from "./players.js";
import { tr } from "./words.js";

const LONG_NAME = 9;

/** Gives the list and `show(players)`, each `{colour, name, score, note, timed, playing, won}`. */
export function scoreboard() {
  const element = html("ol.scores", { "aria-label": tr("Scores") });
  let before = new Map();

  const show = whenChanged((players) => {
    element.dataset.count = players.length;
    element.classList.toggle(
      "long-names",
      players.some(({ name }) => name.length >= LONG_NAME),
    );
    fill(
      element,
      players.map((player) => playerCard(player, player.score - before.get(player.colour))),
    );
    before = new Map(players.map(({ colour, score }) => [colour, score]));
  });
  return { element, show };
}

/** The players of the game on the table, as `show` takes them. */
export const playersOf = ({ game, board, players, turn, winners, clock }) =>
  players.map((player) => ({
    ...player,
    note: board && boardModule(game)?.note?.(board, player.colour),
    timed: Boolean(clock),
    playing: player.colour === turn,
    won: winners.includes(player.colour),
  }));

function playerCard({ colour, name, score, note, timed, playing, won }, gain) {
  return html(
    "li.player",
    { class: won ? "won" : null, style: painted(colour), "data-colour": colour, "aria-current": Boolean(playing) },
    html("span.who", {}, badge(colour), html("bdi.name", {}, name)),
    html("span.score", {}, score),
    html("span.note", {}, note),
    timed && clockFace(colour),
    gain > 0 && html("span.gain", { "aria-hidden": true }, `+${gain}`),
    playing && html("span.tag", {}, icon("play"), tr("to play")),
    won && html("span.tag", {}, icon("crown"), tr("wins")),
  );
}
