// Carcassonne on the page: the map, what is under it, and what a tap means.

import { fill, html, listed } from "/static/page/dom.js";
import { tr, trn } from "/static/page/words.js";
import { FIELDS, TILES_LEFT, details, fieldsOf, leftWords } from "./details.js";
import { createMap } from "./map.js";
import { tileWords, turned, turnedCell } from "./notation.js";
import { figurePicture } from "./things.js";
import { tilePicture } from "./tiles.js";
import { COLOURS, askLateMeeple, askTurn } from "./turn.js";

const FEW = 5; // a gap that so few tiles fit shows their number unasked
const TILE_FOULS = "mismatch detached u-turn river-broken river-first source-first lake-last tile-moved".split(" ");
const TILE_QUESTIONS = ["unknown-tile", "unclear-tile"];

export const fixing = tr("Add a forgotten meeple");
export const pages = { photo: tr("Score this table"), teach: tr("Teach a tile"), box: tr("Your own tiles") };
export const colours = COLOURS;
export const bggId = 822;
export const lesson = { title: tr("How Fish Huts works"), fits: ({ expansions }) => expansions?.includes("fish-huts") };
export { asShown } from "./notation.js";

export function note(board, colour) {
  const player = board.players[colour];
  if (!player || board.over) return "";
  const others = [player.large && tr("+ large"), player.abbot && tr("+ abbot")].filter(Boolean);
  return others.length ? [player.meeples, ...others].join(" ") : tr("{meeples} in hand", player);
}

/** For the television: a line for each player's card, and one about the box. */
export function aids(board) {
  const notes = Object.entries(board.players).map(([colour, each]) => [colour, tr("{if_ended} if it ended", each)]);
  return { notes: Object.fromEntries(notes), left: leftWords(board) };
}

/** Nobody at a table knows where north is, so a tile that is asked about is drawn as it would lie on the map. */
export function choicePicture(id, reason, rotation) {
  return TILE_QUESTIONS.includes(reason) && html("span.carc-choice", {}, tilePicture(turned(id, rotation / 90)));
}

export const callPictures = (colour, reason) => [
  figurePicture(colour),
  (!reason || TILE_FOULS.includes(reason)) && tilePicture("city:N road:EW"),
];

export const turnPicture = ({ tile }, rotation) =>
  tile && html("span.carc-turn-tile", { "aria-hidden": true }, tilePicture(turned(tile, rotation / 90)));

