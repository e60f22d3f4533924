// @ts-check
// Chat apps take no SVG, so the recap is painted again as a PNG.

import { targetOf, whenShown } from "./dom.js";
import { postRecap } from "./recap-chat.js";
import { say } from "./taps.js";

const SHARPER = 1.5;
const EMBEDDED = 150; // ms

async function paint() {
  const picture = document.getElementById("recap-picture");
  if (!(picture instanceof HTMLImageElement) || picture.src.startsWith("data:")) return;
  const drawing = Object.assign(new Image(), { src: picture.src });
  await drawing.decode();
  const [width, height] = [SHARPER * drawing.width, SHARPER * drawing.height];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const draw = () => canvas.getContext("2d")?.drawImage(drawing, 0, 0, width, height);
  draw(); // Safari starts to load what is embedded in a drawing only once it has been drawn
  await new Promise((loaded) => setTimeout(loaded, EMBEDDED));
  draw();
  picture.src = canvas.toDataURL("image/png");
  document.getElementById("recap-save")?.setAttribute("href", picture.src);
}

whenShown(paint);
document.addEventListener("click", (event) => {
  const lines = document.getElementById("recap-lines");
  if (targetOf(event).id !== "recap-copy" || !(lines instanceof HTMLTextAreaElement)) return;
  lines.select();
  lines.setSelectionRange(0, lines.value.length);
  // The clipboard's own interface needs HTTPS.
  say(document.execCommand("copy") ? "Copied." : "They are selected: copy them.");
});
document.addEventListener("click", (event) => {
  if (targetOf(event).id === "recap-post") postRecap(/** @type {HTMLButtonElement} */ (event.target), paint);
});
