// Asks where in a photo a tile was missed.

import { html, svg } from "/static/page/dom.js";
import { tr } from "/static/page/words.js";

/**
 * The pixel that was tapped, or nothing if the dialog was closed.
 * @param {{dialog: (title: string, content: (close: (at: number[]) => void) => Element) => Promise<any>}} host
 * @param {{url: string, size: number[]}} photo
 * @param {{corners: number[][]}[]} found
 * @returns {Promise<number[] | null>}
 */
export function missedTile(host, { url, size: [width, height] }, found) {
  return host.dialog(tr("Tap the middle of the tile"), (close) => {
    /** @type {any} */
    const picture = svg(
      "svg.carc-missed",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": tr("The photo, with what was read in it") },
      svg("image", { href: url, width, height }),
      found.map(({ corners }) => svg("polygon", { points: corners.join(" "), fill: "#0009" })),
    );
    Object.assign(picture.style, { width: "100%", maxHeight: "70dvh", cursor: "crosshair" });
    picture.addEventListener("click", (/** @type {MouseEvent} */ { target, clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
      if (target instanceof SVGImageElement) close([Math.round(x), Math.round(y)]);
    });
    return html("div", {}, picture);
  });
}
