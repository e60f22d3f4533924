// The drawn things that need a hand from the phone: a map that follows the hunter, the item picked up,
// and the card that a tap has brought.

const ANSWERED_WITHIN = 3_000; // ms

const all = (selector) => document.querySelectorAll(selector);
let centred;
let counted;
let revealed = [];
let tappedAt = -Infinity;

function centreMap() {
  const map = document.getElementById("map");
  map?.classList.toggle("whole", document.getElementById("whole-map")?.checked === true);
  const view = `${map?.dataset.centre} ${map?.clientHeight} ${map?.scrollWidth}`;
  if (!map || view === centred) return;
  const [x, y] = map.dataset.centre.split(" ").map(Number);
  map.scrollTo({ left: x - map.clientWidth / 2, top: y - map.clientHeight / 2, behavior: centred ? "auto" : "instant" });
  centred = view;
}

function markPicked() {
  for (const chip of all(".chips input")) chip.parentNode.classList.toggle("chosen", chip.checked);
  for (const slot of all("[data-picks]")) slot.setAttribute("aria-pressed", document.getElementById(slot.dataset.picks).checked);
}

// A pile is picked up whole, and its number can then be lowered.
function showHeld() {
  const packs = document.getElementById("packs");
  if (!packs?.elements?.count) return;
  const held = packs.querySelector("[name=item]:checked");
  const name = held?.parentNode.querySelector("[data-pile]");
  const pile = Number(name?.dataset.pile ?? 0);
  packs.classList.toggle("holding", pile > 0);
  packs.classList.toggle("a-pile", pile > 1);
  for (const pack of all(".pack")) pack.classList.toggle("holder", pack.contains(held));
  document.getElementById("held-name").textContent = `${name?.textContent}: how many, 1 to ${pile}?`;
  if (counted !== `${held?.id} ${pile}`) packs.elements.count.value = pile || "";
  counted = `${held?.id} ${pile}`;
  packs.elements.count.max = Math.max(pile, 1);
  const dropped = pile > 1 ? `${packs.elements.count.value || pile} of ${name?.textContent}` : name?.textContent;
  const drop = document.querySelector("#held [data-confirm]");
  drop?.setAttribute("data-confirm", `Drop ${dropped}? What is dropped is left behind.`);
}

// A card that opens the next stage of play may appear far above the button that brought it.
function reveal() {
  const cards = [...all("[data-reveal]")];
  const fresh = cards.find((card) => !revealed.includes(card.dataset.reveal));
  revealed = cards.map((card) => card.dataset.reveal);
  if (fresh && Date.now() - tappedAt < ANSWERED_WITHIN && fresh.getBoundingClientRect().top < 0) fresh.scrollIntoView();
}

export function pickUp(slot) {
  document.getElementById(slot.dataset.picks)?.click();
}

export function dress() {
  centreMap();
  markPicked();
  showHeld();
  reveal();
}

document.addEventListener("click", () => setTimeout(() => (tappedAt = Date.now()))); // once any confirmation has closed
document.addEventListener("change", dress);
document.addEventListener("input", showHeld);
document.addEventListener("reset", () => setTimeout(dress)); // the event comes before the reset itself
