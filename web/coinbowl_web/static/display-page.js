// @ts-check
// Nobody can scroll a television, so the Display's type is as large as lets all of it be on the screen.

import { all, whenShown } from "./dom.js";

const FITS = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4]; // of everything
const GROWTHS = [1.6, 1.3, 1]; // of a system's panel, into the room that is left

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @type {(property: string, sizes: number[]) => void} */
function largest(property, sizes) {
  for (const size of sizes) {
    document.documentElement.style.setProperty(property, `${size}`);
    if (!all("#live, [data-fits]").some(overflows)) return;
  }
}

function fit() {
  largest("--grow", [1]);
  largest("--fit", FITS);
  largest("--grow", GROWTHS);
}

whenShown(fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
