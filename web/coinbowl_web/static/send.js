// Turns taps and forms into commands.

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

function edited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.type === "select-one") return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

function valueOf(field) {
  if (field.type === "checkbox" && !field.name.endsWith("[]")) return field.checked;
  if (field.type === "checkbox" || field.type === "radio") return field.checked ? JSON.parse(field.value) : undefined;
  if (field.type === "select-one") return field.value ? JSON.parse(field.value) : undefined;
  if (field.type === "textarea") return field.value.split("\n").filter((line) => line.trim());
  if (field.type === "number") return field.value === "" ? undefined : field.valueAsNumber;
  return field.value;
}

// A field named "a.b" goes inside the object a, and those named "a[]" make the list a.
export function commandOf(sender) {
  const command = JSON.parse(sender.dataset.send);
  const form = sender.closest("form");
  const wanted = (field) => sender === form || sender.dataset.uses?.split(" ").includes(field.name.replace("[]", ""));
  const fields = [...(form?.querySelectorAll("[name]") ?? [])].filter(wanted);
  const changed = new Set(fields.filter(edited).map((field) => field.name));
  for (const field of fields) {
    if (form.dataset.only && !changed.has(field.name)) continue;
    const path = field.name.replace("[]", "").split(".");
    const last = path.pop();
    const holder = path.reduce((outer, name) => (outer[name] ??= {}), command);
    const value = valueOf(field);
    if (field.name.endsWith("[]")) holder[last] ??= [];
    if (value === undefined) continue;
    if (field.name.endsWith("[]")) holder[last].push(value);
    else holder[last] = value;
  }
  return command;
}
