// @ts-check
// A tap does what was meant, once, and the page says what came of it.

import { all, part } from "./dom.js";

// In milliseconds.
const SLIP = 220; // a control that is meant to be tapped again and again waits only this long
const DOUBLE_TAP = 600;
const REACTION = 600; // a finger that was already on its way lands within this
const OWN_DOING = 1_000;
const TOAST = 6_000;
const SAME_SPOT = 12; // pixels
const ROWS = "[data-row], .entry";

let last = { at: -Infinity, x: 0, y: 0, element: /** @type {Element?} */ (null) };

/**
 * Judged by place as well as by element, because the first tap may put another button under the finger.
 * @param {Element} element
 * @param {MouseEvent} [event]
 */
export function isDoubleTap(element, event) {
  const tap = { at: performance.now(), x: event?.clientX ?? 0, y: event?.clientY ?? 0, element };
  const near = event?.detail && !element.matches(".spot") && Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT;
  const patience = element.matches(".repeats, .spot, .slot") ? SLIP : DOUBLE_TAP;
  const again = tap.at - last.at < patience && (near || element === last.element);
  if (!again) last = tap;
  return again;
}

const shiftedAt = new WeakMap();
const rows = () => new Map(all(ROWS).map((row) => [row, row.getBoundingClientRect()]));

/**
 * Notes each row that someone else's step has moved, or has put where another row was.
 * @param {() => void} update
 */
export function noteShifts(update) {
  const before = rows();
  update();
  if (performance.now() - last.at < OWN_DOING) return;
  for (const [row, box] of rows()) {
    const was = before.get(row);
    const shifted = was
      ? Math.abs(was.top - box.top) > SAME_SPOT
      : [...before.values()].some((old) => old.top < box.bottom && box.top < old.bottom);
    if (shifted) shiftedAt.set(row, performance.now());
  }
}

/** @param {Element} element */
export const hasShifted = (element) => performance.now() - shiftedAt.get(element.closest(ROWS) ?? element) < REACTION;

/** @param {string} text */
const line = (text) => Object.assign(document.createElement("span"), { textContent: text });

/**
 * For a screen reader. The node is new, so that the same sentence twice is spoken twice.
 * @param {string} text
 */
export const announce = (text) => part("announcer").replaceChildren(line(text));

/**
 * Says something where the table's last sentence stands.
 * @param {string} text
 */
export function say(text) {
  announce(text);
  document.getElementById("ticker")?.replaceChildren(line(text));
}

let timer = 0;

/**
 * Says why a tap did nothing, beside the finger. Taps go through it, and the next one puts it away.
 * @param {string} text
 * @param {DOMRect} [place]
 * @param {"fault" | "advice"} [tone]
 */
export function toast(text, place, tone = "fault") {
  const box = Object.assign(part("toast"), { textContent: text, hidden: !text, className: `alert ${tone}` });
  const above = place ? place.top - box.offsetHeight - 8 : 8;
  const top = place && above < 8 ? place.bottom + 8 : above;
  box.style.top = `${Math.max(8, Math.min(top, innerHeight - box.offsetHeight - 8))}px`;
  clearTimeout(timer);
  timer = setTimeout(hideToast, TOAST);
}

function hideToast() {
  part("toast").hidden = true;
}

for (const event of ["pointerdown", "wheel"]) document.addEventListener(event, hideToast, { passive: true });
