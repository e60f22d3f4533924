// @ts-check
// Reads a form as a command.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * Whether a field holds something other than what the table put there.
 * @param {Field} field
 */
export function edited(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  if (isTicked(field)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue || field.validity.badInput;
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
export const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
function read(field) {
  if (isTicked(field)) {
    if (field.type === "checkbox" && !field.name.endsWith("[]")) return field.checked;
    return field.checked ? JSON.parse(field.value) : undefined;
  }
  if (field instanceof HTMLTextAreaElement) return field.value.split("\n").filter((line) => line.trim());
  if (field.type === "select-one") return field.value ? JSON.parse(field.value) : undefined;
  if (field.type === "number") return field.value ? Number(field.value) : undefined;
  return field.value;
}

/**
 * The fields that go into a command: all of a form's, or those that a button names in `data-uses`.
 * @param {HTMLElement} sender
 */
export function fieldsOf(sender) {
  const form = sender.closest("form");
  const fields = /** @type {Field[]} */ ([...(form?.querySelectorAll("[name]") ?? [])]);
  const uses = sender.dataset.uses?.split(" ") ?? [];
  return fields.filter((field) => sender === form || uses.includes(field.name.replace("[]", "")));
}

/**
 * A field named "a.b" goes inside the object a, and those named "a[]" make the list a.
 * @param {HTMLElement} sender
 */
export function commandOf(sender) {
  const command = JSON.parse(sender.dataset.send ?? "");
  const fields = fieldsOf(sender);
  const changed = new Set(fields.filter(edited).map((field) => field.name));
  for (const field of fields) {
    if (field.form?.dataset.only && !changed.has(field.name)) continue;
    const path = field.name.replace("[]", "").split(".");
    const [name] = path.splice(-1);
    let holder = command;
    for (const outer of path) holder = holder[outer] ??= {};
    const value = read(field);
    if (field.name.endsWith("[]")) holder[name] = (holder[name] ?? []).concat(value === undefined ? [] : [value]);
    else if (value !== undefined) holder[name] = value;
  }
  return command;
}
