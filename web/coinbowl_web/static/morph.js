// Brings the page up to date in place. Elements that survive keep their focus, their scroll position
// and whatever has been typed into them: a browser ignores a new `value` attribute on an edited field.

const OWNED_BY_THE_PHONE = new Set(["open"]);

// A section with no id of its own is known by the first form or fold inside it.
const keyOf = (node) => node.getAttribute?.("id") ?? node.querySelector?.("form[id], details[id]")?.getAttribute("id");
const kindOf = (node) => `${node.nodeName} ${keyOf(node) ?? ""} ${node.getAttribute?.("name") ?? ""}`;

export function morph(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const kind = kindOf(node);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(node);
  }
  const pairs = [...wanted.childNodes].map((fresh) => [fresh, spare.get(kindOf(fresh))?.shift()]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());

  // Moving an element blurs it, so the focused one stays put and the others move around it.
  let next = parent.firstChild;
  for (const [fresh, old] of pairs) {
    const node = old ?? fresh;
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (old) update(old, fresh);
  }
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-still")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWNED_BY_THE_PHONE.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OWNED_BY_THE_PHONE.has(name)) old.setAttribute(name, value);
  }
  morph(old, fresh);
}
