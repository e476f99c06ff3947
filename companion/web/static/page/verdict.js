// The referee's card: what it has ruled, what it is doing now, and the answers it can take.
import { send } from "./api.js";
import { called, fill, html, whenChanged } from "./dom.js";
import { boardModule, panelModule } from "./modules.js";
import { owl } from "./owl.js";
import { pictogram } from "./pictogram.js";
import { badge } from "./players.js";
import { preference } from "./preferences.js";
import { openPage } from "./router.js";
import { call, name, say, table } from "./table.js";
import { tr } from "./words.js";

const HEADINGS = {
  foul: tr("Foul"),
  reminder: tr("One more thing"),
  question: tr("A question"),
  over: tr("Game over"),
};
const OPEN = ["foul", "reminder", "question"];
const MANY_LETTERS = 90;

export function verdictCard() {
  const [face, words, answers] = [html("div.face"), html("div.words"), html("div.row.answers")];
  const [doing, picture] = [html("p.doing"), pictogram()];
  const next = html("div.next", {}, picture.element, doing);
  const element = html("section.verdict", { "aria-label": tr("The referee") }, face, words, next, answers);

  const showFace = whenChanged((mood) => fill(face, owl(mood)));
  const showWords = whenChanged((heading, [text, mend], point) =>
    fill(
      words,
      heading && html("h2", {}, heading),
      html("p.ruling", {}, called(...text)),
      mend[0] && html("p.mend", {}, called(...mend)),
      point?.points && html("p", {}, point.player && badge(point.player), " ", panelModule("open-points").stake(point)),
    ),
  );
  const showAnswers = whenChanged((choices, pages, trusted, game, reason, rotation, point) => {
    const picture = (id) => game && boardModule(game).choicePicture?.(id, reason, rotation);
    const buttons = choices.map(([id, label]) => answerButton(id, picture(id) || label));
    const asked = trusted && point && panelModule("open-points").answers(point);
    fill(answers, trusted ? [asked, buttons, pages.map(pageButton)] : choices.length > 0 && keyNeeded());
  });

  function show(status) {
    const { verdict } = status;
    const titles = Object.entries(boardModule(status.game)?.pages ?? {});
    const pages = titles.filter(([page]) => verdict.detail?.[page]).map((page) => [...page, verdict.detail[page[0]]]);
    const blame = verdict.kind === "foul" && verdict.player && tr("Foul by {player}", { player: name(verdict.player) });
    element.dataset.kind = verdict.kind;
    element.classList.toggle("wordy", call(verdict.text).length + call(verdict.mend).length > MANY_LETTERS);
    const point = status.open_points.find(({ id }) => id === verdict.detail?.open_point && panelModule("open-points"));
    const kind = verdict.reason === "open-point" ? "question" : verdict.kind;
    showFace(status.paused ? "asleep" : kind);
    showWords(
      blame || (kind === verdict.kind && HEADINGS[kind]),
      [verdict.text, verdict.mend].map((text) => [call(text), say(text)]),
      point,
    );
    picture.show(status);
    const others = verdict.choices.filter(({ id }) => !point?.choices.some((choice) => choice.id === id));
    showAnswers(
      others.map(({ id, label }) => [id, call(label)]),
      pages,
      table.trusted,
      boardModule(status.game) && status.game, // so that they are drawn again once the module is here
      verdict.reason,
      preference("rotation"),
      point,
    );
    [doing.dataset.state, doing.textContent] = activity(status);
  }
  return { element, show };
}

const keyNeeded = () => html("p.soft", {}, tr("Answer on a phone that has scanned the table's QR code."));
const pageButton = ([page, title, given]) => html("button", { onclick: () => openPage(page, given) }, title);
const answerButton = (choice, label) =>
  html("button", { "data-key": choice, onclick: () => send("answer", { choice }) }, label);

/** The state of the little lamp, and what the referee is doing or waiting for. */
function activity({ camera, paused, by_taps, phase, turn, verdict, panels }) {
  const player = turn && name(turn);
  const ofPanel = Object.values(panels).find((panel) => panel.activity); // the turn may not be a person's
  if (paused) return ["off", tr("Not watching until you resume")];
  if (by_taps || camera.state === "none") {
    if (phase === "over") return ["off", tr("Ready for a new game")];
    if (ofPanel) return ["off", say(ofPanel.activity)];
    return ["off", player ? tr("Waiting for {player} to tap a turn", { player }) : tr("Waiting for a game")];
  }
  if (camera.state === "trouble") {
    return ["trouble", verdict.text === camera.trouble ? tr("Waiting for the camera") : camera.trouble];
  }
  if (camera.state === "searching") return ["busy", tr("Looking for the board")];
  if (camera.state === "busy") return ["busy", tr("Waiting for a clear view")];
  if (verdict.kind === "question" || verdict.reason === "open-point") return ["clear", tr("Waiting for an answer")];
  if (OPEN.includes(verdict.kind)) return ["clear", tr("Watching for it to be put right")];
  if (phase === "over") return ["clear", tr("Watching for a new board")];
  if (ofPanel) return ["clear", say(ofPanel.activity)];
  return ["clear", player ? tr("Watching for {player}'s turn", { player }) : tr("Watching the table")];
}
