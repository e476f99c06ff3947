// The buttons under the board, and the sheets behind them.
import { givePoints, giveTurn } from "./adjusting.js";
import { revert } from "./amending.js";
import { send } from "./api.js";
import { fill, html, whenChanged } from "./dom.js";
import { icon } from "./icons.js";
import { askForPoints } from "./joined.js";
import { boardModule, panelModule } from "./modules.js";
import { newGame } from "./new-game.js";
import { askForNames } from "./people.js";
import { canReport, offerReport } from "./report.js";
import { go } from "./router.js";
import { choose, dialog, toast } from "./sheets.js";
import { name, say, table } from "./table.js";
import { turnList } from "./turns.js";
import { tr, trc } from "./words.js";

const REACTION = 1000;

/** `begin(task)` hands the board over to a correction: `{mode}`, or `{mode, turn}` for an earlier turn. */
export function correctionBar(begin) {
  const element = html("div.actions", { role: "group", "aria-label": tr("Corrections") });
  const undoing = undoOnce();
  const button = (key, symbol, label, enabled, onclick) =>
    html("button", { "data-key": key, disabled: !enabled, onclick }, icon(symbol), label);

  const draw = whenChanged((trusted, canUndo, canRedo, paused, watching, fixable, underWay) => {
    const pause = () => send("pause", { paused: !paused });
    if (!trusted)
      return fill(element, html("p.soft", {}, tr("You are watching. Scan the table's QR code to take part.")));
    fill(
      element,
      button("undo", "undo", tr("Undo"), canUndo, undoing.undo),
      button("redo", "redo", tr("Redo"), canRedo, () => send("redo")),
      (watching || paused) &&
        button("pause", paused ? "play" : "pause", paused ? tr("Resume") : tr("Pause"), true, pause),
      button("fix", "fix", tr("Fix"), fixable, () => chooseFix(begin)),
      underWay
        ? button("end", "flag", trc("button", "End"), true, endGame)
        : button("end", "game", tr("New"), true, newGame),
    );
  });

  function show(status) {
    const { can_undo, can_redo, paused, by_taps, board, phase, turns } = status;
    const fixable = Boolean(board) || canReport(status);
    undoing.count(turns.length);
    draw(table.trusted, can_undo, can_redo, paused, table.hasCamera && !by_taps, fixable, phase === "playing");
  }
  return { element, show };
}

/** Two people reach for Undo together, and the slower finger lands just after the news of the quicker. */
function undoOnce() {
  let [turns, expected, undoneElsewhere] = [0, null, -Infinity];
  return {
    count(now) {
      if (now === turns - 1 && now !== expected) undoneElsewhere = performance.now();
      if (now !== turns) [turns, expected] = [now, null];
    },
    undo() {
      const tooSoon = performance.now() - undoneElsewhere < REACTION;
      undoneElsewhere = -Infinity;
      if (tooSoon) return toast(tr("Somebody has just undone a turn. Tap again to undo another."));
      expected = turns - 1;
      send("undo");
    },
  };
}

async function chooseFix(begin) {
  const { status } = table;
  const { game, turns, by_taps, phase, joined, doubts, players, can_revert, open_points } = status;
  const asking = open_points.length > 0 && panelModule("open-points");
  const fixing = status.board && boardModule(game)?.fixing;
  const choices = [
    can_revert && { label: tr("Take back the last correction"), value: () => revert({ send, say }) },
    asking && { label: asking.counted(open_points), value: asking.openSheet },
    turns.length > 0 && { label: tr("Change an earlier turn"), value: () => chooseTurn(begin) },
    status.board && !by_taps && phase !== "over" && { label: tr("Enter a turn by hand"), value: () => begin({ mode: "play" }) },
    status.board && table.hasCamera && {
      label: by_taps ? tr("Go on with the camera") : tr("Go on by taps, without the camera"),
      value: () => send("taps", { by_taps: !by_taps }),
    },
    fixing && { label: fixing, value: () => begin({ mode: "fix" }) },
    players.length > 0 && { label: tr("Give or take points"), value: () => givePoints({ status, name, send }) },
    players.length > 1 &&
      phase !== "over" && { label: tr("Change whose turn it is"), value: () => giveTurn({ status, name, send }) },
    joined && { label: tr("Change the points so far"), value: askForPoints },
    doubts.length > 0 && {
      label: tr("We have checked the score"),
      value: () => send("edit", { header: { doubts: null } }),
    },
    phase === "over" && { label: tr("Mend this game's names"), value: () => mendNames(status) },
    { label: tr("Change names or rules"), value: () => go("setup") },
    canReport(status) && { label: tr("Save what the referee saw"), value: offerReport },
  ];
  (await choose(tr("What needs fixing?"), choices.filter(Boolean)))?.();
}

function mendNames(status) {
  const rename = (names) => send("names", { names, this_game: true, game_id: status.game_id });
  return askForNames(status, status.people, rename);
}

export async function chooseTurn(begin, turns = table.status.turns, title = tr("Which turn was wrong?")) {
  const turn = await dialog(title, (close) => {
    const list = turnList(say, close);
    const ledger = table.status.ledger.filter((line) => line.turn && !line.final);
    list.show({ game: table.status.game, turns, ledger }, tr("Change turn"));
    return list.element;
  });
  if (turn) begin({ mode: "play", turn });
}

async function endGame() {
  const how = await choose(tr("Stop this game?"), [
    { value: "ended", label: tr("End it and count the score"), tone: "primary" },
    { value: "abandoned", label: tr("Abandon it, with no winner"), tone: "danger" },
  ]);
  if (how) send("end", { how });
}
