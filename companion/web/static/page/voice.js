// Says what happens: to screen readers always, and aloud on phones that ask for it.
import { preference } from "./preferences.js";
import { name, say } from "./table.js";

export const canSpeak = "speechSynthesis" in window;
let before;

export function announce(text, urgent = false) {
  document.getElementById("spoken").textContent = text;
  if (!canSpeak || !preference("voice")) return;
  if (urgent || speechSynthesis.pending) speechSynthesis.cancel(); // never fall behind the game
  const words = new SpeechSynthesisUtterance(text.replace(/[<>]/g, " ")); // some voices would take them for SSML
  words.lang = "en";
  speechSynthesis.speak(words);
}

export function announceNews({ verdict, turn, turns }) {
  const now = { text: verdict.text, turns: turns.length };
  const known = before?.text === now.text && before.turns === now.turns;
  const first = !before;
  before = now;
  if (known || first) return;
  const foul = verdict.kind === "foul";
  const next = verdict.kind === "accepted" && turn ? `${name(turn)}'s turn.` : "";
  announce([foul && "Foul!", say(verdict.text), say(verdict.mend), next].filter(Boolean).join(" "), foul);
}
