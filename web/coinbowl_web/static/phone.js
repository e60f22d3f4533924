// What this phone remembers for itself: whose characters it plays, its theme, voice and keys, and what it has dismissed.

const CHOICES = { theme: "auto", voice: "off", keys: "on" };
const memory = {};

export function recall(name, otherwise) {
  try {
    return memory[name] ?? JSON.parse(localStorage[name]);
  } catch {
    return otherwise;
  }
}

export function keep(name, value) {
  memory[name] = value;
  try {
    localStorage[name] = JSON.stringify(value);
  } catch {
    // A browser that stores nothing still remembers until the page is closed.
  }
}

const idOf = (root, name) => JSON.parse(root.querySelector("#top").dataset.cast)[name];
const inCampaign = (root, name) => `${root.querySelector("#top").dataset.campaign} ${name}`;

// Called on each new page before it is shown, so that nothing flickers.
export function personalise(root) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const ids = recall(inCampaign(root, "mine"), []);
  const mine = Object.keys(JSON.parse(root.querySelector("#top").dataset.cast)).filter((name) => ids.includes(idOf(root, name)));
  const dismissed = recall(inCampaign(root, "dismissed"), []);
  const playsAnArcher = all(".archer").some((card) => mine.includes(card.dataset.character));
  for (const element of all("[data-character]")) {
    const isMine = mine.includes(element.dataset.character);
    element.classList.toggle("mine", isMine);
    element.classList.toggle("theirs", playsAnArcher && !isMine);
  }
  for (const button of all("[data-mine]")) button.setAttribute("aria-pressed", mine.includes(button.dataset.mine));
  for (const [name, atFirst] of Object.entries(CHOICES)) {
    for (const button of all(`[data-${name}]`)) button.setAttribute("aria-pressed", recall(name, atFirst) === button.dataset[name]);
  }
  for (const card of all("[data-dismissable]")) card.hidden = dismissed.includes(card.dataset.dismissable);
}

export function toggleMine(called) {
  const character = idOf(document, called);
  const name = inCampaign(document, "mine");
  const mine = recall(name, []);
  keep(name, mine.includes(character) ? mine.filter((other) => other !== character) : [...mine, character]);
}

export function dismiss(card) {
  keep(inCampaign(document, "dismissed"), [card]);
}

export function choose(chosen) {
  for (const name in CHOICES) if (chosen[name]) keep(name, chosen[name]);
  dispatchEvent(new Event("theme"));
  if (chosen.voice === "words") unlockSpeech(); // here, as the tap is over before voice.js has loaded
}

// iOS drops all speech, with no error, until something has been spoken inside a tap.
export function unlockSpeech(onSpoken = () => {}) {
  window.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(""), { onstart: onSpoken, onend: onSpoken }));
}
