// Sends commands to the table.

import { toast } from "./taps.js";

const PATIENCE = 8_000;
const TRIES = 3;

export const about = () => document.getElementById("top").dataset;

// Gives the table's new state, or else says why not, at `place`.
export async function post(url, body, { tries = 1, signal = () => undefined, place } = {}) {
  for (let attempt = 0; attempt < tries; attempt++) {
    try {
      const response = await fetch(url, { method: "POST", headers: { "X-Coinbowl": "1" }, body, signal: signal() });
      const answer = await response.json().catch((error) => (response.status === 413 ? { error: "That is too large." } : Promise.reject(error)));
      if (!response.ok) toast(answer.error, place);
      return response.ok && answer;
    } catch {
      // The command carries an id, so sending it again cannot do it twice.
    }
  }
  toast("The table did not answer. Check the tally before you try again.", place);
  return false;
}

export function send(command, { campaign = about().campaign, place } = {}) {
  // crypto.randomUUID needs HTTPS, which a Pi on a LAN does not have.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const slow = command.type.endsWith("_campaign") || command.type === "restore_backup"; // as long as the campaign is
  const patience = slow ? { place } : { place, tries: TRIES, signal: () => AbortSignal.timeout?.(PATIENCE) };
  return post(`/api/commands?campaign=${campaign}`, JSON.stringify({ ...command, id }), patience);
}
