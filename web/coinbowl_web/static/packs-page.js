// @ts-check
// The item that has been picked up. A pile is picked up whole, and its number can then be lowered.

import { all, whenShown } from "./dom.js";

let counted = "";

function showHeld() {
  const packs = document.getElementById("packs");
  const count = packs?.querySelector("input[name=count]");
  if (!packs || !(count instanceof HTMLInputElement)) return;
  const held = packs.querySelector("[name=item]:checked");
  const [name] = held?.parentNode ? all("[data-pile]", held.parentNode) : [];
  const pile = Number(name?.dataset.pile ?? 0);
  packs.classList.toggle("holding", pile > 0);
  packs.classList.toggle("a-pile", pile > 1);
  for (const pack of all(".pack")) pack.classList.toggle("holder", pack.contains(held));
  for (const slot of all("[data-picks]")) slot.setAttribute("aria-pressed", `${slot.dataset.picks === held?.id}`);
  document.getElementById("held-name")?.replaceChildren(`${name?.textContent}: how many, 1 to ${pile}?`);
  if (counted !== `${held?.id} ${pile}`) count.value = `${pile || ""}`;
  counted = `${held?.id} ${pile}`;
  count.max = `${Math.max(pile, 1)}`;
  const dropped = pile > 1 ? `${count.value || pile} of ${name?.textContent}` : name?.textContent;
  for (const drop of all("#held [data-confirm]"))
    drop.dataset.confirm = `Drop ${dropped}? What is dropped is left behind.`;
}

whenShown(showHeld);
document.addEventListener("input", showHeld);
document.addEventListener("reset", () => setTimeout(showHeld)); // the event comes before the reset itself
