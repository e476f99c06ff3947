// Photos from the phone's camera or its gallery.
import { html } from "./dom.js";

const LONGEST_SIDE = 2600;

/** `onphoto` gets `{file, url, size}`: an upright photo, small enough to send quickly. `capture` opens the camera. */
export function photoButton(tag, words, onphoto, capture = null) {
  const input = html("input", { type: "file", accept: "image/*", capture, hidden: true, "aria-label": words });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) await onphoto(await upright(file));
    input.value = "";
  });
  return [html(tag, { onclick: () => input.click() }, words), input];
}

/** What this browser cannot open is sent as it is: the server reads it, or says what kind of file it is. */
async function upright(file) {
  try {
    const bitmap = await createImageBitmap(file);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
    const canvas = html("canvas", {
      width: Math.round(bitmap.width * scale),
      height: Math.round(bitmap.height * scale),
    });
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
    return { file: new File([blob], "table.jpg"), url: URL.createObjectURL(blob), size: [canvas.width, canvas.height] };
  } catch {
    return { file, url: null, size: null };
  }
}
