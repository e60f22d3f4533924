// @ts-check
// Hands the recap's picture to the table, which posts it to the group's chat.

import { part } from "./dom.js";
import { post } from "./send.js";

/**
 * The page's own policy lets no script fetch a data: address.
 * @param {string} address
 */
const bytesOf = (address) => Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));

/**
 * @param {HTMLButtonElement} button
 * @param {() => Promise<void>} paint turns the picture into a PNG, if it is not one yet
 */
export async function postRecap(button, paint) {
  button.disabled = true;
  try {
    await paint();
    const picture = bytesOf(part("recap-picture").getAttribute("src") ?? "");
    await post(`/api/chat/recap?evening=${button.dataset.evening}`, picture, { place: button.getBoundingClientRect() });
  } finally {
    button.disabled = false;
  }
}
