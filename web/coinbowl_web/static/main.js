import { dress, pickUp } from "./boards.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";
import { chooseTheme, dismiss, personalise, toggleMine } from "./phone.js";
import { commandOf, isDoubleTap, post, send, toast } from "./send.js";

const live = document.getElementById("live");
const about = () => document.getElementById("top").dataset;

function show(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const before = { ...about() };
  personalise(fresh);
  morph(live, fresh);
  dress();
  const moved = about().campaign === before.campaign ? about().latest - before.latest : 0;
  const told = moved > 0 ? about().told : moved < 0 ? `Undone: “${before.told}”` : "";
  // An undo, or a step taken far down a long page, is shown as well as spoken.
  if (told || about().asked !== before.asked) announce(`${told} ${about().asked}`.trim(), moved < 0 || (told && "news" in about()));
}

let newsTimer;
function announce(text, shown) {
  const announcer = document.getElementById("announcer");
  // A new node, so that the same sentence twice is spoken twice.
  announcer.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
  announcer.className = shown ? "news" : "unseen";
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (announcer.className = "unseen"), 3_000 + 40 * text.length);
}

function follows(element) {
  const then = element.dataset.then;
  if (then === "reload") location.reload();
  else if (then === "dismiss") (dismiss("welcome"), personalise(live));
  else if (then) location.assign(then);
}

async function tap(element, event) {
  if (isDoubleTap(event, element) || (element.dataset.confirm && !confirm(element.dataset.confirm))) return;
  const holder = element.closest("form[data-resets]");
  if (holder && !holder.querySelector(":checked")) return pickUp(element);
  const asTapped = { dataset: { ...element.dataset } }; // the page may have changed by the time of the answer
  if (!(await send(commandOf(element)))) return;
  holder?.reset();
  follows(asTapped);
}

// Whoever is packing one bag does not want to choose its owner again for each item.
function reset(form) {
  const kept = [...form.querySelectorAll(".keeps select")].map((menu) => [menu, menu.value]);
  form.reset();
  for (const [menu, value] of kept) menu.value = value;
}

const submitting = new WeakSet();
async function submit(form) {
  if (submitting.has(form)) return;
  submitting.add(form);
  const typed = () => JSON.stringify([...new FormData(form)]);
  const [asSent, atOnce] = [typed(), form.dataset.only === "at-once"];
  const done = await send(commandOf(form));
  submitting.delete(form);
  // Refused text stays, to be mended. So does anything typed while the command was on its way.
  if (typed() !== asSent) return atOnce && submit(form);
  if (done || atOnce) reset(form);
  if (done) follows(form);
  return done;
}

document.addEventListener("click", async (event) => {
  const element = event.target.closest("[data-send]:not(form), [data-mine], [data-theme], [data-dismiss]");
  if (!element) return;
  // Moving on from a card must not lose what has been typed into it.
  const unsaved = element.closest("[data-saves]")?.querySelector("form:valid");
  if (unsaved && !(await submit(unsaved))) return;
  if (element.dataset.send) return tap(element, event);
  if (element.dataset.mine) toggleMine(element.dataset.mine);
  else if (element.dataset.theme) chooseTheme(element.dataset.theme);
  else dismiss(element.closest("[data-dismissable]").dataset.dismissable);
  personalise(live);
});

// Shapes in a drawing act as buttons, so they need a button's keys.
document.addEventListener("keydown", (event) => {
  if (event.target.matches("[role=button]") && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.hasAttribute("action")) return;
  event.preventDefault();
  if (event.target.dataset.send) submit(event.target);
});

document.addEventListener("change", async ({ target }) => {
  if (target.form?.dataset.only === "at-once" && target.form.reportValidity()) submit(target.form);
  if (target.dataset.upload && target.files.length) {
    if (await post(target.dataset.upload, target.files[0])) location.assign("/");
    target.value = "";
  }
});

// The live view is one picture after another, so it costs the Pi nothing once nobody is looking.
setInterval(() => {
  const camera = document.getElementById("camera");
  if (camera?.complete && !document.hidden) camera.src = `/pictures/camera.jpg?${Date.now()}`;
}, 200);

function tellTheDate() {
  const now = new Date();
  const ahead = -now.getTimezoneOffset();
  const clock = (minutes) => new Date(minutes * 60_000).toISOString().slice(11, 16);
  const local = new Date(now.getTime() + ahead * 60_000).toISOString().slice(0, 19);
  const body = JSON.stringify({ type: "set_time", now: `${local}${ahead < 0 ? "-" : "+"}${clock(Math.abs(ahead))}` });
  fetch("/api/commands", { method: "POST", headers: { "X-Coinbowl": "1" }, body }).catch(() => {});
}

if (location.hash === "#wrong-key") {
  toast("That key is not this table’s. It may have been changed: ask the GM for the new one.");
  history.replaceState(null, "", "/");
}
personalise(live);
dress();
follow(`/live/${document.documentElement.dataset.page}`, show, () => about().role !== "guest" && tellTheDate());
