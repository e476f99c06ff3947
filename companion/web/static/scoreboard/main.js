// The game on a television or in a stream, with nothing to press.
import { keepAwake } from "../page/awake.js";
import { stayConnected } from "../page/connection.js";
import { fill } from "../page/dom.js";
import { playersOf, scoreboard } from "../page/scores.js";
import { watch } from "../page/table.js";
import { television } from "./television.js";

const asked = new URLSearchParams(location.search);
const strip = asked.get("view") === "strip";
document.documentElement.classList.toggle("strip", strip);
document.documentElement.classList.toggle("transparent", strip || asked.get("ground") === "transparent");

const scores = scoreboard();
const screen = strip ? null : television(scores.element, asked.get("fields") === "lit");
fill(document.getElementById("screens"), screen?.parts ?? scores.element);

watch((/** @type {any} */ status) => {
  fill(document.getElementById("title"), status.title);
  const aids = screen?.show(status);
  scores.show(
    playersOf(status).map((/** @type {any} */ player) => ({
      ...player,
      note: strip ? "" : [player.note, aids?.notes[player.colour]].filter(Boolean).join("\n"),
    })),
  );
});
stayConnected();
keepAwake();
