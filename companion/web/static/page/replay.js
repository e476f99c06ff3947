// One past game, to step through.
import { givePoints, giveTurn } from "./adjusting.js";
import { amend, revert, taskBanner, turnSays, turnsAt } from "./amending.js";
import { get, post, remove, send } from "./api.js";
import { scoreChart } from "./chart.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { shareButton } from "./game-night.js";
import { aboutGame } from "./history.js";
import { makeHost } from "./host.js";
import { icon } from "./icons.js";
import { pastNotes } from "./joined.js";
import { boardModule } from "./modules.js";
import { panelShelf } from "./panels.js";
import { askForNames } from "./people.js";
import { nameOf } from "./players.js";
import { withNames } from "./sentences.js";
import { go } from "./router.js";
import { scoreSheet } from "./score-sheet.js";
import { scoreboard } from "./scores.js";
import { choose, confirm, dialog } from "./sheets.js";
import { Stage } from "./stage.js";
import { learn, table } from "./table.js";
import { turnList } from "./turns.js";
import { tr } from "./words.js";

export function replayScreen(number) {
  const element = html("div");
  let replay, loaded, text, seen, onTable;
  let [left, asked] = [false, 0];

  async function load() {
    let gone = false;
    const ticket = (asked += 1);
    const { changes, ...game } = (await get(`/api/games/${number}`, () => void (gone = true))) ?? {};
    if (left || ticket !== asked) return;
    if (gone) return location.replace("#/history");
    if (game.number) [seen, onTable] = [changes, game.on_table];
    if (!game.number) {
      loaded = undefined;
      if (!replay) fill(element, html("p.notice", {}, tr("This game will show once the table answers.")));
    } else if (text !== JSON.stringify(game)) {
      text = JSON.stringify(game);
      replay?.leave();
      replay = replayOf(game, () => ({ seen }), load, discard, replay?.turn());
      fill(element, replay.element);
      learn({});
    }
  }

  async function discard() {
    if (!(await confirm(tr("Delete this game?"), tr("It cannot be brought back."), tr("Delete")))) return;
    left = true;
    if (await remove(`/api/games/${number}`)) go("history");
    else left = false;
  }

  function show(status) {
    if (!table.trusted) return location.replace("#/history");
    const behind = status.history_changes !== loaded?.history_changes || (onTable && status.changes !== loaded.changes);
    if (behind && !left) load();
    loaded = status;
    replay?.show(status);
  }

  function leave() {
    left = true;
    replay?.leave();
  }
  return { element, show, leave };
}

