// A keyboard is a panel. The sheet in keyboard.html lists these.

import { recall } from "./phone.js";
import { about, send } from "./send.js";

const BUTTONS = {
  s: "shoot", 0: "shoot", h: "heads", arrowleft: "heads", "+": "heads", t: "tails", arrowright: "tails", "-": "tails",
  r: "recover", b: "recover", ".": "recover", "*": "recover", g: "hunt", "/": "hunt", n: "next", z: "undo", backspace: "undo",
};
const CLICKER = { pagedown: "shoot", pageup: "undo" }; // elsewhere these scroll
const CLICKER_PAGES = ["play", "display", "overlay", "send"];

export function listenToKeys() {
  const buttons = { ...BUTTONS, ...(CLICKER_PAGES.includes(document.documentElement.dataset.page) && CLICKER) };
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, textarea, .map, .corner");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || recall("keys", "on") === "off") return;
    if (event.key === "?") return location.assign("/keyboard");
    const key = event.key.toLowerCase();
    const button = /^[1-9]$/.test(key) ? `archer ${key}` : buttons[key];
    if (!button || about().role === "guest") return;
    event.preventDefault();
    if (!event.repeat) inTurn = inTurn.then(() => send({ type: "press", button, held: event.shiftKey && /^[a-z]$/.test(key) }));
  });
}

let inTurn = Promise.resolve(); // so that a quick Heads never overtakes its Shoot
