// Says what happens: to screen readers always, and aloud on the phone that speaks for the table.
import { playTune, speak, speaksForTheTable } from "./sound.js";
import { preference } from "./preferences.js";
import { route } from "./router.js";
import { call, name, say, table } from "./table.js";
import { tr } from "./words.js";

let before;

/** `aloud` is for the voice, where that has other words than a screen reader. */
export function announce(text, urgent = false, aloud = text) {
  document.getElementById("spoken").textContent = text;
  if (preference("voice") && speaksForTheTable() && route()[0] !== "lesson") speak(aloud, urgent);
}

export function announceNews({ verdict, turn, turns }) {
  const now = { text: verdict.text, turns: turns.length };
  const known = before?.text === now.text && before.turns === now.turns;
  const first = !before;
  before = now;
  if (known || first) return;
  const foul = verdict.kind === "foul";
  const cry = verdict.player ? `${tr("Foul by {player}", { player: name(verdict.player) })}!` : tr("Foul!");
  const next = verdict.kind === "accepted" && turn ? tr("{player}'s turn.", { player: name(turn) }) : "";
  const news = (put) => [foul && cry, put(verdict.text), put(verdict.mend), next].filter(Boolean).join(" ");
  announce(news(say), foul, news(call));
}

/** A tapped turn that the rules refuse never reaches the table, so this phone calls it. */
export function callFoul({ reason, error }) {
  if (["stale", "expired", "forbidden", "bad-input"].includes(reason)) return;
  playTune(table.about.foul_tune);
  if (preference("voice") && speaksForTheTable()) speak(say(error), true);
}
