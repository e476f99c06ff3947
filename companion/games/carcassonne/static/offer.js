// Offers to teach the huts, once on each phone, when a camera is to follow a game with them.

import { html } from "/static/page/dom.js";
import { prefer, preference } from "/static/page/preferences.js";
import { tr } from "/static/page/words.js";

/** @type {Promise<{knows_the_huts: boolean} | null> | undefined} */
let taught;

/**
 * The notice stays hidden until the table has said that it does not know the huts.
 * @param {{status: any, trusted: boolean, teach: (lesson: object) => Promise<any>, openPage: (name: string) => void}} host
 * @param {{fish_huts: boolean}} setup
 */
export function hutOffer(host, setup) {
  if (!setup.fish_huts || !host.trusted || host.status.camera.state === "none" || preference("offeredHuts")) return null;
  const answered = (/** @type {boolean} */ wanted) => () => {
    prefer("offeredHuts", true);
    notice.remove();
    if (wanted) host.openPage("teach");
  };
  const notice = html(
    "div.notice.stack",
    { hidden: true },
    html("p", {}, tr("Show me your sheet of huts, and I will know them on the table.")),
    html(
      "div.row.even",
      {},
      html("button.primary", { "data-key": "teach-huts", onclick: answered(true) }, tr("Teach the huts")),
      html("button", { "data-key": "no-huts", onclick: answered(false) }, tr("Not now")),
    ),
  );
  taught ??= host.teach({ lesson: "list" });
  taught.then((answer) => (notice.hidden = answer?.knows_the_huts ?? true));
  return notice;
}
