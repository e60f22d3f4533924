// @ts-check
// Nobody can scroll a television, so the Display's type shrinks until all of it is on the screen.

import { all, whenShown } from "./dom.js";

const SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function fit() {
  for (const size of SIZES) {
    document.documentElement.style.setProperty("--fit", `${size}`);
    if (!all("#live, [data-fits]").some(overflows)) return;
  }
}

whenShown(fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
