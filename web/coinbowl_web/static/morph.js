// Brings the page up to date in place. Elements that survive keep their focus, their scroll position
// and whatever has been typed into them: a browser ignores a new `value` attribute on an edited field.

const OWNED_BY_THE_PHONE = new Set(["open"]);

const ownKind = (node) => [node.nodeName, node.getAttribute?.("id"), node.getAttribute?.("name")].join();
// A section with no id of its own is known by the first form or fold inside it, or failing that by its place.
const innerKind = (node) => (node.getAttribute?.("id") ? "" : node.querySelector?.("form[id], details[id]")?.getAttribute("id"));
const WAYS_TO_MATCH = [(node) => `${ownKind(node)} ${innerKind(node)}`, ownKind];

function pairUp(olds, freshes) {
  const pairs = freshes.map((fresh) => [fresh, undefined]);
  const spare = new Set(olds);
  for (const kindOf of WAYS_TO_MATCH) {
    const kinds = new Map();
    for (const node of spare) kinds.get(kindOf(node))?.push(node) ?? kinds.set(kindOf(node), [node]);
    for (const pair of pairs) {
      pair[1] ??= kinds.get(kindOf(pair[0]))?.shift();
      spare.delete(pair[1]);
    }
  }
  return [pairs, spare];
}

// A `data-still` element is left alone, and is handed to `onStale` when its `data-refresh` changes.
export function morph(parent, wanted, onStale) {
  const [pairs, spare] = pairUp(parent.childNodes, [...wanted.childNodes]);
  spare.forEach((node) => node.remove());

  // Moving an element blurs it, so the focused one stays put and the others move around it.
  let next = parent.firstChild;
  for (const [fresh, old] of pairs) {
    const node = old ?? fresh;
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (old) update(old, fresh, onStale);
  }
}

function update(old, fresh, onStale) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-still")) {
    if (old.dataset.refresh === fresh.dataset.refresh) return;
    old.dataset.refresh = fresh.dataset.refresh;
    return onStale?.(old);
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWNED_BY_THE_PHONE.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OWNED_BY_THE_PHONE.has(name)) old.setAttribute(name, value);
  }
  morph(old, fresh, onStale);
}
