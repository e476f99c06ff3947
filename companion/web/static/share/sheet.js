// The Share sheet. The picture is made on this phone, and nothing leaves it until somebody taps.
import { html } from "../page/dom.js";
import { boardModule } from "../page/modules.js";
import { dialog, toast } from "../page/sheets.js";
import { tr } from "../page/words.js";
import { playLink } from "./bgstats.js";
import { paintResult } from "./picture.js";

/** @param {import("./picture.js").Result} result */
export async function share(result) {
  const picture = await paintResult(result).catch(() => null);
  if (!picture) return toast(tr("This browser could not make the picture."), "bad");
  const name = `${result.game}-${result.started?.slice(0, 10) ?? "result"}.png`;
  const [files, href] = [[new File([picture], name, { type: picture.type })], URL.createObjectURL(picture)];
  // Browsers have a share sheet only over HTTPS and on the table's own computer. Closing it counts as a failure.
  const send = () => navigator.share({ files }).catch(() => {});
  const link = playLink(result, boardModule(result.game)?.bggId);
  const style = { maxWidth: "100%", maxHeight: "50dvh", margin: "auto" };
  await dialog(tr("Share"), () => [
    html("img", { src: href, alt: tr("The final board and the score sheet"), style }),
    navigator.canShare?.({ files }) && html("button.primary", { onclick: send }, tr("Send the picture")),
    html("a.button", { href, download: name }, tr("Save the picture")),
    html("a.button", { href: link, target: "_blank", rel: "noreferrer" }, tr("Log the play in BG Stats")),
  ]);
  URL.revokeObjectURL(href);
}
