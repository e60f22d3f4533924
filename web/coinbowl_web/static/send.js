// Turns taps and forms into commands.

const DOUBLE_TAP = 400; // ms
const FINGER = 30; // px
const PATIENCE = 8_000;
const TRIES = 3;

let toastTimer;
export function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.hidden = !text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 6_000);
}

export async function post(url, body, tries = 1, signal = () => undefined) {
  for (let attempt = 0; attempt < tries; attempt++) {
    try {
      const response = await fetch(url, { method: "POST", headers: { "X-Coinbowl": "1" }, body, signal: signal() });
      const refusal = response.status === 413 ? { error: "That is too large." } : response.ok || (await response.json());
      toast(refusal.error ?? "");
      return response.ok;
    } catch {
      // The command carries an id, so sending it again cannot do it twice.
    }
  }
  toast("The table did not answer. Check the tally before you try again.");
  return false;
}

export function send(command) {
  // crypto.randomUUID needs HTTPS, which a Pi on a LAN does not have.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return post("/api/commands", JSON.stringify({ ...command, id }), TRIES, () => AbortSignal.timeout?.(PATIENCE));
}

// Judged by place as well as by element, because the first tap may put another button under the finger.
let lastTap = { at: -Infinity };
export function isDoubleTap(event, element) {
  const tap = { at: performance.now(), x: event.clientX, y: event.clientY, element };
  const near = event.detail > 0 && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < FINGER;
  const again = tap.at - lastTap.at < DOUBLE_TAP && (near || element === lastTap.element);
  if (!again) lastTap = tap;
  return again;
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
