// The board of the game under way: watched, played by taps, lent to a correction, or swapped for the camera's view.
import { amend, taskBanner, turnSays, turnsAt } from "./amending.js";
import { get, post, send } from "./api.js";
import { chooseTurn } from "./corrections.js";
import { fill, html, whenChanged } from "./dom.js";
import { makeHost } from "./host.js";
import { icon } from "./icons.js";
import { bestInThePicture, markedPicture } from "./marked-picture.js";
import { boardModule } from "./modules.js";
import { preference } from "./preferences.js";
import { mentions } from "./sentences.js";
import { Stage } from "./stage.js";
import { learn, marksOf, say, table } from "./table.js";
import { callFoul } from "./voice.js";
import { tr } from "./words.js";

export function liveBoard() {
  let task = null; // the correction in hand: {mode}, and for an earlier turn {turn, line, before}
  let cameraWanted = false;
  let objection = null; // the one for which the camera's picture came up by itself

  const ask = (question) => post("/api/ask", { question, after: task?.turn && task.turn - 1 });
  const stage = new Stage(makeHost({ play, ask, openTurn }));
  const [banner, empty] = [html("div.task"), html("div.empty")];
  const picture = markedPicture(stage.sea);
  const swap = html("button.round", { "aria-label": tr("Camera's view"), onclick: swapView }, icon("camera"));
  stage.tools.append(swap);
  stage.sea.append(empty);
  stage.element.prepend(banner);

  function swapView() {
    cameraWanted = !cameraWanted;
    learn({});
  }

  function setTask(next) {
    [task, cameraWanted] = [next, false];
    learn({});
  }

  async function begin({ mode, turn }) {
    const line = turn && table.status.turns[turn - 1];
    const before = turn && (await get(`/api/turns/${turn - 1}`));
    if (turn && !before) return;
    setTask({ mode, turn, line, before, game: table.status.game, id: table.status.game_id });
    banner.querySelector("button")?.focus({ preventScroll: true });
    stage.element.scrollIntoView({ block: "nearest" });
  }

  async function play(entry) {
    const { turn } = task ?? {};
    const game = { send, say, last: table.status.turns.length, canRedo: table.status.can_redo };
    const reply = await (turn
      ? amend(game, turn, entry)
      : send("play", { entry, corrected: task?.mode === "fix" }, callFoul));
    if (reply && task) setTask(null);
    return reply;
  }

  function openTurn(cell, roles) {
    const turns = turnsAt(table.status.turns, cell, roles);
    if (table.trusted && !task && turns.length) chooseTurn(begin, turns, tr("Tap a turn to change it"));
    return turns.length > 0 && !task;
  }

  const showBanner = whenChanged((text, label, turn) =>
    fill(banner, text && taskBanner(text, label, () => setTask(null), turn && (() => play(null)))),
  );
  const showEmpty = whenChanged((shown) => fill(empty, shown && html("p", {}, tr("The board will appear here."))));

  function show(status) {
    if (task && overtaken(task, status)) task = null;
    const mayLook = table.trusted && table.hasCamera;
    const byTheMap = preference("rotation") && mentions(status.verdict.text, "side");
    const pointing = mayLook && !task && !byTheMap && bestInThePicture(status);
    if (pointing !== objection && (pointing || objection)) cameraWanted = Boolean(pointing);
    objection = pointing;
    const looking = mayLook && (cameraWanted || !status.board);
    stage.show(status.game, view(task, status));
    stage.root.hidden = stage.turner.hidden = looking || !status.board;
    picture.element.hidden = !looking;
    if (looking) picture.show(status);
    swap.hidden = !mayLook || !status.board;
    swap.setAttribute("aria-pressed", looking);
    showEmpty(!status.board && !looking);
    showBanner(task && instruction(task), task?.mode === "fix" ? tr("Done") : tr("Cancel"), task?.turn);
  }
  return { element: stage.element, sea: stage.sea, show, begin };
}

/** Whether the game has moved on so that the correction no longer makes sense. */
function overtaken({ id, turn, line }, status) {
  if (!table.trusted || !status.board || id !== status.game_id) return true;
  return Boolean(turn) && JSON.stringify(status.turns[turn - 1]?.entry) !== JSON.stringify(line.entry);
}

function instruction({ mode, turn, line, game }) {
  if (turn) return turnSays(turn, say(line.text));
  return mode === "fix" ? boardModule(game).fixing : tr("Tap the turn that was played.");
}

function view(task, { board, header, turn, verdict, panels, by_taps, phase, paused }) {
  if (task?.turn) return { ...task.before, header, mode: "play", replacing: task.line.entry };
  if (task) return { board, header, turn, mode: task.mode };
  const tapping = table.trusted && !paused && phase !== "over" && (by_taps || !table.hasCamera);
  const marks = marksOf({ verdict, panels });
  return { board, header, turn, mode: tapping ? "play" : "watch", marks, verdict, opens: table.trusted };
}
