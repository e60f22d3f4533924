// Chat apps take no SVG, so the recap is painted again as a PNG, in this device's own fonts.

import { showResult } from "./taps.js";

async function paint() {
  const picture = document.getElementById("recap-picture");
  if (!picture || picture.src.startsWith("data:")) return;
  const drawing = Object.assign(new Image(), { src: picture.src });
  await drawing.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 1.5 * drawing.width, height: 1.5 * drawing.height });
  canvas.getContext("2d").drawImage(drawing, 0, 0, canvas.width, canvas.height);
  picture.src = document.getElementById("recap-save").href = canvas.toDataURL("image/png");
}

document.addEventListener("shown", paint);
document.addEventListener("click", ({ target }) => {
  if (target.id !== "recap-copy") return;
  const lines = document.getElementById("recap-lines");
  lines.select();
  lines.setSelectionRange(0, lines.value.length);
  // The clipboard's own interface needs HTTPS.
  showResult(document.execCommand("copy") ? "Copied." : "They are selected: copy them.", target.getBoundingClientRect());
});
paint();
