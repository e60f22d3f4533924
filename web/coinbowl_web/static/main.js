// @ts-check
// Keeps the page as the table is.

import "./controls.js";
import "./layout.js";
import { part, targetOf } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";
import { choose, dismiss, personalise, recall, toggleMine } from "./phone.js";
import { about } from "./send.js";
import { announce, noteShifts, say, toast } from "./taps.js";

const REST = 1_000; // ms between two fetches of a still part
const live = part("live");

/** @param {string} html */
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
/** @returns {(import("./voice.js").News & {id: number})[]} */
const happenings = () => JSON.parse(about().happenings ?? "[]");
const newest = () => Math.max(0, ...happenings().map((happening) => happening.id));

/** @type {typeof import("./voice.js") | undefined} */
let voice; // loaded only on the device that speaks
let heard = newest();

async function loadVoice() {
  if (recall("voice", "off") !== "off") voice = await import("./voice.js");
}

/** @param {string} html */
function show(html) {
  const fresh = /** @type {HTMLElement} */ (parse(`<div id="live">${html}</div>`).firstChild);
  const before = { ...about() };
  personalise(fresh);
  noteShifts(() => {
    morph(live, fresh, refresh);
    breakNews();
    live.dispatchEvent(new Event("shown", { bubbles: true }));
  });
  tell(before, about());
}

function breakNews() {
  const news = happenings().filter((happening) => happening.id > heard);
  heard = newest();
  voice?.hear(news);
  for (const { id } of news) document.getElementById(`moment-${id}`)?.classList.add("now");
}

/** @type {(before: DOMStringMap, now: DOMStringMap) => void} */
function tell(before, now) {
  const moved = Number(now.latest) - Number(before.latest);
  if (now.campaign !== before.campaign) say(`Now playing: ${now.campaignName}.`);
  else if (moved < 0) announce(`Undone: “${before.told}”`);
  else if (moved || now.asked !== before.asked) announce(`${moved ? now.told : ""} ${now.asked}`.trim());
}

/**
 * The parts being fetched, each with whether it has changed again since.
 * @type {Map<HTMLElement, boolean>}
 */
const refreshing = new Map();

/**
 * Some parts are too costly for every update to carry, so the page fetches them when they have changed.
 * @param {HTMLElement} still
 */
async function refresh(still) {
  const busy = refreshing.has(still);
  refreshing.set(still, busy);
  if (busy) return;
  try {
    const fresh = parse(await (await fetch(location.href)).text()).getElementById(still.id);
    if (fresh) morph(still, fresh);
    still.dispatchEvent(new Event("shown", { bubbles: true }));
  } catch {
    still.dataset.refresh = ""; // so that the next update tries again
  }
  await new Promise((rested) => setTimeout(rested, REST));
  const again = refreshing.get(still);
  refreshing.delete(still);
  if (again) refresh(still);
}

document.addEventListener("click", async (event) => {
  const button = targetOf(event).closest("[data-mine], [data-theme], [data-voice], [data-keys], [data-dismiss]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.mine) toggleMine(button.dataset.mine);
  else if (button.dataset.dismiss) dismiss(button.dataset.dismiss);
  else choose(button.dataset);
  personalise(live);
  if (!button.dataset.voice) return;
  if (!voice) await loadVoice();
  voice?.greet();
});

// The live view is one picture after another, so it costs the Pi nothing once nobody is looking.
function look() {
  const camera = document.querySelector("img#camera");
  const wanted = camera instanceof HTMLImageElement && camera.offsetParent && !document.hidden;
  if (wanted && camera.complete) camera.src = `/pictures/camera.jpg?${Date.now()}`;
  setTimeout(look, document.getElementById("demo") ? 70 : 200);
}

function tellTheDate() {
  const ahead = -new Date().getTimezoneOffset() * 60_000;
  const offset = `${ahead < 0 ? "-" : "+"}${new Date(Math.abs(ahead)).toISOString().slice(11, 16)}`;
  const now = new Date(Date.now() + ahead).toISOString().slice(0, 19) + offset;
  const body = JSON.stringify({ type: "set_time", offer: true, now });
  fetch("/api/commands", { method: "POST", headers: { "X-Coinbowl": "1" }, body }).catch(() => {});
}

if (location.hash === "#wrong-key") {
  toast("That key is not this table’s. It may have been changed: ask the GM for the new one.");
  history.replaceState(null, "", "/");
}
personalise(live);
loadVoice();
look();
listenToKeys();
follow(`/live/${document.documentElement.dataset.page}`, show, () => {
  if (document.body.classList.contains("cut-off")) heard = Infinity; // what was missed is old news
  if (about().role !== "guest") tellTheDate();
});
