// The coach's card: hints, computer players, safe fish and the review.
import { reviewOf } from "./coach/review.js";
import { seatComputers } from "./coach/seats.js";
import { inWords } from "./coach/words.js";
import { called, fill, html, listed, useStyles, whenChanged } from "./page/dom.js";
import { badge } from "./page/players.js";
import { tr } from "./page/words.js";

export const title = tr("Coach");
export const place = "live";

const LEVEL_WORDS = { easy: tr("easy"), medium: tr("medium"), strong: tr("strong") };

export function mount(root, host) {
  useStyles(new URL("coach/coach.css", import.meta.url));
  const [advice, standing, buttons] = [html("div.stack"), html("div.stack"), html("div.row.even")];
  const findings = html("div.stack");
  const review = reviewOf(findings, host, { retry: () => host.send("review") });
  root.append(advice, standing, buttons, findings);

  const showAdvice = whenChanged((...data) => fill(advice, adviceOf(host, ...data)));
  const showStanding = whenChanged((...data) => fill(standing, standingOf(host, ...data)));
  const showButtons = whenChanged((state) => fill(buttons, buttonsOf(host, state)));
  const speak = speaker(host);

  function update(coach, status) {
    const { hint, move, choosing, trouble, outlook, computers } = coach;
    const over = status.phase === "over";
    const seated = ([colour]) => coach.seats_open || status.players.some((player) => player.colour === colour);
    const levels = Object.entries(computers).filter(seated);
    showAdvice({ hint, move, choosing, trouble }, status.by_taps, host.trusted, status.names);
    showStanding(outlook, over ? [] : levels, host.trusted, status.names);
    showButtons({
      offered: host.trusted && coach.can_play && !over,
      hints: coach.hints,
      serious: status.serious,
      reach: coach.reach?.shown,
      mayAsk: Boolean(status.board) && !(status.turn in computers),
    });
    review.update(coach.review, status.players);
    const parts = [advice, standing, buttons, findings];
    for (const part of parts) part.hidden = !part.childElementCount;
    root.hidden = parts.every((part) => part.hidden);
    speak({
      move: move && [host.say(move.text), host.call(move.text)],
      hint:
        hint?.reason &&
        [hintText(host, hint), host.call(hint.reason)].map((words) => tr("Hint: {hint}", { hint: words })),
      settled: outlook?.settled && [tr("The result is settled.")],
    });
  }
  return { update };
}

export function mountPast(root, host, game, show) {
  useStyles(new URL("coach/coach.css", import.meta.url));
  const ask = () => host.send("review", { number: game.number });
  const [offer, findings] = [html("button", { onclick: ask }, tr("Review this game")), html("div.stack")];
  const review = reviewOf(findings, host, { retry: ask, show });
  root.append(offer, findings);

  function update({ past, can_review }) {
    const ours = past?.number === game.number && past.turns === game.lines.length ? past : undefined;
    const possible = host.trusted && can_review.includes(game.game) && game.state !== "unfinished" && game.lines.length;
    review.update(ours, game.players);
    offer.hidden = Boolean(ours);
    findings.hidden = !ours;
    root.hidden = !ours && !possible;
  }
  return { update };
}

/** Says each kind of news once. What was there before the page opened is not news. */
function speaker(host) {
  let before;
  return (news) => {
    for (const [kind, words] of Object.entries(news)) {
      if (!words || !before || words[0] === before[kind]?.[0]) continue;
      host.announce(words[0], false, words.at(-1));
      if (kind === "move") host.showBoard();
      else if (kind !== "hint") host.toast(words.at(-1)); // nobody asked for it, and on a small phone the card is out of sight
    }
    before = news;
  };
}

const hintText = (host, { entry, reason }) => [inWords(entry), host.say(reason)].filter(Boolean).join(". ");

function adviceOf(host, { hint, move, choosing, trouble }, byTaps, trusted) {
  const play = () => host.send("play", { entry: move.entry });
  return [
    choosing && html("p.coach-line", {}, badge(choosing), tr("The computer is thinking…")),
    move &&
      html(
        "div.coach-advice.stack",
        { "data-advice": "move" },
        html(
          "p.coach-line",
          {},
          badge(move.player),
          html("strong", {}, called(host.call(move.text), host.say(move.text))),
        ),
        !byTaps && html("p", {}, tr("Please make this move for it.")),
        byTaps && trusted && html("button", { onclick: play }, tr("Let it play")),
      ),
    hint?.reason &&
      html(
        "div.coach-advice",
        { "data-advice": "hint" },
        html("strong", {}, tr("Hint"), inWords(hint.entry) && html("span.unseen", {}, `: ${inWords(hint.entry)}`)),
        html(
          "p",
          {},
          called(host.call(hint.reason), host.say(hint.reason)),
          hint.exact && [" ", tr("No move is better.")],
        ),
      ),
    hint && !hint.reason && !hint.trouble && html("p", {}, tr("Looking for a good move…")),
    [trouble, hint?.trouble].map((text) => text && html("p.notice", {}, host.say(text))),
  ];
}

function standingOf(host, outlook, levels, trusted) {
  const seats = levels.map(([colour, level]) => `${host.name(colour)} (${LEVEL_WORDS[level]})`);
  const fish = ([colour, safe]) => html("li", {}, badge(colour), `${host.name(colour)} `, html("strong", {}, safe));
  async function finish() {
    const text = tr("Everybody gets the most that their penguins can still collect.");
    if (await host.confirm(tr("Finish the game now?"), text, tr("Finish"))) host.send("settle");
  }
  return [
    outlook &&
      html(
        "div",
        { "data-outlook": outlook.settled ? "settled" : "open" },
        html("p", {}, outlookText(outlook)),
        html("ul.coach-safe", {}, Object.entries(outlook.safe).map(fish)),
      ),
    outlook?.settled &&
      trusted &&
      html("button.primary", { onclick: finish, "data-key": "finish" }, tr("Finish with these scores")),
    seats.length > 0 && html("p.soft", {}, tr("The computer plays {players}.", { players: listed(seats) })),
  ];
}

function outlookText({ settled, apart }) {
  if (settled)
    return [html("strong", {}, tr("The result is settled.")), " ", tr("Played out at its best, the game ends:")];
  if (apart) return tr("Everybody has their own ice now, and can get at least:");
  return tr("Safe fish, which nobody can take away:");
}

function buttonsOf(host, { offered, hints, serious, reach, mayAsk }) {
  const button = (key, words, onclick, disabled) => html("button", { "data-key": key, onclick, disabled }, words);
  return (
    offered && [
      hints && button("hint", tr("Hint"), () => host.send("hint").then(host.showBoard), !mayAsk),
      reach !== undefined &&
        html(
          "button",
          { "data-key": "reach", "aria-pressed": reach, onclick: () => host.send("reach", { shown: !reach }) },
          tr("Show where we can go"),
        ),
      button("seats", tr("Computer player"), () => seatComputers(host)),
      !serious &&
        html(
          "button.quiet",
          { "data-key": "hints", onclick: () => host.send("hints", { allowed: !hints }) },
          hints ? tr("Switch hints off") : tr("Switch hints on"),
        ),
    ]
  );
}