function replayOf(game, about, reload, discard, startAt) {
  const [path, last] = [`/api/games/${game.number}`, game.lines.length];
  const names = game.called;
  const players = game.players.map((player) => ({ ...player, name: names[player.colour] }));
  const final = Object.fromEntries(game.players.map(({ colour, score }) => [colour, score]));
  const steps = [{}, ...game.lines.map(({ scores }) => scores)].fill(final, last);
  const positions = new Map([[last, { board: game.board }]]);
  let shown = { turn: last, marks: [] };
  let wanted = shown;
  let fetching = false;
  let task = null; // the correction in hand: {mode}, and for a turn {turn}

  const say = (text) => withNames(names, text);
  const ask = (question) => post(`${path}/ask`, { question, after: shown.turn });
  const status = { ...table.status, game: game.game, board: game.board, header: game.header, players, panels: {} };
  const own = { name: (colour) => nameOf(names, colour), say, ask };
  const host = makeHost(own);
  const boardHost = makeHost({ ...own, status, send: correct, play, openTurn });
  const [sheet, banner] = [scoreSheet(), html("div.task")];
  const [scores, stage, turns] = [scoreboard(), new Stage(boardHost), turnList(say, step)];
  const chart = scoreChart(players, steps, step);
  const panels = panelShelf(
    (_, module) => module.mountPast,
    (module, root) => module.mountPast(root, host, game, step),
  );
  const caption = html("p.caption", { role: "status" });
  const slider = html("input", {
    type: "range",
    max: last,
    value: last,
    "aria-label": tr("Turn"),
    oninput: () => step(+slider.value),
  });
  const stepper = (symbol, label, to) =>
    html("button.round", { "aria-label": label, onclick: () => step(to()) }, icon(symbol));

  /** The game on the table is not disturbed. */
  async function correct(command, fields, excuse) {
    const reply = await send(command, fields, excuse, { path, about, send: correct, say });
    if (reply) reload();
    return reply;
  }

  async function play(entry) {
    const { turn } = task;
    const canRedo = table.status.can_redo && (await get(path))?.on_table;
    const stored = { send: correct, say, last, canRedo };
    const reply = await (turn ? amend(stored, turn, entry) : correct("play", { entry }));
    if (reply) step(turn ?? last);
    return reply;
  }

  async function begin(next) {
    await step(next.turn ? next.turn - 1 : last);
    task = next;
    draw();
    for (const part of [stage.element, banner]) part.scrollIntoView({ block: "nearest" });
  }

  function openTurn(cell, roles) {
    const line = turnsAt(game.lines.slice(0, shown.turn), cell, roles).at(-1);
    if (line && !task) step(line.number);
    return Boolean(line) && !task;
  }

  async function pickTurn() {
    const turn = await dialog(tr("Which turn was wrong?"), (close) => {
      const list = turnList(say, close);
      list.show({ game: game.game, turns: game.lines, ledger: [] }, tr("Change turn"));
      return list.element;
    });
    if (turn) begin({ mode: "play", turn });
  }

  function fixes() {
    const fixing = boardModule(game.game)?.fixing;
    const rename = () => askForNames(game, table.status.people, (given) => correct("names", { names: given }));
    const checked = () => correct("edit", { header: { doubts: null } });
    const seated = { ...own, status: { players, turn: null }, send: correct };
    const settle = async (point) => (await import("../open-points.js")).askStored(point, game, boardHost);
    return [
      ...game.open_points.map((point) => ({ label: say(point.text), value: () => settle(point) })),
      game.can_revert && { label: tr("Take back the last correction"), value: () => revert(seated) },
      shown.turn > 0 && {
        label: tr("Change turn {turn}", shown),
        value: () => begin({ mode: "play", turn: shown.turn }),
      },
      { label: tr("Change another turn"), value: pickTurn },
      fixing && { label: fixing, value: () => begin({ mode: "fix" }) },
      { label: tr("Give or take points"), value: () => givePoints(seated) },
      game.state === "unfinished" && { label: tr("Change whose turn it is"), value: () => giveTurn(seated) },
      { label: tr("Mend the names"), value: rename },
      game.doubts.length > 0 && { label: tr("We have checked the score"), value: checked },
    ];
  }

  const showBanner = whenChanged((now) => {
    const text = now?.turn
      ? turnSays(now.turn, say(game.lines[now.turn - 1].text))
      : now && boardModule(game.game).fixing;
    const leave = () => step(now.turn ?? last);
    fill(banner, text && taskBanner(text, now.turn ? tr("Cancel") : tr("Done"), leave, now.turn && (() => play(null))));
  });

  /** One request at a time, always for the newest wish, however fast the slider is dragged. */
  async function step(turn, marks) {
    wanted = { turn: Math.max(0, Math.min(last, turn)), marks };
    [slider.value, task] = [wanted.turn, null];
    if (marks) stage.element.scrollIntoView({ block: "nearest" });
    if (fetching) return;
    fetching = true;
    while (!positions.has(wanted.turn)) {
      const asked = wanted.turn;
      const position = await get(`${path}/turns/${asked}`);
      if (position) positions.set(asked, position);
      else wanted = shown;
    }
    [fetching, shown] = [false, wanted];
    draw();
  }

  function draw() {
    const { turn, marks } = shown;
    const line = game.lines[turn - 1];
    scores.show(players.map((p) => ({ ...p, score: steps[turn][p.colour] ?? 0, won: p.won && turn === last })));
    const watching = { marks: marks ?? line?.marks ?? [], opens: true };
    const correcting = task && { mode: task.mode, replacing: task.turn ? game.lines[task.turn - 1].entry : null };
    stage.show(game.game, { ...positions.get(turn), header: game.header, ...(correcting ?? watching) });
    showBanner(task);
    turns.show({ game: game.game, turns: game.lines, ledger: game.ledger }, tr("Show turn"), turn);
    chart.point(turn);
    const words = line
      ? `${tr("Turn {turn} of {last}.", { turn, last })} ${say(line.text)}`
      : tr("Before the first turn.");
    if (caption.textContent !== words) caption.textContent = words;
  }

  const back = html("a.button.back", { href: "#/history", "aria-label": tr("All games") }, icon("back"));
  const heading = html(
    "div.titled",
    {},
    back,
    html("div", {}, html("h2", {}, game.title), html("p.soft", {}, aboutGame(game))),
  );
  const controls = html(
    "div.stepper",
    {},
    stepper("first", tr("To the start"), () => 0),
    stepper("back", tr("Turn before"), () => wanted.turn - 1),
    slider,
    stepper("next", tr("Next turn"), () => wanted.turn + 1),
    stepper("last", tr("To the end"), () => last),
  );
  const element = html(
    "div.play",
    {},
    html(
      "div.fold",
      {},
      html("div.summary", {}, heading, scores.element, pastNotes(game)),
      html("div.centre", {}, banner, stage.element, caption, controls),
    ),
    html(
      "div.aside",
      {},
      sheet.element,
      card(tr("Scores"), chart.element),
      panels.element,
      keepingCard({ ...game, players }, path, fixes, discard),
      card(tr("Turns"), turns.element),
    ),
  );

  function show(status) {
    draw();
    panels.show(status);
  }
  sheet.show(players, game.ledger, game.state === "ended");
  if (startAt !== undefined) step(startAt);
  return { element, show, leave: panels.leave, turn: () => (wanted.turn < last ? wanted.turn : undefined) };
}

function keepingCard(game, path, fixes, discard) {
  const { number, state } = game;
  async function resume() {
    const underWay = table.status.phase === "playing" ? tr("That one will be put away unfinished.") : "";
    const text = `${tr("It takes the place of the game on the table.")} ${underWay}`.trim();
    if (!(await confirm(tr("Put this game back?"), text, tr("Put it back")))) return;
    if (await send("resume", { number, by_taps: state === "ended" || !table.hasCamera })) go("");
  }
  const correct = async () =>
    (await choose(tr("What needs fixing?"), [...fixes(), backOnTheTable].filter(Boolean)))?.();
  const backOnTheTable = state === "ended" && { label: tr("Put it back on the table"), value: resume };
  return html(
    "div.row.even",
    {},
    html("a.button", { href: `${path}/record`, download: true }, tr("Export")),
    state === "ended" ? shareButton(() => game) : html("button", { onclick: resume }, tr("Play on")),
    html("button", { onclick: correct }, tr("Correct")),
    html("button.danger", { onclick: discard }, tr("Delete")),
  );
}
