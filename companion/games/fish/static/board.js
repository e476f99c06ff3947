// The ice of Hey, That's My Fish! on the page.
import { fill, html, svg, useStyles } from "/static/page/dom.js";
import { onKeys } from "/static/page/keys.js";
import { tr, trn, trnc } from "/static/page/words.js";
import { RADIUS, claim, hexagon, penguin, tile } from "./art.js";
import { casualNote } from "./casual.js";
import { copyButton } from "./copy.js";
import { layOut } from "./layout.js";
import { marksAbove, marksBelow, reachMarks, readMarks } from "./marks.js";
import { tapsFor } from "./taps.js";

export const fixing = tr("Fix a tile's fish");
export const colours = ["red", "blue", "green", "yellow"];
export const bggId = 8203;
export const lesson = { title: tr("How to play"), fits: () => true };

const framed = (...drawing) => svg("svg", { viewBox: "-30 -31 60 60", "aria-hidden": true }, drawing);
export const callPictures = (colour) => [framed(penguin(colour)), framed(tile(1))];

export function choicePicture(id, reason) {
  const fish = reason === "tile-value" && Number(id.split("-")[1]);
  return fish && html("span.fish-answer", {}, framed(tile(fish)), trn("{n} fish", "{n} fish", fish));
}

export function note({ won, retired, carried }, colour) {
  const out = retired.includes(colour) && retired.length < Object.keys(won).length;
  const n = won[colour]?.length ?? 0;
  const tiles = carried ? trn("{n} more tile", "{n} more tiles", n) : trnc("ice", "{n} tile", "{n} tiles", n);
  return out ? tr("{tiles}, out", { tiles }) : tiles;
}

export function mount(root, host) {
  useStyles(new URL("board.css", import.meta.url));
  const ice = svg("svg.fish-board");
  const inWords = html("ul.unseen", { "aria-label": tr("The board, row by row") });
  root.append(ice, inWords);
  let view;
  let selected = null;

  function select(cell) {
    selected = cell;
    draw();
  }

  function draw(before) {
    const { board, mode } = view;
    const layout = layOut(board, view.rotation);
    const story = readMarks(view, layout);
    const marked = new Set(story.marks.map(({ cell }) => cell));
    const taps = tapsFor(view, host, selected, select);
    const taken = new Map(board.cells.filter((cell) => cell.taken).map(({ name, fish }) => [name, fish]));
    const standing = board.cells
      .filter((cell) => cell.penguin)
      .sort((a, b) => layout.at(a.name)[1] - layout.at(b.name)[1]);

    function figure({ name, penguin: colour }) {
      const state = name === selected ? "lifted" : name === story.astray?.from || mode === "fix" ? "ghost" : null;
      const attributes = { class: state, "data-penguin": name, "data-marked": marked.has(name) };
      return svg("g", { ...attributes, transform: layout.moveTo(name) }, penguin(colour));
    }

    ice.classList.toggle("spotlit", story.objecting && marked.size > 0);
    ice.setAttribute("viewBox", layout.viewBox);
    ice.setAttribute("role", taps?.prompt ? "group" : "img");
    ice.setAttribute(
      "aria-label",
      trn("The board, with {n} tile", "The board, with {n} tiles", board.cells.length - taken.size),
    );
    fill(
      ice,
      svg(
        "g",
        { "aria-hidden": true },
        board.cells.map((cell) => floe(cell, layout, mode === "fix", marked.has(cell.name))),
        mode !== "fix" && claims(board, layout),
        !selected && reachMarks(view, layout),
        marksBelow(story, layout, taken),
        [...(taps?.targets ?? [])].map((name) => reachable(name, layout)),
        standing.map(figure),
        marksAbove(story, layout),
      ),
      taps && board.cells.map((cell) => target(cell, layout, taps, describe(cell, host), cell.name === selected)),
    );
    for (const { dataset } of ice.querySelectorAll("[data-reach]"))
      ice.querySelector(`[data-tile="${dataset.reach}"]`)?.setAttribute("data-in-reach", "");
    fill(inWords, rowsInWords(board, host));
    const prompt = taps?.prompt && html("p.fish-prompt", {}, taps.prompt);
    fill(view.controls, prompt, copyButton(view, host), casualNote(view, host));
    if (before) slide(ice, before.board, board, layout);
  }

  return {
    update(next) {
      const before = view;
      const keyboard = root.contains(document.activeElement);
      view = next;
      if (before?.mode !== next.mode || String(before.board.moves) !== String(next.board.moves)) selected = null;
      draw(before);
      if (keyboard && !root.contains(document.activeElement))
        ice.querySelector("[tabindex]")?.focus({ preventScroll: true });
    },
  };
}

