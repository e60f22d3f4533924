// @ts-check
// The page's elements, with their types.

/** @param {string} id of an element that every page has */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * Runs now, and again after each update, which wipes whatever a script has added to the page.
 * @param {() => void} dress
 */
export function whenShown(dress) {
  document.addEventListener("shown", dress);
  dress();
}
