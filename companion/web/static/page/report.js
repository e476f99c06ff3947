// Saves the last minutes as one file, after showing every picture in it.
import { post } from "./api.js";
import { about } from "./camera-offer.js";
import { html } from "./dom.js";
import { dialog } from "./sheets.js";
import { language, tr, trn } from "./words.js";

/** @param {import("./camera-offer.js").Status} status */
export const canReport = ({ camera, by_taps }) => Boolean(about().reports && camera.size && !by_taps);

export async function offerReport() {
  /** @type {{file: string, bytes: number, pictures: string[]} | null} */
  const report = await post("/api/report", {});
  if (!report) return;
  const pictures = report.pictures.map((src, index) =>
    html("img.camera", { src, alt: tr("Picture {number}", { number: index + 1 }), loading: "lazy" }),
  );
  const contents = trn(
    "It holds the game's turns, the program's versions and {n} picture, but no names.",
    "It holds the game's turns, the program's versions and {n} pictures, but no names.",
    pictures.length,
  );
  dialog(tr("Save what the referee saw"), () => [
    html("p", {}, contents, " ", tr("Look at what they show before you pass it on. Nothing is sent to anybody.")),
    html("div.report-pictures", { tabindex: 0, role: "group", "aria-label": tr("The pictures") }, pictures),
    html(
      "a.button.primary",
      { href: report.file, download: true },
      tr("Save the file ({size} MB)", {
        size: Math.max(0.1, report.bytes / 1e6).toLocaleString(language, { maximumFractionDigits: 1 }),
      }),
    ),
  ]);
}
