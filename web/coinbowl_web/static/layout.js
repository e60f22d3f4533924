// @ts-check
// What the styles cannot do for themselves in Safari 15, which has no parent selector.

import { all, part, targetOf, whenShown } from "./dom.js";

const ANSWERED_WITHIN = 3_000; // ms

/** @type {(string | undefined)[]} */
let revealed = [];
let tappedAt = -Infinity;

// A card that opens the next stage of play may appear far above the button that brought it.
function reveal() {
  const cards = all("[data-reveal]");
  const fresh = cards.find((card) => !revealed.includes(card.dataset.reveal));
  revealed = cards.map((card) => card.dataset.reveal);
  if (fresh && Date.now() - tappedAt < ANSWERED_WITHIN && fresh.getBoundingClientRect().top < 0) fresh.scrollIntoView();
}

function measure() {
  const { style } = document.documentElement;
  style.setProperty("--dock", `${part("dock").offsetHeight}px`);
  style.setProperty("--top", `${part("main").offsetTop}px`);
}

function arrange() {
  for (const box of all("#alerts, #actions")) box.hidden = !box.children.length;
  for (const chip of all(".chips label")) chip.classList.toggle("chosen", chip.querySelector(":checked") !== null);
  // A table that no phone can reach has no QR code to show.
  for (const code of /** @type {HTMLImageElement[]} */ (all("img[data-optional]"))) {
    code.closest("div")?.classList.toggle("no-code", code.complete && !code.naturalWidth);
  }
  part("dock").classList.toggle("mending", all(".die-fold[open]", part("dock")).length > 0);
  measure();
  reveal();
  if (document.getElementById("outline")) import("./outline.js").then((outline) => outline.draw());
}

// While a die is being mended, its pad is the only one.
/** @param {Event} event */
function foldOthers(event) {
  if (targetOf(event).matches(".die-fold[open]")) {
    for (const fold of all(".die-fold[open]")) fold.toggleAttribute("open", fold === event.target);
  }
  arrange();
}

whenShown(arrange);
document.addEventListener("toggle", foldOthers, true);
const sizes = new ResizeObserver(measure);
for (const id of ["top", "dock", "unmute"]) sizes.observe(part(id));
document.addEventListener("click", () => setTimeout(() => (tappedAt = Date.now()))); // after any confirmation
document.addEventListener("change", arrange);
document.addEventListener("error", arrange, true);
document.addEventListener("reset", () => setTimeout(arrange)); // the event comes before the reset itself
