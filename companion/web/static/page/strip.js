// The LED strip, as it shines now.
import { fill, html } from "./dom.js";

const strip = document.getElementById("strip");
const MOST_IN_A_ROW = 75;

/** `colours` has six hexadecimal digits for each LED. */
export function showLights(colours) {
  const leds = colours.match(/.{6}/g) ?? [];
  if (strip.children.length !== leds.length) {
    fill(
      strip,
      leds.map(() => html("i")),
    );
    strip.style.setProperty("--leds", Math.ceil(leds.length / Math.ceil(leds.length / MOST_IN_A_ROW)));
  }
  strip.hidden = !leds.length;
  leds.forEach((colour, index) => (strip.children[index].style.color = `#${colour}`));
}
