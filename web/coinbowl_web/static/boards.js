// The drawn things that need a hand from the phone: a map that follows the hunter, and the item picked up.

let centred;

function centreMap() {
  const map = document.getElementById("map");
  const view = `${map?.dataset.centre} ${map?.clientHeight} ${map?.scrollWidth}`;
  if (!map || view === centred) return;
  const [x, y] = map.dataset.centre.split(" ").map(Number);
  map.scrollTo({ left: x - map.clientWidth / 2, top: y - map.clientHeight / 2, behavior: centred ? "auto" : "instant" });
  centred = view;
}

function markPicked() {
  for (const slot of document.querySelectorAll("[data-picks]")) {
    slot.setAttribute("aria-pressed", document.getElementById(slot.dataset.picks).checked);
  }
}

export function pickUp(slot) {
  document.getElementById(slot.dataset.picks)?.click();
}

export function dress() {
  centreMap();
  markPicked();
}

document.addEventListener("change", dress);
document.addEventListener("reset", () => setTimeout(markPicked)); // the event comes before the reset itself
