// Under the board: what was just scored, the meeples in hand, the fields and the tiles left.

import { givePoints } from "/static/page/adjusting.js";
import { html, listed } from "/static/page/dom.js";
import { tr, trn } from "/static/page/words.js";
import { awardList } from "./awards.js";
import { tileWords } from "./notation.js";
import { hutOffer } from "./offer.js";
import { figurePicture } from "./things.js";
import { tilePicture } from "./tiles.js";

export const TILES_LEFT = tr("Tiles left");
export const FIELDS = tr("Fields");

export const fieldsOf = (board) => ((board.over ? board.awards : board.if_ended) ?? []).filter(({ kind }) => kind === "field");
export const leftWords = ({ certain, left }) =>
  certain ? trn("{n} tile left.", "{n} tiles left.", left) : trn("About {n} tile left.", "About {n} tiles left.", left);

/** `state` has `tab` and `lit`; `act` has `open(tab)`, `light(award)` and, if tiles may be laid, `hold(tile)`. */
export function details(host, board, state, act) {
  const list = (awards) => awardList(host, awards, act.light, state.lit);
  const byHand = html("button", { "data-key": "points", onclick: () => givePoints(host) }, tr("Give or take points"));
  const warnings = board.warnings.map((text) => html("p.notice", {}, text));
  if (warnings.length && host.trusted) warnings.push(byHand);
  if (board.over)
    return [
      warnings,
      html("h3", {}, tr("Final scoring")),
      board.awards.length
        ? html("div.carc-final", {}, list(board.awards))
        : soft(tr("No meeple was left on the board.")),
    ];

  const fields = fieldsOf(board);
  const tabs = {
    [tr("If it ended")]: () => [hands(host, board), list(board.if_ended)],
    ...(board.setup.farmers && {
      [FIELDS]: () => [fields.length ? list(fields) : soft(tr("Nobody has a farmer yet."))],
    }),
    [TILES_LEFT]: () => tilesLeft(host, board, act),
  };
  const tab = (name) =>
    html(
      "button",
      {
        "data-key": name,
        "aria-pressed": state.tab === name,
        onclick: () => act.open(state.tab === name ? null : name),
      },
      name,
    );
  return [
    board.awards.length > 0 && takeBack(host, board.awards),
    warnings,
    hutOffer(host, board.setup),
    board.trouble ? html("p.notice", {}, tr("Your own tiles are left out."), " ", board.trouble) : null,
    board.if_ended && html("div.segments", {}, ...Object.keys(tabs).map(tab)),
    tabs[state.tab]?.() ?? (board.awards.length > 0 && list(board.awards)),
  ];
}

export function stockButton(tile, left, onclick, label = tileWords(tile)) {
  return html(
    `button.carc-stock${left === 0 ? ".gone" : ""}`,
    {
      "aria-label": left === null ? label : tr("{tile}, {left} left", { tile: label, left }),
      "data-tile": tile,
      "data-key": tile,
      disabled: !onclick,
      onclick,
    },
    tilePicture(tile),
    left === null ? null : html("span.count", {}, `${left}`),
  );
}

const soft = (text) => html("p.soft", {}, text);

function takeBack(host, awards) {
  const meeples = awards.flatMap((award) => award.meeples);
  const owners = [...new Set(meeples.map(({ player }) => player))];
  const words = owners.map((owner) =>
    trn(
      "{n} meeple for {player}",
      "{n} meeples for {player}",
      meeples.filter(({ player }) => player === owner).length,
      { player: host.name(owner) },
    ),
  );
  return html(
    "p.carc-take",
    {},
    ...meeples.map(({ player, abbot, large }) => figurePicture(player, { abbot, large })),
    tr("Take back {meeples}.", { meeples: listed(words) }),
  );
}

function hands(host, board) {
  const row = ([player, { meeples, abbot, large, score, if_ended: ifEnded }]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, host.name(player)),
      html(
        "td",
        {},
        html(
          "span.unseen",
          {},
          listed(
            [trn("{n} meeple", "{n} meeples", meeples), large && tr("the large one"), abbot && tr("the abbot")].filter(
              Boolean,
            ),
          ),
        ),
        ...Array.from({ length: meeples }, () => figurePicture(player)),
        large ? figurePicture(player, { large }) : null,
        abbot ? figurePicture(player, { abbot }) : null,
      ),
      html("td", {}, `${score}`),
      html("td", {}, html("b", {}, `${ifEnded}`)),
    );
  const head = html(
    "tr",
    {},
    ...[tr("Player"), tr("In hand"), tr("Now"), tr("At end")].map((text) => html("th", { scope: "col" }, text)),
  );
  return html(
    "table.carc-hands",
    {},
    html("thead", {}, head),
    html("tbody", {}, ...Object.entries(board.players).map(row)),
  );
}

function tilesLeft(host, board, act) {
  const stock = board.box.map(({ tile, left }) => stockButton(tile, left, act.hold && (() => act.hold(tile))));
  return [
    soft(
      [
        leftWords(board),
        tr("The number in a gap says how many of them fit there."),
        act.hold && tr("Tap a tile to see where it fits."),
      ]
        .filter(Boolean)
        .join(" "),
    ),
    html("div.carc-grid", {}, ...stock),
    ...[board.advice, ...board.notes].filter(Boolean).map(soft),
    host.trusted ? html("button", { onclick: () => host.openPage("box") }, tr("Add tiles of your own")) : null,
  ];
}
