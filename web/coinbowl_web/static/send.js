// @ts-check
// Sends commands to the table.

import { part } from "./dom.js";
import { toast } from "./taps.js";

const PATIENCE = 8_000;
const TRIES = 3;

export const about = () => part("top").dataset;

/**
 * Gives the table's new state, or else says why not, at `place`.
 * @param {string} url
 * @param {BodyInit} body
 * @param {{tries?: number, patience?: number, place?: DOMRect}} [how]
 */
export async function post(url, body, { tries = 1, patience, place } = {}) {
  for (let attempt = 0; attempt < tries; attempt++) {
    try {
      const signal = patience ? AbortSignal.timeout?.(patience) : null;
      const response = await fetch(url, { method: "POST", headers: { "X-Coinbowl": "1" }, body, signal });
      const answer = await response
        .json()
        .catch((error) => (response.status === 413 ? { error: "That is too large." } : Promise.reject(error)));
      if (!response.ok) toast(answer.error, place);
      return response.ok && answer;
    } catch {
      // The command carries an id, so sending it again cannot do it twice.
    }
  }
  toast("The table did not answer. Check the tally before you try again.", place);
  return false;
}

/**
 * @param {{type: string, [field: string]: unknown}} command
 * @param {{campaign?: string, place?: DOMRect}} [how]
 */
export function send(command, { campaign = about().campaign, place } = {}) {
  // crypto.randomUUID needs HTTPS, which a Pi on a LAN does not have.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const slow = command.type.endsWith("_campaign") || command.type === "restore_backup"; // as long as the campaign is
  const how = slow ? { place } : { place, tries: TRIES, patience: PATIENCE };
  return post(`/api/commands?campaign=${campaign}`, JSON.stringify({ ...command, id }), how);
}
