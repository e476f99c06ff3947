// The winners' emblems rain on the board.
import { svg } from "./dom.js";
import { emblem, paint } from "./players.js";

const FLAKES = 48;

export function confetti(sea, winners) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let index = 0; index < FLAKES; index += 1) {
    const colour = winners[index % winners.length];
    const fill = index % 3 === 2 ? "var(--gold)" : paint(colour);
    const flake = svg(
      "svg.confetti",
      { viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": true, style: { left: `${100 * Math.random()}%` } },
      svg("path", { d: emblem(colour), stroke: "white", "stroke-width": 0.15, style: { fill } }),
    );
    const landed = `translateY(${sea.clientHeight + 60}px) rotate(${720 * Math.random() - 360}deg)`;
    const timing = { duration: 2000 + 1500 * Math.random(), delay: 2500 * Math.random(), easing: "ease-in" };
    sea.append(flake);
    flake.animate({ transform: ["none", landed] }, timing).onfinish = () => flake.remove();
  }
}
