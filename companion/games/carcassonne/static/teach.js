// Teaches the camera a tile that it asked about, or a whole set from one photo of it laid out.

import { fill, html, svg, useStyles } from "/static/page/dom.js";
import { prefer } from "/static/page/preferences.js";
import { tr, trn } from "/static/page/words.js";
import { stockButton } from "./details.js";
import { tileEditor } from "./editor.js";
import { missedTile } from "./missed.js";
import { tileWords } from "./notation.js";
import { fileButton } from "./sharing.js";
import { closeUp, createSnapshot, photoButtons } from "./snapshot.js";
import { tilePicture } from "./tiles.js";

export function mount(root, host, given) {
  useStyles(new URL("board.css", import.meta.url));
  useStyles(new URL("snapshot.css", import.meta.url));
  return given?.corners ? mountAsked(root, host, given) : mountSet(root, host);
}

/** The tile on the table that the referee could not name. Once it is taught, the game goes on by itself. */
function mountAsked(root, host, given) {
  let photo = null;
  const teach = async ({ tile, hut }) => {
    if (!(await host.teach({ lesson: "learn", tiles: [{ tile, hut, corners: given.corners }] }))) return;
    host.toast(tr("I know that tile now."));
    host.closePage();
  };
  const show = () =>
    fill(
      root,
      html("p", {}, tr("This is what I see, the way up that the camera has it. Tap a side to change it.")),
      lessonForm(host, photo, given, tr("Teach this tile"), teach),
    );
  host.teach({ lesson: "show", tiles: [given] }).then((answer) => {
    photo = answer && { url: answer.picture, size: answer.size, corners: answer.corners };
    show();
  });
  return {};
}

function mountSet(root, host) {
  const snapshot = createSnapshot();
  const news = html(
    "p",
    { role: "status" },
    tr(
      "Choose the picture or PDF that you printed, or lay the tiles out face up and photograph them from above. I will say what I see, and you mend it.",
    ),
  );
  const [proposal, known] = [html("div.stack"), html("div.stack")];
  let [photo, tiles] = [null, []];

  const propose = (file) => host.teach({ lesson: "propose" }, file);

  const set = html("input", { maxlength: 40, autocapitalize: "none", placeholder: tr("none: only teach the camera") });
  let typed = false;
  set.addEventListener("input", () => (typed = true));

  async function proposeFromPdf(file) {
    news.textContent = tr("Reading the document…");
    const answer = await host.teach({ lesson: "propose", with_picture: true }, file);
    if (answer) adopt({ file, url: answer.picture, size: answer.size }, answer);
    else news.textContent = tr("That document was not read. Try a picture of the sheet.");
  }

  function adopt(taken, answer) {
    [photo, tiles] = [taken, answer.tiles];
    typed = false;
    showProposal();
  }

  function showProposal() {
    news.textContent = trn(
      "{n} tile. Tap each one that is wrong, and each that has a hut.",
      "{n} tiles. Tap each one that is wrong, and each that has a hut.",
      tiles.length,
    );
    const thing = (found) => ({
      ...found,
      key: `${found.at}`,
      look: found.doubtful ? "doubtful" : null,
      label: tileWords(found.tile) || tr("grass"),
      onpick: () => mend(found),
    });
    snapshot.update(photo, tiles.map(thing));
    if (!typed) set.value = tiles.some(({ tile }) => tile.includes("hut")) ? "fish-huts" : "my-set";
    fill(
      proposal,
      snapshot.element,
      photo.url && html("button", { onclick: addMissed }, tr("Add a tile that I missed")),
      html("label.field", {}, tr("Put them in the set"), set),
      html("button.primary", { onclick: learn }, trn("Teach {n} tile", "Teach {n} tiles", tiles.length)),
    );
  }

  async function addMissed() {
    const at = await missedTile(host, photo, tiles);
    const answer = at && (await host.teach({ lesson: "propose", at, tiles }, photo.file));
    if (!answer) return;
    tiles = [...tiles, ...answer.tiles];
    await mend(tiles.at(-1));
  }

  async function mend(found) {
    const leave = (close) =>
      tiles.length > 1 && html("button.quiet", { onclick: () => close("leave") }, tr("Leave this one out"));
    const lesson = await host.dialog(tr("What is on this tile?"), (close) => [
      lessonForm(host, photo, found, tr("Use this tile"), close),
      leave(close),
    ]);
    if (lesson === "leave") tiles = tiles.filter((each) => each !== found);
    else if (lesson) Object.assign(found, lesson, { doubtful: false });
    showProposal();
  }

  /** The same tiles in a second photo may be further copies, or the first ones again. */
  async function howTo(name) {
    const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const had = (await host.ask({ ask: "sets" }))?.own.find((each) => plain(each.name) === plain(name));
    if (!had) return "again";
    return host.dialog(tr("“{set}” has tiles already", { set: had.title }), (close) =>
      html(
        "div.stack",
        {},
        stock(had.tiles),
        html("button.primary", { onclick: () => close("add") }, tr("These are further tiles")),
        html("button", { onclick: () => close("again") }, tr("I am showing some of them again")),
        html("button", { onclick: () => close("replace") }, tr("These are the whole set")),
      ),
    );
  }

  async function learn({ currentTarget: button }) {
    Object.assign(button, { disabled: true, textContent: tr("Learning…") });
    const how = await howTo(set.value);
    const shown = tiles.map(({ tile, corners, hut }) => ({ tile, corners, hut }));
    const answer = how && (await host.teach({ lesson: "learn", set: set.value.trim(), how, tiles: shown }, photo.file));
    if (!answer) return showProposal();
    if (answer.knows_the_huts) prefer("offeredHuts", true);
    news.textContent = answer.set
      ? trn(
          "I have learnt {n} tile, and it is in the set “{set}”.",
          "I have learnt {n} tiles, and they are in the set “{set}”.",
          tiles.length,
          answer,
        )
      : trn("I have learnt {n} tile.", "I have learnt {n} tiles.", tiles.length);
    fill(proposal, answer.set && [stock(answer.tiles), whyNotInTheBox(host.status, answer.set)]);
    showKnown(answer);
    news.scrollIntoView({ block: "center" });
  }

  function showKnown(answer) {
    if (!answer) return;
    const row = (tile) => {
      const forget = async () =>
        (await host.confirm(
          tr("Forget this tile?"),
          tr("The camera will have to be taught it again."),
          tr("Forget it"),
        )) && showKnown(await host.teach({ lesson: "forget", tile }));
      return html(
        "div.carc-owned",
        {},
        tilePicture(tile),
        html("span", {}, tileWords(tile)),
        html(
          "button.quiet",
          { "aria-label": tr("Forget {tile}", { tile: tileWords(tile) }), onclick: forget },
          tr("Forget"),
        ),
      );
    };
    fill(
      known,
      answer.trouble && html("p.notice", {}, answer.trouble),
      answer.taught.length > 0 && html("h3", {}, tr("Tiles that you have taught")),
      answer.taught.map(row),
    );
  }

  fill(
    root,
    news,
    proposal,
    photoButtons(news, propose, adopt),
    fileButton(tr("Choose a PDF"), ".pdf,application/pdf", proposeFromPdf),
    known,
  );
  host.teach({ lesson: "list" }).then(showKnown);
  return { unmount: () => photo?.url && URL.revokeObjectURL(photo.url) };
}

