import { dress, pickUp } from "./boards.js";
import { commandOf, fieldsOf } from "./forms.js";
import { listenToKeys } from "./keys.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";
import { choose, dismiss, personalise, recall, toggleMine } from "./phone.js";
import { about, post, send } from "./send.js";
import { hasShifted, isDoubleTap, noteShifts, showResult, toast } from "./taps.js";

const live = document.getElementById("live");
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

let voice; // loaded only on the device that speaks
const newest = () => Math.max(0, ...JSON.parse(about().happenings).map((happening) => happening.id));
let heard = newest(); // null while the stream is catching up
async function loadVoice() {
  if (recall("voice", "off") !== "off") voice = await import("./voice.js");
}

function show(html) {
  const [fresh, before] = [parse(`<div id="live">${html}</div>`).firstChild, { ...about() }];
  personalise(fresh);
  noteShifts(() => morph(live, fresh, refresh));
  arrange();
  const happenings = JSON.parse(about().happenings);
  const news = heard === null ? [] : happenings.filter((happening) => happening.id > heard);
  heard = newest();
  voice?.hear(news);
  const moment = document.querySelector("[data-moment]");
  if (news.some((happening) => moment?.id === `moment-${happening.id}`)) moment.classList.add("now");
  if (about().campaign !== before.campaign) return announce(`Now playing: ${about().campaignName}.`, true);
  const moved = about().latest - before.latest;
  const told = moved > 0 ? about().told : moved < 0 ? `Undone: “${before.told}”` : "";
  if (told || about().asked !== before.asked) announce(`${told} ${about().asked}`.trim(), moved < 0);
  live.dispatchEvent(new Event("shown", { bubbles: true }));
}

function arrange() {
  dress();
  for (const box of document.querySelectorAll("#alerts, #actions")) box.hidden = !box.children.length;
  if (document.getElementById("outline")) import("./outline.js").then((outline) => outline.draw());
}

// Some parts are too costly for every update to carry, so the page fetches them when they have changed.
const refreshing = new Map();
async function refresh(part) {
  if (refreshing.has(part)) return refreshing.set(part, true);
  refreshing.set(part, false);
  try {
    const fresh = parse(await (await fetch(location.href)).text()).getElementById(part.id);
    if (fresh) morph(part, fresh);
    part.dispatchEvent(new Event("shown", { bubbles: true }));
  } catch {
    part.dataset.refresh = ""; // so that the next update tries again
  }
  await new Promise((rested) => setTimeout(rested, 1_000));
  const again = refreshing.get(part);
  refreshing.delete(part);
  if (again) refresh(part);
}

function announce(text, inTheTicker) {
  // A new node, so that the same sentence twice is spoken twice.
  document.getElementById("announcer").replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
  if (inTheTicker) document.getElementById("ticker")?.replaceChildren(text);
}

// Says what came of a command, beside the control that sent it.
async function carryOut(sender) {
  const [place, before, { then }] = [sender.getBoundingClientRect(), about().latest, sender.dataset];
  const speaksForItself = sender.matches(".repeats, .spot, .slot, [aria-pressed], #dock *, #welcome *, #chore *, #chase *, .preset");
  const state = await send(commandOf(sender), { campaign: sender.typedFor, place });
  sender.typedFor = undefined;
  if (!state) return false;
  if (then) then === "reload" ? location.reload() : location.assign(then);
  else if (speaksForItself) return true;
  else if (state.last_step > before) showStep(state.last_step, place);
  else if (sender.matches("form") && !state.question) showResult("Saved.", place);
  return true;
}

function showStep(step, place) {
  if (about().latest < step) live.addEventListener("shown", () => showStep(step, place), { once: true });
  else if (about().latest == step) showResult(about().told, place);
}

async function tap(element, event) {
  if (isDoubleTap(element, event)) return;
  if (hasShifted(element)) return toast("That has just moved: look again, then tap.", element.getBoundingClientRect());
  if (!fieldsOf(element).every((field) => !field.matches("select") || field.reportValidity())) return;
  if (element.dataset.confirm && !confirm(element.dataset.confirm)) return;
  const holder = element.closest("form[data-resets]");
  if (holder && !holder.querySelector(":checked")) return pickUp(element);
  if (await carryOut(element)) holder?.reset();
}

