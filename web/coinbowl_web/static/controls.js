// @ts-check
// What buttons and forms do.

import { targetOf } from "./dom.js";
import { commandOf, fieldsOf } from "./forms.js";
import { about, post, send } from "./send.js";
import { hasShifted, isDoubleTap, say, toast } from "./taps.js";

/**
 * What is typed belongs to the campaign that was open when the typing began.
 * @type {WeakMap<Element, string | undefined>}
 */
const typedFor = new WeakMap();
const lastSent = new WeakMap();
const submitting = new WeakSet();

/** @param {HTMLElement} sender */
async function carryOut(sender) {
  const [place, before, { then }] = [sender.getBoundingClientRect(), Number(about().latest), sender.dataset];
  const state = await send(commandOf(sender), { campaign: typedFor.get(sender), place });
  typedFor.delete(sender);
  if (!state) return false;
  if (then === "reload") location.reload();
  else if (then) location.assign(then);
  else if (sender.matches("form") && !state.question && (state.last_step ?? 0) === before) say("Saved.");
  return true;
}

/** @type {(button: HTMLElement, event: MouseEvent) => Promise<void>} */
async function tap(button, event) {
  if (isDoubleTap(button, event)) return;
  if (hasShifted(button)) return toast("That has just moved: look again, then tap.", button.getBoundingClientRect());
  if (!fieldsOf(button).every((field) => !field.matches("select") || field.reportValidity())) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const holder = button.closest("form[data-resets]") && button.closest("form");
  if (holder && !holder.querySelector(":checked")) return document.getElementById(button.dataset.picks ?? "")?.click();
  if (await carryOut(button)) holder?.reset();
}

/**
 * Whoever is packing one bag does not want to choose its owner again for each item.
 * @param {HTMLFormElement} form
 */
function reset(form) {
  const menus = [...form.querySelectorAll("select")].filter((menu) => menu.closest(".keeps"));
  const kept = new Map(menus.map((menu) => [menu, menu.value]));
  form.reset();
  for (const [menu, value] of kept) menu.value = value;
}

/** @param {HTMLFormElement} form */
const typedIn = (form) => JSON.stringify([...new FormData(form)]);

/** @type {(form: HTMLFormElement) => Promise<boolean>} */
async function submit(form) {
  if (submitting.has(form)) return false;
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
  const button = /** @type {HTMLElement?} */ (targetOf(event).closest("[data-send]:not(form)"));
  if (!button) return;
  // Moving on from a card must not lose what has been typed into it.
  for (const form of button.closest("[data-saves]")?.querySelectorAll("form") ?? []) {
    const begun = [...new FormData(form).values()].some(Boolean);
    if (begun && !(form.reportValidity() && (await submit(form)))) return;
  }
  tap(button, event);
});

// Shapes in a drawing act as buttons, so they need a button's keys.
document.addEventListener("keydown", (event) => {
  if (!targetOf(event).matches("[role=button]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  targetOf(event).dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("action")) return;
  event.preventDefault();
  const retyped = lastSent.get(form) !== typedIn(form); // which shows that a second tap is meant
  lastSent.set(form, typedIn(form));
  if (form.dataset.send && (!isDoubleTap(form) || retyped)) submit(form);
});

document.addEventListener("input", (event) => {
  const form = targetOf(event).closest("form");
  if (form && !typedFor.has(form)) typedFor.set(form, about().campaign);
});

document.addEventListener("change", async (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.form?.dataset.only === "at-once" && field.form.reportValidity()) submit(field.form);
  if (field.dataset.shows) document.body.classList.toggle(field.dataset.shows, field.checked);
  if (field.dataset.upload && field.files?.length) {
    if (await post(field.dataset.upload, field.files[0], { place: field.getBoundingClientRect() }))
      location.assign("/");
    field.value = "";
  }
});