const stock = (tiles) =>
  html(
    "div.carc-grid",
    {},
    tiles.map(({ tile, copies }) => stockButton(tile, copies, null)),
  );

function whyNotInTheBox(status, set) {
  const rules = { ...status.house_rules, ...status.header };
  const inForce = ["own", "base", rules.river_set, ...(rules.expansions ?? []), ...(rules.sets ?? [])];
  return (
    !inForce.includes(set) &&
    html("p.notice", {}, tr("This set is not in the box yet. Tick it in the rules, under New game."))
  );
}

/** The tile as photographed, to tap its hut on, and the editor. `ondone` gets `{tile, hut}`. */
function lessonForm(host, photo, found, words, ondone) {
  let { tile, hut = null } = found;
  const hint = html("p.soft", { role: "status" });
  const ring = svg("circle", { r: 16, fill: "none", stroke: "#ffe27a", "stroke-width": 3 });
  const picture = photo?.url ? closeUp(photo, photo.corners ?? found.corners, 0) : tilePicture(tile);
  const hasHut = () => tile.split(" ").includes("hut");
  const editor = tileEditor(tile, (next) => {
    tile = next;
    show();
  });

  function markHut({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    hut = [(clientX - left) / width, (clientY - top) / height].map((share) =>
      Math.max(-0.5, Math.min(0.5, share - 0.5)),
    );
    if (!hasHut()) editor.show((tile = `${tile} hut`));
    show();
  }

  function show() {
    const [cx, cy] = hut ? hut.map((offset) => 100 * offset + 50) : [0, 0];
    for (const [name, value] of Object.entries({ cx, cy, visibility: hut && hasHut() ? "visible" : "hidden" }))
      ring.setAttribute(name, value);
    hint.textContent =
      hut && hasHut()
        ? tr("The hut is marked. Tap again to move the ring.")
        : tr("If it has a fish hut, tap the hut in the picture.");
  }

  async function done() {
    const checked = await host.ask({ ask: "tile", tile });
    if (checked) ondone({ tile: checked.tile, hut: hasHut() ? hut : null });
  }

  picture.append(ring);
  picture.addEventListener("click", markHut);
  show();
  return html(
    "div.stack",
    {},
    html("div.carc-beside.carc-hut", {}, picture, hint),
    editor,
    html("button.primary.carc-done", { onclick: done }, words),
  );
}
