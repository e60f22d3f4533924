// @ts-check
// A keyboard is a panel. The sheet in keyboard.html lists these.
//
// No pause can tell a key from the first letter of a slow word that missed its field. So a key that can be typed
// is a button only from Esc until the next sign that someone means to type: a tap, Tab, another window, or a key
// that is no button. Even then it waits a moment, and is dropped if the rest of a word follows.

import { recall } from "./phone.js";
import { about, send } from "./send.js";
import { toast } from "./taps.js";

// In milliseconds.
const PAUSE = 350; // a key acts once nothing has followed it for this long
const PAUSE_AFTER_CAPITAL = 900; // names begin with one, and it takes a hand longer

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
const TAKES_TEXT = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";
const HAS_OWN_KEYS = "input, .map, .corner";

/** @typedef {{ button: string, held: boolean }} Press */

/** @type {Press[]} */
let waiting = [];
let timer = 0;
/** @type {"idle" | "panel" | "typing"} */
let use = "idle"; // what the keyboard is taken to be doing
let lastKey = "";
let inTurn = Promise.resolve(); // so that a quick Heads never overtakes its Shoot

export function listenToKeys() {
  for (const sign of ["pointerdown", "blur"]) addEventListener(sign, () => (use = "idle"));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (key === "Tab" || target.closest(TAKES_TEXT)) use = "idle";
    else if (recall("keys", "on") !== "off" && about().role !== "guest") strike(event, target);
  });
}

/** @type {(event: KeyboardEvent, focus: Element) => void} */
function strike(event, focus) {
  const press = pressOf(event);
  if (event.key === "Escape") return becomePanel();
  if (isTyping(event, press)) return dropAsTyping(event, focus);
  if (event.key === "?") return location.assign("/keyboard");
  if (!press || (event.key.startsWith("Arrow") && focus.closest(HAS_OWN_KEYS))) return;
  event.preventDefault();
  if (event.repeat) return;
  if (event.key in CLICKER) use = "panel"; // for its Blank
  waiting.push(press);
  lastKey = event.key;
  clearTimeout(timer);
  const atOnce = isOnThePad(event) || event.key in CLICKER;
  timer = setTimeout(sendWaiting, atOnce ? 0 : press.held ? PAUSE_AFTER_CAPITAL : PAUSE);
}

function becomePanel() {
  use = "panel";
  toast("The keys are now the table’s buttons, until you tap or type. ? lists them.", undefined, "advice");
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
const isOnThePad = ({ code }) => code.startsWith("Numpad") && recall("keys", "on") === "pad";

/** @type {(event: KeyboardEvent, press: Press | null) => boolean} */
function isTyping(event, press) {
  const { key } = event;
  if (key === " " || key === "Enter") return waiting.length > 0; // or else it is meant to tap a button
  if (/^\d$/.test(key) && document.querySelector(AWAITS_A_NUMBER)) return true;
  if (press && isOnThePad(event)) return false;
  if (event.code.startsWith("Numpad") && use !== "panel") return true; // with Num Lock off, 3 is PageDown
  if (key in CLICKER) return false;
  if (key === "?" || key.startsWith("Arrow")) return use === "typing";
  if (!press) return key.length === 1 || ["Backspace", "Dead"].includes(key);
  return use !== "panel" || (waiting.length > 0 && /^\d\d$/.test(lastKey + key));
}

/** @type {(event: KeyboardEvent, focus: Element) => void} */
function dropAsTyping(event, focus) {
  toast("That went nowhere. Tap a field to type, or press Esc to make the keys the table’s buttons.");
  [waiting, use] = [[], "typing"];
  event.preventDefault();
  // A space or Enter later in the words would tap it.
  if (focus instanceof HTMLElement || focus instanceof SVGElement) focus.blur();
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
