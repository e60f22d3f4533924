// @ts-check
// A keyboard is a panel. The sheet in keyboard.html lists these.
//
// A letter may also be the start of a word that missed its field. No button has a vowel, so each key waits a
// moment, and is dropped if a key that is no button follows it.

import { recall } from "./phone.js";
import { about, send } from "./send.js";
import { toast } from "./taps.js";

// In milliseconds.
const PAUSE = 350; // a key acts once nothing has followed it for this long
const PAUSE_AFTER_CAPITAL = 900; // names begin with one, and it takes a hand longer
const TYPING_LASTS = 2_500;

/** @typedef {Record<string, string | undefined>} Buttons */

/** @type {Buttons} */
const LETTERS = { s: "shoot", h: "heads", t: "tails", r: "recover", g: "hunt", n: "next", z: "undo" };
/** @type {Buttons} */
const OTHERS = {
  0: "shoot",
  ArrowLeft: "heads",
  "+": "heads",
  ArrowRight: "tails",
  "-": "tails",
  b: "recover", // a clicker's Blank is this or a full stop
  ".": "recover",
  "*": "recover",
  "/": "hunt",
};
/** @type {Buttons} */
const CLICKER = { PageDown: "shoot", PageUp: "undo" }; // elsewhere these scroll
const CLICKER_PAGES = ["play", "display", "overlay", "send"];
const AWAITS_A_NUMBER = "#questions :is(.die.wanted, form)"; // a digit is then meant as the answer

/** @typedef {{ button: string, held: boolean }} Press */

/** @type {Press[]} */
let waiting = [];
let timer = 0;
let typedAt = -Infinity;
/** @type {Element?} */
let typedOn = null;
let lastKey = "";
let inTurn = Promise.resolve(); // so that a quick Heads never overtakes its Shoot

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || recall("keys", "on") === "off") return;
    if (!(event.target instanceof Element) || event.target.closest("input, select, textarea, .map, .corner")) return;
    if (wouldTap(event)) event.preventDefault();
    const press = pressOf(event);
    if (wouldTap(event) || isTyping(event, event.target, press)) return dropAsTyping(event.target);
    if (event.key === "?") return location.assign("/keyboard");
    if (!press || about().role === "guest") return;
    event.preventDefault();
    if (event.repeat) return;
    waiting.push(press);
    lastKey = event.key;
    clearTimeout(timer);
    timer = setTimeout(sendWaiting, isNeverTyped(event) ? 0 : press.held ? PAUSE_AFTER_CAPITAL : PAUSE);
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {Press | null}
 */
function pressOf({ key, code, shiftKey }) {
  const letter = LETTERS[key.toLowerCase()];
  if (letter) return { button: letter, held: shiftKey };
  if (code === "NumpadDecimal") return { button: "undo", held: false };
  const clicks = CLICKER_PAGES.includes(document.documentElement.dataset.page ?? "");
  const button = /^[1-9]$/.test(key) ? `archer ${key}` : (OTHERS[key] ?? (clicks && CLICKER[key]));
  return button ? { button, held: false } : null;
}

/** @param {KeyboardEvent} event */
const isNeverTyped = ({ key, code }) => code.startsWith("Numpad") || key in CLICKER;

const hasJustTyped = () => performance.now() - typedAt < TYPING_LASTS;

/**
 * The space in a name, or the Enter after it, would tap whichever button was tapped last.
 * @param {KeyboardEvent} event
 */
const wouldTap = ({ key, target }) =>
  [" ", "Enter"].includes(key) && (waiting.length > 0 || (hasJustTyped() && target === typedOn));

/**
 * @param {KeyboardEvent} event
 * @param {Element} focus
 * @param {Press | null} press
 */
function isTyping(event, focus, press) {
  const { key } = event;
  if (key in CLICKER || !(key.length === 1 || press || ["Backspace", "Dead"].includes(key))) return false;
  if (key === " ") return false; // it taps a button, or scrolls
  // After Add or Save, the focus is on the form's button, and the next name is typed at it.
  if (focus.closest("form[data-send]") || hasJustTyped()) return true;
  if (/^\d$/.test(key) && document.querySelector(AWAITS_A_NUMBER)) return true;
  const isNumber = waiting.length > 0 && /^\d\d$/.test(lastKey + key);
  return press ? isNumber : key !== "?";
}

/** @param {Element} focus */
function dropAsTyping(focus) {
  if (about().role !== "guest") toast("That went nowhere: tap a field before you type.");
  waiting = [];
  typedAt = performance.now();
  typedOn = focus;
}

function sendWaiting() {
  for (const press of waiting.splice(0)) inTurn = inTurn.then(() => carryOut(press));
}

/** @param {Press} press */
async function carryOut({ button, held }) {
  const question = held && JSON.parse(about().holdsAsk ?? "{}")[button];
  if (question && !confirm(question)) return;
  // A real button has shot by the time that it is held. A key must do both at once.
  await send(held && button === "shoot" ? { type: "shoot", critical: true } : { type: "press", button, held });
}
