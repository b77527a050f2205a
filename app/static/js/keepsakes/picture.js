// Turns a link to the final picture's SVG into a download of a PNG, which is what a troop's page takes.
import { say } from "../notice.js";

const SCALE = 1.5;
// Safari reads the typefaces inside an SVG only after it has drawn it once.
const TYPEFACES_MS = 300;
const KEPT_MS = 60_000;

/** @param {string} address @returns {Promise<HTMLImageElement>} */
async function imageFrom(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(String(response.status));
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(await response.text())}`;
  await image.decode();
  return image;
}

/** @param {HTMLImageElement} image @returns {Promise<Blob>} */
async function pngOf(image) {
  const canvas = document.createElement("canvas");
  canvas.width = image.width * SCALE;
  canvas.height = image.height * SCALE;
  const draw = () => canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  draw();
  await new Promise((resolve) => setTimeout(resolve, TYPEFACES_MS));
  draw();
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error()))));
}

/** @param {Blob} file @param {string} name */
function save(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

let isDrawing = false;

document.addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[data-picture]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (isDrawing) return;
  isDrawing = true;
  link.setAttribute("aria-busy", "true");
  try {
    save(await pngOf(await imageFrom(link.href)), link.dataset.picture ?? "");
  } catch {
    say(link.dataset.failed);
  } finally {
    isDrawing = false;
    link.removeAttribute("aria-busy");
  }
});
