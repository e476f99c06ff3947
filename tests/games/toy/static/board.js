// The board of Threes: a button for each square.
import { fill, html } from "/static/page/dom.js";
import { badge } from "/static/page/players.js";

export const colours = ["red", "blue", "green"];

export function mount(root, host) {
  function update({ board, mode, marks }) {
    const square = ({ name, owner }) => {
      const mark = marks.find(({ cell }) => cell === name);
      const style = { outline: mark ? `3px solid var(--mark-${mark.role})` : "", "font-size": "1.5rem" };
      const onclick = () => mode === "play" && host.play(name);
      const label = owner ? `${name}, ${host.name(owner)}` : name;
      return html("button", { "data-key": name, "aria-label": label, style, onclick }, owner && badge(owner));
    };
    const tracks = `repeat(${board.side}, 1fr)`;
    const style = { display: "grid", grid: `${tracks} / ${tracks}`, gap: "0.4rem", height: "100%", padding: "2.75rem" };
    fill(root, html("div", { style }, board.cells.map(square)));
  }
  return { update };
}