/** While fish are being fixed, tiles that were taken show too: their count is in somebody's score. */
function floe({ name, fish, taken, penguin: colour }, layout, fixingFish, marked) {
  const piece = tile(fish, layout.rotation, colour && !fixingFish);
  const water = svg("path.water", { d: hexagon(RADIUS - 6, layout.rotation) });
  return svg(
    "g",
    { transform: layout.moveTo(name), "data-tile": name, "data-fish": taken ? null : fish, "data-marked": marked },
    taken ? [water, fixingFish && svg("g.ghost", {}, piece)] : piece,
  );
}

function claims({ won, retired }, layout) {
  if (retired.length < Object.keys(won).length) return null;
  return Object.entries(won).map(([colour, pile]) =>
    pile.map((name) => svg("g", { transform: layout.moveTo(name) }, claim(colour, layout.rotation))),
  );
}

const reachable = (name, layout) =>
  svg("path.reachable", { d: hexagon(RADIUS - 3, layout.rotation), transform: layout.moveTo(name) });

/** Any cell takes a tap, but the keyboard stops only where there is something to do. */
function target(cell, layout, { offered, prompt, tap }, label, selected) {
  const button = {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "aria-pressed": selected || null,
    onkeydown: onKeys(() => tap(cell)),
  };
  return svg(
    prompt ? "g.target" : "g.opener",
    {
      transform: layout.moveTo(cell.name),
      "data-key": cell.name,
      onclick: () => tap(cell),
      ...(offered.has(cell.name) ? button : { "aria-hidden": true }),
    },
    svg("path", { d: hexagon(RADIUS - 2, layout.rotation) }),
  );
}

function describe({ name, fish, taken, penguin: colour }, host) {
  if (taken) return trn("{cell}, taken, {n} fish", "{cell}, taken, {n} fish", fish, { cell: name });
  if (!colour) return `${name}, ${trn("{n} fish", "{n} fish", fish)}`;
  return trn("{cell}, {player}'s penguin on {n} fish", "{cell}, {player}'s penguin on {n} fish", fish, {
    cell: name,
    player: host.name(colour),
  });
}

function rowsInWords({ rows, cells }, host) {
  const words = rows.map((_, y) =>
    cells.filter((cell) => cell.y === y && !cell.taken).map((cell) => describe(cell, host)),
  );
  return words.filter((row) => row.length).map((row) => html("li", {}, row.join("; ")));
}

/** Lets a penguin that has just arrived glide from where it stood, or drop in from above. */
function slide(ice, before, after, layout) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || String(before.rows) !== String(after.rows)) return;
  const changed = (one, other) =>
    one.cells.filter((cell, index) => cell.penguin && cell.penguin !== other.cells[index].penguin);
  const left = changed(before, after);
  for (const { name, penguin: colour } of changed(after, before)) {
    const start = left.find((cell) => cell.penguin === colour);
    const [dx, dy] = start ? [0, 1].map((axis) => layout.at(start.name)[axis] - layout.at(name)[axis]) : [0, -RADIUS];
    const frames = { transform: [`translate(${dx}px, ${dy}px)`, "none"] };
    ice
      .querySelector(`[data-penguin="${name}"] > g`)
      .animate(frames, { duration: start ? 450 : 200, easing: "ease-out" });
  }
}
