// The dish's outline over the camera's picture, with corners that a finger or the arrow keys can move.

import { send } from "./send.js";

const WHOLE_PICTURE = { corners: [[0, 0], [1, 0], [1, 1], [0, 1]], round: false };
const ARROWS = { ArrowLeft: [-0.02, 0], ArrowRight: [0.02, 0], ArrowUp: [0, -0.02], ArrowDown: [0, 0.02] };
const within = (share) => Math.min(1, Math.max(0, share));
const between = (one, other) => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];

let outline, dragging;

function path({ corners, round }) {
  if (!round) return `M${corners.join(" ")}z`;
  const middles = corners.map((corner, n) => between(corner, corners[(n + 1) % 4]));
  const pull = (from, to) => from.map((start, axis) => start + 0.5523 * (to[axis] - start)); // as for a circle
  const curves = corners.map((corner, n) => `C${pull(middles[(n + 3) % 4], corner)} ${pull(middles[n], corner)} ${middles[n]}`);
  return `M${middles[3]}${curves.join("")}z`;
}

function handle(holder, n) {
  const corner = Object.assign(document.createElement("button"), { type: "button", className: "corner" });
  corner.setAttribute("aria-label", `Corner ${n + 1} of the dish: drag it, or use the arrow keys`);

  function move(place) {
    outline.corners[n] = place.map(within);
    dragging = true;
    paint(holder);
  }

  async function save() {
    if (!dragging) return;
    await send({ type: "outline_dish", ...outline }, { place: corner.getBoundingClientRect() });
    dragging = false;
    setTimeout(draw, 500); // an outline that was refused springs back
  }

  corner.onpointerdown = (event) => corner.setPointerCapture(event.pointerId);
  corner.onpointermove = (event) => {
    if (!corner.hasPointerCapture(event.pointerId)) return;
    const box = holder.getBoundingClientRect();
    move([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  };
  corner.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(outline.corners[n].map((share, axis) => share + ARROWS[event.key][axis]));
  };
  corner.onpointerup = corner.onpointercancel = corner.onkeyup = save;
  return corner;
}

function build(holder) {
  holder.innerHTML = `<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><path class="shade"/><path class="rim"/></svg>`;
  holder.append(...outline.corners.map((_, n) => handle(holder, n)));
}

function paint(holder) {
  holder.querySelector(".shade").setAttribute("d", `M0 0H1V1H0z${path(outline)}`);
  holder.querySelector(".rim").setAttribute("d", path(outline));
  holder.querySelectorAll(".corner").forEach(({ style }, n) => {
    [style.left, style.top] = outline.corners[n].map((share) => `${100 * within(share)}%`);
  });
}

export function draw() {
  const holder = document.getElementById("outline");
  if (!holder || dragging) return;
  outline = JSON.parse(document.getElementById("outline-now").dataset.outline) ?? JSON.parse(JSON.stringify(WHOLE_PICTURE));
  if (holder.querySelectorAll(".corner").length !== outline.corners.length) build(holder);
  paint(holder);
}
