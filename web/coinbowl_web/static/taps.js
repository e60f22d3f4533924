// A tap does what was meant, once, and shows what came of it where the finger is.

// In milliseconds.
const SLIP = 220; // a control that is meant to be tapped again and again waits only this long
const DOUBLE_TAP = 600;
const REACTION = 600; // a finger that was already on its way lands within this
const SAME_SPOT = 12; // pixels

let last = { at: -Infinity };

// Judged by place as well as by element, because the first tap may put another button under the finger.
export function isDoubleTap(element, event) {
  const tap = { at: performance.now(), x: event?.clientX, y: event?.clientY, element };
  const near = event?.detail > 0 && !element.matches(".spot") && Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT;
  const patience = element.matches(".repeats, .spot, .slot") ? SLIP : DOUBLE_TAP;
  const again = tap.at - last.at < patience && (near || element === last.element);
  if (!again) last = tap;
  return again;
}

const shiftedAt = new WeakMap();
const rows = () => new Map([...document.querySelectorAll("[data-row], .entry")].map((row) => [row, row.getBoundingClientRect()]));

// Notes each row that someone else's step has moved, or has put where another row was.
export function noteShifts(update) {
  const before = rows();
  update();
  if (performance.now() - last.at < 1_000) return; // this phone's own doing, and expected
  for (const [row, box] of rows()) {
    const moved = before.has(row) && Math.abs(before.get(row).top - box.top) > SAME_SPOT;
    const usurps = !before.has(row) && [...before.values()].some((old) => old.top < box.bottom && box.top < old.bottom);
    if (moved || usurps) shiftedAt.set(row, performance.now());
  }
}

export const hasShifted = (element) => performance.now() - shiftedAt.get(element.closest("[data-row], .entry")) < REACTION;

// Taps go through a bubble, and it is gone at the next touch or scroll.
let timer;
function bubble(id, text, place, seconds) {
  hideBubbles();
  const box = Object.assign(document.getElementById(id), { textContent: text, hidden: !text });
  const above = place ? place.top - box.offsetHeight - 8 : 8;
  box.style.top = `${Math.max(8, Math.min(above < 8 && place ? place.bottom + 8 : above, innerHeight - box.offsetHeight - 8))}px`;
  timer = setTimeout(hideBubbles, 1_000 * seconds);
}

function hideBubbles() {
  clearTimeout(timer);
  for (const id of ["toast", "result"]) document.getElementById(id).hidden = true;
}

export const toast = (text, place) => bubble("toast", text, place, 6);
export const showResult = (text, place) => bubble("result", text, place, Math.min(6, 2 + text.length / 30));
for (const event of ["pointerdown", "wheel"]) document.addEventListener(event, hideBubbles, { passive: true });
