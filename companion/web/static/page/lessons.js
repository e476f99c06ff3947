// The way to a game's lesson. Its player and its pictures are loaded only when it is opened.
import { about } from "./camera-offer.js";
import { fill, html, whenChanged } from "./dom.js";
import { icon } from "./icons.js";
import { boardModule, lessonPlayer, pageModule } from "./modules.js";
import { go } from "./router.js";
import { table } from "./table.js";

/** @typedef {{title: string, fits: (header: object) => boolean}} Lesson */
/** @typedef {{game: string, phase: string, header: object, house_rules_by_game: Record<string, object>}} Status */

/** The rules in force, or those that another game would start with. @param {string} name */
export function rulesFor(name) {
  const { game, header, house_rules_by_game } = /** @type {Status} */ (/** @type {unknown} */ (table.status));
  return name === game ? header : (house_rules_by_game[name] ?? {});
}

/** @param {(lesson: Lesson, status: Status) => boolean} wanted */
export function lessonLinks(wanted) {
  const element = html("div.stack.lesson-link");
  const draw = whenChanged((/** @type {string | false} */ title) =>
    fill(element, title && html("a.button", { href: "#/lesson" }, icon("play"), title)),
  );

  /** @param {Status} status */
  function show(status) {
    const lesson = boardModule(status.game)?.lesson;
    draw(Boolean(lesson && wanted(lesson, status)) && lesson.title);
  }
  return { element, show };
}

/** @param {string} [named] A game other than the table's. */
export function lessonScreen(named) {
  const element = html("section.card.stack.single");
  /** @type {{stop: () => void} | undefined} */
  let playing;

  /** @param {Status} status */
  function show(status) {
    const game = about().games.find(({ name }) => name === named)?.name ?? status.game;
    const board = boardModule(game);
    if (board && !board.lesson) return go("");
    const [player, lesson] = [lessonPlayer(), board && pageModule(game, "lesson")];
    if (player && lesson) playing ??= player.mount(element, board.lesson.title, lesson.scenes(rulesFor(game)));
  }
  return { element, show, leave: () => playing?.stop() };
}