export function mount(root, host) {
  const map = createMap(root);
  const state = { tab: null, lit: null, held: null };
  let view = null;
  let shown = null;
  let entering = false;

  function change(changes) {
    Object.assign(state, changes);
    draw();
  }

  /** Runs one sheet at a time, and drops its answer if the game has gone on meanwhile. */
  async function enter(ask, ...about) {
    if (entering) return;
    entering = true;
    const asked = shown;
    const entry = await ask(host, view, ...about).finally(() => (entering = false));
    if (entry && asked !== shown) host.toast(tr("The game went on meanwhile, so that turn was not entered."));
    else if (entry) await host.play(entry);
  }

  function light(award) {
    change({ lit: award });
    if (award) root.scrollIntoView({ block: "nearest" });
  }

  async function hold(tile) {
    const answer = await host.ask({ ask: "places", tile });
    if (!answer) return;
    change({ held: { tile, places: answer.places }, tab: null, lit: null });
    root.scrollIntoView({ block: "nearest" });
  }

  const movingAMeeple = () => Boolean(view.replacing?.meeple) && !view.replacing.tile;

  function targets() {
    const { board, mode } = view;
    if (mode === "fix" || movingAMeeple()) {
      return board.tiles.map(({ at, tile }) => ({
        at,
        look: "tile",
        label: `${placeWords(at)}: ${tileWords(turned(tile, view.rotation / 90))}`,
        onpick: () => enter(askLateMeeple, at),
      }));
    }
    return (board.gaps ?? []).flatMap(({ at, fit }) => {
      const ways = state.held?.places.filter((place) => `${place.at}` === `${at}`).map(({ tile }) => tile);
      const onpick = mode === "play" ? () => enter(askTurn, at, ways) : null;
      if (ways)
        return ways.length
          ? [{ at, look: "fits", label: tr("Lay it {place}", { place: placeWords(at) }), onpick }]
          : [];
      if (fit === null) return [{ at, look: "fits", text: "+", label: tr("Lay the start tile"), onpick }];
      if (`${at}` === `${view.replacing?.at}`)
        return [{ at, look: "fits", text: "?", label: tr("The same gap, {place}", { place: placeWords(at) }), onpick }];
      if (!onpick && state.tab !== TILES_LEFT) return [];
      if (fit === undefined) return [{ at, look: "gap", label: tr("Gap {place}", { place: placeWords(at) }), onpick }];
      const scarce = board.certain && board.left > FEW && fit <= FEW;
      const text = scarce || state.tab === TILES_LEFT ? `${fit}` : "";
      const label = trn("Gap {place}: {n} of the tiles left fit", "Gap {place}: {n} of the tiles left fit", fit, {
        place: placeWords(at),
      });
      return [{ at, look: scarce && !fit ? "dead" : "gap", text, label, onpick }];
    });
  }

  function placeWords(at) {
    const [x, y] = turnedCell(at, view.rotation / 90);
    const steps = [
      x && (x > 0 ? tr("{steps} right", { steps: x }) : tr("{steps} left", { steps: -x })),
      y && (y > 0 ? tr("{steps} down", { steps: y }) : tr("{steps} up", { steps: -y })),
    ].filter(Boolean);
    return steps.length ? tr("{steps} from the start", { steps: listed(steps) }) : tr("at the start");
  }

  function prompt() {
    const { board, mode } = view;
    const button = (tag, words, onclick) => html(tag, { "data-key": words, onclick }, words);
    if (mode === "fix" || movingAMeeple())
      return html("p.soft", {}, tr("Tap the tile on which a meeple was forgotten."));
    if (state.held) {
      const { tile, places } = state.held;
      const gaps = new Set(places.map(({ at }) => `${at}`)).size;
      return html(
        "div.carc-owned",
        {},
        tilePicture(tile),
        html("span", {}, gaps ? trn("It fits in {n} place.", "It fits in {n} places.", gaps) : tr("It fits nowhere.")),
        !gaps && button("button.primary", tr("Put it aside"), () => host.play({ tile, discard: true })),
        gaps > 0 &&
          view.verdict &&
          host.status.panels.coach?.hints &&
          button("button", tr("Hint"), () => host.send("hint", { tile }).then(host.showBoard)),
        button("button.quiet", tr("Cancel"), () => change({ held: null })),
      );
    }
    if (mode !== "play" || board.over) return null;
    if (!board.tiles.length)
      return html("p.soft", {}, [tr("Tap the square to lay the start tile."), board.advice].filter(Boolean).join(" "));
    if (board.left === 0 && view.verdict) {
      const words = board.certain ? tr("That was the last tile.") : tr("That was the last tile that we know of.");
      const end = () => host.send("end", { how: "ended" });
      return [button("button.primary", tr("Do the final scoring"), end), html("p.soft", {}, words)];
    }
    return board.awards.length ? null : html("p.soft", {}, tr("Tap a gap to lay a tile."));
  }

  /** The board with the coach's tile and meeple on it, since a marked gap would not say which way round. */
  function withHint() {
    const { board, marks, turn } = view;
    const entry = marks.some(({ role }) => role === "hint") && host.status.panels.coach?.hint?.entry;
    if (!entry?.at) return board;
    const meeples = entry.meeple
      ? [{ at: entry.at, on: entry.meeple, player: turn, abbot: entry.figure === "abbot", large: entry.figure === "large" }]
      : [];
    return { ...board, tiles: [...board.tiles, entry], meeples: [...board.meeples, ...meeples] };
  }

  function draw() {
    const { board, marks, rotation, controls, mode, verdict } = view;
    const mayHold = mode === "play" || (host.trusted && verdict);
    map.update({
      board: withHint(),
      marks,
      rotation,
      scored: board.over ? [] : board.awards,
      lit: state.lit,
      fields: !state.lit && (view.fieldsLit || state.tab === FIELDS) ? fieldsOf(board) : [],
      targets: targets(),
      ontile: view.opens ? (at) => host.openTurn(`${at}`, ["to"]) : null,
    });
    const act = { open: (tab) => change({ tab, lit: null }), light, hold: mayHold ? hold : null };
    if (controls) fill(controls, html("div.stack.carc-details", {}, prompt(), ...details(host, board, state, act)));
  }

  return {
    update(next) {
      view = next;
      const { board } = view;
      const position = JSON.stringify([board.tiles, board.meeples, board.players, board.left, board.over]);
      if (position !== shown) Object.assign(state, { held: null, lit: null });
      if (board.over || !board.if_ended) state.tab = null;
      shown = position;
      draw();
    },
  };
}
