// The page on which players add tiles and sets of their own.

import { fill, html, useStyles } from "/static/page/dom.js";
import { tr } from "/static/page/words.js";
import { editTile } from "./editor.js";
import { tileWords } from "./notation.js";
import { exportButton, importButton } from "./sharing.js";
import { tilePicture } from "./tiles.js";

const SUGGESTED = ["own", "fish-huts", "fishermen", "river", "base", "fluvium"];

export function mount(root, host) {
  useStyles(new URL("board.css", import.meta.url));
  const set = html("input", { value: "own", list: "carc-sets", maxlength: 40, autocapitalize: "none" });
  const copies = html("input", { type: "number", value: 1, min: 1, max: 200 });
  const owned = html("div.stack", {});

  async function refresh() {
    const answer = await host.ask({ ask: "sets" });
    if (!answer) return;
    const sections = answer.own.flatMap(({ name, title, tiles }) => [
      html("h3", {}, title),
      ...tiles.map((each) => row(name, each)),
      exportButton(host, name, title),
    ]);
    fill(owned, ...(sections.length ? sections : [html("p.soft", {}, tr("You have added no tiles yet."))]));
  }

  function row(name, { tile, copies: count }) {
    const remove = async () =>
      (await host.confirm(
        tr("Remove this tile?"),
        tr("{count} × {tile} will leave the box.", { count, tile: tileWords(tile) }),
        tr("Remove it"),
      )) &&
      (await host.teach({ remove: { set: name, tile } })) &&
      refresh();
    const button = html(
      "button.quiet",
      { "aria-label": tr("Remove {tile}", { tile: tileWords(tile) }), onclick: remove },
      tr("Remove"),
    );
    return html("div.carc-owned", {}, tilePicture(tile), html("span", {}, `${count} × ${tile}`), button);
  }

  async function add() {
    const tile = await editTile(host, tr("Describe the tile"), "grass");
    if (tile && (await host.teach({ add: { set: set.value, tile, copies: Number(copies.value) } }))) await refresh();
  }

  fill(
    root,
    html(
      "div.stack",
      {},
      html("p", {}, tr("Any tile can be laid at any time. Those that you add here are also offered and counted.")),
      html("div.carc-pair", {}, html("label.field", {}, tr("Set"), set), html("label.field", {}, tr("Copies"), copies)),
      html("datalist", { id: "carc-sets" }, ...SUGGESTED.map((value) => html("option", { value }))),
      html(
        "p.soft",
        {},
        tr(
          "The set “own” is in every game, and “fish-huts”, “fishermen” and “river” join those expansions. Any other name makes a set to choose in the rules.",
        ),
      ),
      html("p.soft", {}, tr("We list ten of the twelve Fish Huts. A sheet that you teach takes their place.")),
      html("button.primary", { onclick: add }, tr("Add a tile…")),
      html(
        "div.row.even",
        {},
        html("button", { onclick: () => host.openPage("teach") }, tr("Teach a whole set…")),
        importButton(host, refresh),
      ),
    ),
    owned,
  );
  refresh();
  return {};
}
