// Choosing Fish Huts for a camera game offers to teach them.
import { prefer, preference } from "/static/page/preferences.js";
import { tr } from "/static/page/words.js";

/**
 * Asks once on each phone, and not at a table that knows a hut.
 * @param {{expansions?: string[]}} rules
 * @param {import("/static/panel-host.js").Host} host
 */
export async function offerToTeachHuts({ expansions }, host) {
  if (!expansions?.includes("fish-huts") || preference("hutsOffered")) return;
  /** @type {{taught: string[]} | null} */
  const known = await host.teach({ lesson: "list" });
  if (!known || known.taught.some((tile) => tile.split(" ").includes("hut"))) return;
  prefer("hutsOffered", true);
  const why = tr("Every print of Fish Huts looks different. Show the camera your sheet once, and it need not ask in the game.");
  if (await host.confirm(tr("Teach the huts now?"), why, tr("Teach them"))) host.openPage("teach");
}
