// @ts-check
// Brings the page up to date in place, and leaves alone whatever a player has chosen, typed or unfolded.

import { edited, isTicked } from "./forms.js";

/** @typedef {import("./forms.js").Field} Field */

const PHONES_OWN = ["open", "style"];

/**
 * A `data-still` element is left alone, and is handed to `onStale` when its `data-refresh` changes.
 * @param {HTMLElement} root
 * @param {HTMLElement} fresh
 * @param {(part: HTMLElement) => void} [onStale]
 */
export function morph(root, fresh, onStale) {
  nameFields(root);
  nameFields(fresh);
  /** @type {Set<Node>} */
  const typedIn = new Set(fieldsIn(root).filter(edited));

  /** @type {(old: Element, wanted: Node) => boolean} */
  const beforeNodeMorphed = (old, wanted) => {
    if (old === root || !(old instanceof HTMLElement && wanted instanceof HTMLElement)) return true;
    if (old.hasAttribute("data-still")) {
      const stale = old.dataset.refresh !== wanted.dataset.refresh;
      if (stale) old.dataset.refresh = wanted.dataset.refresh;
      if (stale) onStale?.(old);
      return false;
    }
    if (old instanceof HTMLSelectElement && wanted instanceof HTMLSelectElement) {
      refill(old, wanted);
      return false;
    }
    if (typedIn.has(old)) redefault(/** @type {HTMLInputElement} */ (old), /** @type {HTMLInputElement} */ (wanted));
    return !(typedIn.has(old) && old instanceof HTMLTextAreaElement);
  };

  /** @type {(name: string, element: Element) => boolean} */
  const beforeAttributeUpdated = (name, element) =>
    !PHONES_OWN.includes(name) && !(typedIn.has(element) && (name === "value" || name === "checked"));

  Idiomorph.morph(root, fresh, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
}

/** @param {HTMLElement} root */
const fieldsIn = (root) => /** @type {Field[]} */ ([...root.querySelectorAll("input, select, textarea")]);

/**
 * Idiomorph knows an element by its id, and otherwise by its place, where another field may now be.
 * @param {HTMLElement} root
 */
function nameFields(root) {
  for (const field of fieldsIn(root)) {
    const names = [field.closest("form")?.getAttribute("id"), field.name, isTicked(field) ? field.value : ""];
    field.id ||= encodeURI(names.join(":"));
  }
}

/**
 * A browser shows no new default in a field that has been edited, but a reset goes back to it.
 * @param {HTMLInputElement} field
 * @param {HTMLInputElement} wanted
 */
function redefault(field, wanted) {
  if (field.defaultValue !== wanted.defaultValue) field.defaultValue = wanted.defaultValue;
  if (field.defaultChecked !== wanted.defaultChecked) field.defaultChecked = wanted.defaultChecked;
}

/**
 * A menu keeps its choice. If that has left the list, the menu asks again, and never picks for the player.
 * @param {HTMLSelectElement} menu
 * @param {HTMLSelectElement} wanted
 */
function refill(menu, wanted) {
  const chosen = menu.length && edited(menu) ? menu.value : null;
  const gone = chosen !== null && ![...wanted.options].some((option) => option.value === chosen);
  const options = (gone ? '<option value="">Choose…</option>' : "") + wanted.innerHTML;
  if (menu.innerHTML === options) return;
  menu.innerHTML = options;
  menu.required = gone;
  if (chosen !== null) menu.value = gone ? "" : chosen;
}