// Whoever is packing one bag does not want to choose its owner again for each item.
function reset(form) {
  const kept = [...form.querySelectorAll(".keeps select")].map((menu) => [menu, menu.value]);
  form.reset();
  for (const [menu, value] of kept) menu.value = value;
}

const typedIn = (form) => JSON.stringify([...new FormData(form)]);
const submitting = new WeakSet();
async function submit(form) {
  if (submitting.has(form)) return;
  submitting.add(form);
  const [asSent, atOnce] = [typedIn(form), form.dataset.only === "at-once"];
  const done = await carryOut(form);
  submitting.delete(form);
  // Refused text stays, to be mended. So does anything typed while the command was on its way.
  if (typedIn(form) !== asSent) return atOnce && submit(form);
  if (done || atOnce) reset(form);
  return done;
}

document.addEventListener("click", async (event) => {
  const element = event.target.closest("[data-send]:not(form), [data-mine], [data-theme], [data-voice], [data-keys], [data-dismiss]");
  if (!element) return;
  // Moving on from a card must not lose what has been typed into it.
  for (const form of element.closest("[data-saves]")?.querySelectorAll("form") ?? []) {
    const begun = [...new FormData(form).values()].some(Boolean);
    if (begun && !(form.reportValidity() && (await submit(form)))) return;
  }
  if (element.dataset.send) return tap(element, event);
  if (element.dataset.mine) toggleMine(element.dataset.mine);
  else if ("dismiss" in element.dataset) dismiss(element.closest("[data-dismissable]").dataset.dismissable);
  else choose(element.dataset);
  personalise(live);
  if (element.dataset.voice) (voice ? voice.greet() : loadVoice().then(() => voice?.greet()));
});

// Shapes in a drawing act as buttons, so they need a button's keys.
document.addEventListener("keydown", (event) => {
  if (event.target.matches("[role=button]") && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("action")) return;
  event.preventDefault();
  // Typing something new in between shows that a second tap is meant.
  const retyped = form.lastSent !== typedIn(form);
  form.lastSent = typedIn(form);
  if (form.dataset.send && (!isDoubleTap(form) || retyped)) submit(form);
});

// What is typed belongs to the campaign that was open when the typing began.
document.addEventListener("input", ({ target }) => target.form && (target.form.typedFor ??= about().campaign));

document.addEventListener("change", async ({ target }) => {
  if (target.form?.dataset.only === "at-once" && target.form.reportValidity()) submit(target.form);
  if (target.dataset.shows) document.body.classList.toggle(target.dataset.shows, target.checked);
  if (target.dataset.upload && target.files.length) {
    if (await post(target.dataset.upload, target.files[0], { place: target.getBoundingClientRect() })) location.assign("/");
    target.value = "";
  }
});

// A table that no phone can reach has no QR code to show.
const hideIfMissing = (picture) => picture.matches?.("[data-optional]") && picture.complete && !picture.naturalWidth && picture.closest("div").classList.add("no-code");
document.addEventListener("error", ({ target }) => hideIfMissing(target), true);
live.addEventListener("shown", () => document.querySelectorAll("[data-optional]").forEach(hideIfMissing));

// The live view is one picture after another, so it costs the Pi nothing once nobody is looking.
setInterval(() => {
  const camera = document.getElementById("camera");
  if (camera?.complete && !document.hidden) camera.src = `/pictures/camera.jpg?${Date.now()}`;
}, document.getElementById("demo") ? 70 : 200);

function tellTheDate() {
  const now = new Date();
  const ahead = -now.getTimezoneOffset();
  const clock = (minutes) => new Date(minutes * 60_000).toISOString().slice(11, 16);
  const local = new Date(now.getTime() + ahead * 60_000).toISOString().slice(0, 19);
  const body = JSON.stringify({ type: "set_time", offer: true, now: `${local}${ahead < 0 ? "-" : "+"}${clock(Math.abs(ahead))}` });
  fetch("/api/commands", { method: "POST", headers: { "X-Coinbowl": "1" }, body }).catch(() => {});
}

if (location.hash === "#wrong-key") {
  toast("That key is not this table’s. It may have been changed: ask the GM for the new one.");
  history.replaceState(null, "", "/");
}
personalise(live);
arrange();
loadVoice();
listenToKeys();
follow(`/live/${document.documentElement.dataset.page}`, show, () => {
  if (document.body.classList.contains("cut-off")) heard = null; // what was missed is old news
  if (about().role !== "guest") tellTheDate();
});
