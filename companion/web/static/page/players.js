// A player is a colour, a shape and a name, so that nobody depends on colour alone.
import { svg } from "./dom.js";
import { tr } from "./words.js";

const DARK = "#10202f";
const LIGHT = "#ffffff";
const LOOKS = {
  red: ["#d92f3a", LIGHT, "M0 .9C-1.5-.1-.7-1.3 0-.45C.7-1.3 1.5-.1 0 .9Z"],
  orange: ["#ff9029", DARK, "M0-.95L.85-.48V.48L0 .95L-.85.48V-.48Z"],
  yellow: ["#ffd233", DARK, "M0-1L.29-.35L.98-.27L.47.2L.61.89L0 .54L-.61.89L-.47.2L-.98-.27L-.29-.35Z"],
  green: ["#17853f", LIGHT, "M0-.95L.92.7H-.92Z"],
  teal: ["#2cc5bd", DARK, "M0-1C1.3.4.5.9 0 .9S-1.3.4 0-1Z"],
  blue: ["#1f6ae0", LIGHT, "M0-1L.85 0L0 1L-.85 0Z"],
  purple: ["#8747d6", LIGHT, "M.3-.85A.9.9 0 1 0 .85.3A.7.7 0 0 1 .3-.85Z"],
  pink: ["#ff8fc2", DARK, "M-.3-.9H.3V-.3H.9V.3H.3V.9H-.3V.3H-.9V-.3H-.3Z"],
  black: ["#262a33", LIGHT, "M-.7-.7H.7V.7H-.7Z"],
  grey: ["#a3abb5", DARK, "M.35-1L-.7.2H-.1L-.35 1L.7-.2H.1Z"],
  white: ["#f7f5ef", DARK, "M-.78 0A.78.78 0 1 0 .78 0A.78.78 0 1 0-.78 0Z"],
};
const NAMES = {
  red: tr("Red"),
  orange: tr("Orange"),
  yellow: tr("Yellow"),
  green: tr("Green"),
  teal: tr("Teal"),
  blue: tr("Blue"),
  purple: tr("Purple"),
  pink: tr("Pink"),
  black: tr("Black"),
  grey: tr("Grey"),
  white: tr("White"),
};
const look = (colour) => LOOKS[colour] ?? LOOKS.grey;

export const paint = (colour) => look(colour)[0];
export const ink = (colour) => look(colour)[1];
export const emblem = (colour) => look(colour)[2];
export const painted = (colour) => ({ "--paint": paint(colour), "--on-paint": ink(colour) });

export function badge(colour) {
  return svg(
    "svg.badge",
    { viewBox: "-1.8 -1.8 3.6 3.6", "aria-hidden": true },
    svg("circle", { r: 1.7, fill: paint(colour) }),
    svg("path", { d: emblem(colour), fill: ink(colour) }),
  );
}

export const colourName = (colour) => NAMES[colour] ?? colour;
export const nameOf = (names, colour) => names[colour] || colourName(colour);
