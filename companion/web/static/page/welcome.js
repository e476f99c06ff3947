// The first screen, until there is a board: the way to a camera that suits this device, and what can be done with none.
import { send } from "./api.js";
import { about, cameraChoices, codeCard, isPhone, phoneLink, photoInstead, takePhoto } from "./camera-offer.js";
import { camera } from "./camera.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { icon } from "./icons.js";
import { rulesFor } from "./lessons.js";
import { boardModule } from "./modules.js";
import { newGame } from "./new-game.js";
import { panelShelf } from "./panels.js";
import { canReport, offerReport } from "./report.js";
import { openPage } from "./router.js";
import { once, table } from "./table.js";
import { verdictCard } from "./verdict.js";
import { tr } from "./words.js";

/** @typedef {{game: string, board: object | null, paused: boolean, panels: object, warnings: string[]}} Game */
/** @typedef {Game & import("./camera-offer.js").Status & {verdict: {reason: string | null}}} Status */
/** @typedef {import("./camera-offer.js").Game & {lesson: string | false, pages: Record<string, string>}} Shelf */

/** @param {Status} status */
export const isWelcome = ({ board, paused, panels }) => !board && !paused && !("simulation" in panels);

/** The coach waits for a game. @type {(name: string, module: {place?: string}) => boolean} */
const isEarly = (name, { place = "live" }) => ["top", "live"].includes(place) && name !== "coach";

export function welcomeScreen() {
  const [verdict, offers, view] = [verdictCard(), panelShelf(isEarly), viewCard()];
  const [notices, way, games] = [html("div.notices", { role: "status" }), html("div.panels"), html("div.games")];
  const element = html("div.welcome", {}, verdict.element, notices, offers.element, way, view.element, games);
  const showNotices = whenChanged((/** @type {string[]} */ texts) =>
    fill(
      notices,
      texts.map((text) => html("p.notice", {}, text)),
    ),
  );
  /** @type {(trusted: boolean, wanted: boolean, why: string | null) => void} */
  const drawWay = (trusted, wanted, why) => fill(way, trusted ? wanted && cameraCard(why) : watchingCard());
  const showWay = whenChanged(drawWay);
  const [showPlay, shelves] = [cardPlace(games, playCard), about().games.map(() => cardPlace(games, gameCard))];

  /** @param {Status} status */
  function show(status) {
    const [blind, found] = [status.verdict.reason === "no-camera", Object.keys(status.camera.cells).length > 0];
    verdict.element.toggleAttribute("hidden", blind);
    showNotices(status.warnings);
    showWay(table.trusted, about().phone_camera && !found, blind ? status.camera.trouble : null);
    showPlay(table.trusted, table.hasCamera);
    shelves.forEach((draw, index) => {
      const game = about().games[index];
      if (boardModule(game.name)) draw(shelfOf(game), table.trusted);
    });
    for (const part of [verdict, offers, view]) part.show(status);
  }
  return { element, show, welcomes: true, leave: () => [offers, view].forEach((part) => part.leave()) };
}

/**
 * A place for one card, so that a game which loads late redraws no other's buttons under a finger.
 * @type {(parent: Element, draw: (...data: any[]) => unknown) => (...data: unknown[]) => void}
 */
function cardPlace(parent, draw) {
  const element = parent.appendChild(html("div.panels"));
  return whenChanged((/** @type {unknown[]} */ ...data) => fill(element, draw(...data)));
}

const watchingCard = () =>
  card(tr("No game has begun yet."), html("p", {}, tr("You are watching. Scan the table's QR code to take part.")));

/** @param {string | null} why The table has no camera of its own, which is usual and so is folded away. */
function cameraCard(why) {
  const element = isPhone()
    ? card(
        tr("A referee for your table"),
        html("p", {}, tr("Lay a game out under a camera, and play. It follows each turn and keeps the score.")),
        phoneLink("a.button.primary"),
      )
    : codeCard();
  if (why) element.append(html("details", {}, html("summary", {}, tr("A camera of the table's own")), html("p", {}, why)));
  return element;
}

/** What the table's camera sees. A lid's camera sees a face, so its advice is small print and no warning. */
function viewCard() {
  const [frame, words] = [html("div"), html("div.stack")];
  const picture = camera(frame);
  const report = html("button.quiet", { onclick: offerReport }, tr("Save what the referee saw"));
  const element = card(tr("What the camera sees"), frame, words, report);
  const draw = whenChanged((/** @type {string[]} */ advice, /** @type {boolean} */ byPhotos) =>
    fill(
      words,
      byPhotos && takePhoto("button.primary", tr("Take the first photo")),
      advice.map((text) => html("p.soft", {}, text)),
      cameraChoices({ phone: false }),
    ),
  );

  /** @param {Status} status */
  function show(status) {
    element.toggleAttribute("hidden", !(table.trusted && table.hasCamera));
    report.toggleAttribute("hidden", !canReport(status));
    frame.toggleAttribute("hidden", !status.camera.size);
    draw(status.camera.advice, status.camera.snapshots);
  }
  return { element, show, leave: picture.stop };
}

/** @type {(trusted: boolean, hasCamera: boolean) => unknown} */
function playCard(trusted, hasCamera) {
  if (!trusted) return null;
  const start = /** @type {(wish?: object) => void} */ (newGame);
  return card(
    hasCamera ? tr("Players and rules") : tr("Play by taps"),
    html(
      "div.row.even",
      {},
      html("button", { onclick: () => start() }, tr("Start a game")),
      hasCamera && html("button", { onclick: () => start({ byTaps: true }) }, tr("Play by taps")),
    ),
  );
}

/** @type {(game: import("./camera-offer.js").Game) => Shelf} */
function shelfOf({ name, title, watchable }) {
  const { lesson, pages = {} } = boardModule(name);
  return { name, title, watchable, lesson: Boolean(lesson?.fits(rulesFor(name))) && lesson.title, pages };
}

/** @type {(shelf: Shelf, trusted: boolean) => unknown} */
function gameCard({ name, title, watchable, lesson, pages }, trusted) {
  /** A game's pages put their questions to the game on the table. @param {string} page */
  async function open(page) {
    const { game } = /** @type {Status} */ (/** @type {unknown} */ (table.status));
    if (game !== name && !(await send("new", { game: name }))) return;
    await once((/** @type {Status} */ status) => status.game === name);
    openPage(page);
  }
  const byPhoto = trusted && watchable && !pages.photo && about().phone_camera && photoInstead(tr("Score from a photo"));
  const own = Object.entries(trusted ? pages : {});
  const buttons = [
    byPhoto,
    ...own.map(([page, words]) => html("button", { onclick: () => open(page) }, words)),
    lesson && html("a.button", { href: `#/lesson/${name}` }, icon("play"), lesson),
  ].filter(Boolean);
  return buttons.length > 0 && card(title, html("div.row.even", {}, buttons));
}
