// @ts-check
// Of this browser's tabs, one has the turn to speak. Web Locks would do this, but need HTTPS.

const me = crypto.getRandomValues(new Uint32Array(2)).join("-");
let able = false;

/** @type {{ speaker?: string }} */
let shared = {};
try {
  localStorage.speaker ??= "";
  shared = /** @type {object} */ (localStorage);
} catch {
  // In a browser that stores nothing, each tab is alone.
}

/**
 * A tab that is in view takes it. Any other gives it up, as it may be closed without warning.
 * @param {boolean} canSound
 */
export function takeTheTurn(canSound) {
  able = canSound;
  if (able && !document.hidden) shared.speaker = me;
  else if (shared.speaker === me) shared.speaker = "";
}

/** If nobody has it, the first tab that has something to say does. */
export function hasTheTurn() {
  if (able) shared.speaker ||= me;
  return shared.speaker === me || !shared.speaker;
}

addEventListener("storage", ({ key }) => key === "speaker" && !shared.speaker && takeTheTurn(able));
addEventListener("pagehide", () => takeTheTurn(false));
