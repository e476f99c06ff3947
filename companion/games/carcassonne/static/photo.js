// "Score this table": one photo, the reading drawn over it to be mended, and the final scoring explained.

import { get } from "/static/page/api.js";
import { fill, html, listed, svg, useStyles } from "/static/page/dom.js";
import { tick } from "/static/page/fields.js";
import { askForNames } from "/static/page/people.js";
import { nameOf } from "/static/page/players.js";
import { tr, trn } from "/static/page/words.js";
import { awardList } from "./awards.js";
import { keepDraft, keepable, keptDraft } from "./draft.js";
import { spotOf } from "./layout.js";
import { fillGap, isAt, mendCell } from "./mend.js";
import { KIND_WORDS, tileWords } from "./notation.js";
import { createSnapshot, onCorners, photoButtons } from "./snapshot.js";
import { figure } from "./things.js";
import { totalsTable, trackPoints } from "./totals.js";

const SCORED = { "inns-cathedrals": tr("Inns and cathedrals count"), "river-2": tr("The pig herd counts") };
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export function mount(root, tableHost, given) {
  const host = Object.create(tableHost, { name: { value: (colour) => nameOf(draft.names, colour) } });
  useStyles(new URL("board.css", import.meta.url));
  const snapshot = createSnapshot();
  const news = html(
    "p",
    { role: "status" },
    tr("Photograph the whole board from above, with its meeples standing where they are."),
  );
  const [result, totals, awards, saving] = [html("div.stack"), html("div.stack"), html("div"), html("div.stack")];
  let [draft, photo, table, scoring, lit] = [keptDraft(), null, null, null, null];
  let historyChanges;

  const freshGame = () => ({
    id: newId(),
    started: new Date().toISOString(),
    names: { ...host.status.next_names },
    track: {},
    saved: null,
  });

  const isSameGame = () =>
    host.choose(tr("Is this the game that you saved?"), [
      { value: true, label: tr("Yes, it is a better photo") },
      { value: false, label: tr("No, it is another game") },
    ]);

  async function adopt(taken, answer) {
    const farmers = draft?.farmers ?? host.status.house_rules.farmers !== false;
    const { expansions: chosen = [], herd = true } = host.status.house_rules;
    const seen = [...chosen, ...answer.found.expansions].filter((name) => herd || name !== "river-2");
    const expansions = Object.keys(SCORED).filter((name) => seen.includes(name));
    const game = draft && (!draft.saved || (await isSameGame())) ? draft : {};
    await open({ ...game, table: answer.found, farmers, expansions, photo: await keepable(taken) }, taken);
  }

  async function open(next, taken = next.photo) {
    if (photo?.url) URL.revokeObjectURL(photo.url);
    [draft, photo, table] = [{ expansions: [], ...freshGame(), ...next }, taken, next.table];
    await Promise.all([score(), followHistory()]);
    const warnings = table.warnings.map((text) => html("p.notice", { role: "alert" }, text));
    const farmers = tick(tr("Farmers count"), draft.farmers, setFarmers);
    const expansions = Object.entries(SCORED).map(([name, words]) =>
      tick(words, draft.expansions.includes(name), (counts) => setExpansion(name, counts)),
    );
    const heading = html("h3", {}, tr("Final scoring"));
    fill(result, warnings, snapshot.element, heading, totals, farmers, expansions, saving, awards);
  }

  /** The saved game may have been renamed or deleted in History. */
  async function followHistory() {
    const { id, saved } = draft;
    const found = saved && host.trusted && (await get(`/api/games?id=${id}`));
    if (!found || draft.saved !== saved) return;
    const [stored] = found.games;
    if (!stored) draft.saved = null;
    else {
      const written = JSON.parse(saved);
      const renamed = written.players.filter((colour) => (stored.names[colour] ?? "") !== written.names[colour]);
      for (const colour of renamed) draft.names[colour] = written.names[colour] = stored.names[colour] ?? "";
      if (!renamed.length) return;
      draft.saved = JSON.stringify(written);
    }
    show();
  }

  function rename() {
    const seated = { players: players().map((colour) => ({ colour })), names: draft.names };
    return askForNames(seated, host.status.people, (names) => {
      for (const [colour, name] of Object.entries(names)) draft.names[colour] = name.trim().normalize();
      show();
      return true;
    });
  }

  const loose = (meeples) => ({
    tiles: table.tiles.map(({ tile, cell }) => ({ tile, at: cell })),
    meeples: meeples.map(({ cell, place, colour, figure }) => ({ at: cell, meeple: place, player: colour, figure })),
  });
  const players = () => [...new Set([...table.meeples.map(({ colour }) => colour), ...Object.keys(draft.track)])];

  async function score() {
    keepDraft(draft);
    const { expansions } = draft;
    [scoring, lit] = [await host.ask({ ask: "final-scoring", table: loose(table.meeples), expansions }), null];
    show();
  }

  function setExpansion(name, counts) {
    draft.expansions = Object.keys(SCORED).filter((each) => (each === name ? counts : draft.expansions.includes(each)));
    score();
  }

  function setFarmers(count) {
    [draft.farmers, lit] = [count, null];
    show();
  }

  /** As a game that was joined at its end. */
  function record() {
    const each = (value) => Object.fromEntries(players().map((colour) => [colour, value(colour)]));
    const { farmers, expansions, id, names, started, track } = draft;
    const moves = [{ table: loose(table.meeples.filter(({ on }) => farmers || on !== "field")) }];
    const about = { id, players: players(), names: each((colour) => names[colour] ?? ""), started };
    const rules = { farmers, ...(expansions.length > 0 && { expansions }) };
    return { game: "carcassonne", ...about, ...rules, joined: true, carried: each((c) => trackPoints(track[c])), moves };
  }

  function showSaving() {
    const written = record();
    const ready = scoring && written.players.length > 1 && !Object.values(written.carried).includes(null);
    const saved = draft.saved === JSON.stringify(written);
    async function save() {
      button.disabled = true;
      const reply = await host.store(written, JSON.parse(draft.saved));
      if (reply?.warnings) host.toast(reply.warnings.join(" "), "bad");
      else if (reply) draft.saved = JSON.stringify(written);
      showSaving();
    }
    const button = html(
      "button.primary",
      { "data-key": "save", disabled: !ready, onclick: save },
      tr("Save to History"),
    );
    const naming = players().length > 0 && html("button", { "data-key": "names", onclick: rename }, tr("Who played?"));
    const state = saved ? html("p", { role: "status" }, tr("It is saved in History.")) : button;
    fill(saving, naming, host.keepsHistory && state);
    keepDraft(draft);
  }

  function show() {
    const doubts = table.tiles.filter(isDoubtful).length;
    const check = doubts
      ? trn(
          "Check the one marked with a question mark; tap any tile to mend it.",
          "Check the {n} marked with a question mark; tap any tile to mend it.",
          doubts,
        )
      : tr("Tap any tile to mend it.");
    news.textContent = `${listed([trn("{n} tile", "{n} tiles", table.tiles.length), trn("{n} meeple", "{n} meeples", table.meeples.length)])}. ${check}`;
    snapshot.update(photo, [...gapsOf(table.tiles).map(gapThing), ...table.tiles.map(tileThing)]);
    const counting = (scoring?.awards ?? []).filter(({ kind }) => draft.farmers || kind !== "field");
    const light = (award) => {
      lit = award;
      show();
      if (lit) snapshot.element.scrollIntoView({ block: "nearest" });
    };
    const seated = { players: players(), awards: counting, track: draft.track };
    const unscored = [
      html("p.notice", {}, tr("The table could not be scored just now. What you have entered is kept.")),
      html("button", { onclick: score }, tr("Try again")),
    ];
    fill(totals, scoring ? totalsTable(host, seated, (seats) => (seats ? show() : showSaving())) : unscored);
    fill(awards, awardList(host, counting, light, lit));
    showSaving();
  }

  const isDoubtful = (found) => [found, ...table.meeples.filter(isAt(found.cell))].some(({ doubtful }) => doubtful);

  function tileThing(found) {
    const { cell, tile, corners } = found;
    const among = (cells) => cells.some((at) => `${at}` === `${cell}`);
    const inAward = lit && (among(lit.parts.map(({ at }) => at)) ? "lit" : among(lit.helpers) ? "helps" : null);
    const standing = table.meeples.filter(isAt(cell));
    const words = [
      found.unknown
        ? tr("Unknown expansion: {tile}", { tile: tileWords(tile) || tr("grass") })
        : tileWords(tile) || tr("grass"),
      ...standing.map(({ colour, on, figure }) => {
        const values = { player: host.name(colour), feature: KIND_WORDS[on] };
        return figure ? tr("{player}, large, on the {feature}", values) : tr("{player} on the {feature}", values);
      }),
    ];
    return {
      tile,
      corners,
      key: `${cell}`,
      look: inAward ?? (isDoubtful(found) || found.unknown ? "doubtful" : null),
      label: isDoubtful(found) ? tr("Doubtful: {tile}", { tile: words.join("; ") }) : words.join("; "),
      onpick: () => mendCell(host, photo, table, found).then(score),
      over: (scoring?.meeples ?? []).filter(({ at }) => `${at}` === `${cell}`).map((meeple) => meepleOn(found, meeple)),
    };
  }

  function gapThing(gap) {
    const hole = table.holes.some(isAt(gap.cell));
    return {
      ...gap,
      key: `${gap.cell}`,
      look: hole ? "doubtful" : "gap",
      label: hole ? tr("A tile may lie here: add it") : tr("Add a tile here"),
      onpick: () => fillGap(host, table, gap).then(score),
    };
  }

  fill(root, news, photoButtons(news, host.read, adopt), result);
  if (given) adopt(given.photo, given.answer);
  else if (draft) open(draft);

  function update({ history_changes }) {
    if (table && history_changes !== historyChanges) followHistory();
    historyChanges = history_changes;
  }
  return { update, unmount: () => photo?.url && URL.revokeObjectURL(photo.url) };
}

/** Drawn on the part that it counts for, which shows at a glance whether that is where it stands. */
function meepleOn({ tile, corners }, { on, player, large }) {
  const transform = onCorners(corners)
    .translate(...spotOf(tile, on))
    .scale(1.3);
  return svg("g", { transform }, figure(player, { large, lying: on.startsWith("field") }));
}

/** The empty cells beside the tiles, where one may have been missed. */
function gapsOf(tiles) {
  const gaps = new Map();
  for (const { cell, corners } of tiles) {
    const { a, b, c, d } = onCorners(corners);
    for (const [x, y] of STEPS) {
      const beside = [cell[0] + x, cell[1] + y];
      gaps.set(`${beside}`, {
        cell: beside,
        corners: corners.map(([px, py]) => [px + 100 * (a * x + c * y), py + 100 * (b * x + d * y)]),
      });
    }
  }
  return [...gaps.values()].filter(({ cell }) => !tiles.some(isAt(cell)));
}
