// The screen that lies on the table during a game.
import { cameraOffer } from "./camera-offer.js";
import { confetti } from "./confetti.js";
import { correctionBar } from "./corrections.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { nightNotes } from "./game-night.js";
import { scoreNotes } from "./joined.js";
import { lessonLinks } from "./lessons.js";
import { liveBoard } from "./live-board.js";
import { panelsAt } from "./panels.js";
import { scoreSheet } from "./score-sheet.js";
import { playersOf, scoreboard } from "./scores.js";
import { say, table } from "./table.js";
import { turnList } from "./turns.js";
import { verdictCard } from "./verdict.js";
import { tr } from "./words.js";

export function liveScreen() {
  const [scores, verdict, board, panels] = [scoreboard(), verdictCard(), liveBoard(), panelsAt("live")];
  const [notes, sheet] = [scoreNotes(), scoreSheet(board.sea)];
  const above = panelsAt("top");
  const offer = cameraOffer();
  const lessons = lessonLinks((lesson, status) => status.phase === "setup" && lesson.fits(status.header));
  const night = nightNotes();
  const actions = correctionBar(board.begin);
  const turns = turnList(say, (turn) => board.begin({ mode: "play", turn }));
  const log = card(tr("Turns"), turns.element);
  const notices = html("div.notices", { role: "status" });
  const showNotices = whenChanged((texts) =>
    fill(
      notices,
      texts.map((text) => html("p.notice", {}, text)),
    ),
  );

  const element = html(
    "div.play",
    {},
    html(
      "div.fold",
      {},
      html("div.summary", {}, scores.element, verdict.element, above.element, offer.element, notes.element, night.element, notices),
      html("div.centre", {}, board.element, lessons.element, actions.element),
    ),
    html("div.aside", {}, sheet.element, panels.element, log),
  );
  let phase;

  function show(status) {
    if (phase === "playing" && status.winners.length) confetti(board.sea, status.winners);
    phase = status.phase;
    scores.show(playersOf(status));
    showNotices([...status.warnings, ...(status.by_taps || status.phase === "over" ? [] : status.camera.advice)]);
    sheet.show(status.players, status.ledger, status.winners.length > 0);
    turns.show(status, table.trusted && tr("Change turn"));
    log.hidden = !status.turns.length;
    for (const part of [verdict, above, offer, notes, night, board, lessons, actions, panels]) part.show(status);
  }
  return { element, show };
}
