// Where each cell lies on the screen, once the board is turned to the viewer.
import { RADIUS } from "./art.js";

const MARGIN = RADIUS * 1.2;
const rowName = (row) => "A".repeat(Math.floor(row / 26)) + String.fromCharCode(65 + (row % 26));

/** Holes have a place too, since a foul may point at one. */
export function layOut({ rows, cells }, rotation) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((rotation * Math.PI) / 180));
  const places = new Map();
  rows.forEach((text, row) => {
    const shift = text.startsWith(" ") ? 1 : 0;
    text
      .trim()
      .split(" ")
      .forEach((_, place) => {
        const [x, y] = [((2 * place + shift) * RADIUS * Math.sqrt(3)) / 2, row * RADIUS * 1.5];
        places.set(`${rowName(row)}${place + 1}`, [x * cos - y * sin, x * sin + y * cos]);
      });
  });

  const span = (axis) => {
    const values = cells.map(({ name }) => places.get(name)[axis]);
    return [Math.min(...values) - MARGIN, Math.max(...values) - Math.min(...values) + 2 * MARGIN];
  };
  const [[left, width], [top, height]] = [span(0), span(1)];
  return {
    rotation,
    viewBox: [left, top, width, height].join(" "),
    middle: [left + width / 2, top + height / 2],
    at: (name) => places.get(name),
    moveTo: (name) => `translate(${places.get(name).join(" ")})`,
  };
}
