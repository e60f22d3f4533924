// @ts-check
// Keeps the hunter in view, and the prey too when it is in sight, however little room the map has.

import { whenShown } from "./dom.js";

const ROOM = 70; // round the two of them, in the map's own pixels

let framed = "";

function frame() {
  const map = document.getElementById("map");
  const drawing = map?.querySelector("svg");
  if (!map || !drawing) return;
  sizes.observe(map);
  const [x, y, x2, y2] = (map.dataset.between ?? "").split(" ").map(Number);
  const { width, height } = drawing.viewBox.baseVal;
  /** @type {(across: number, down: number) => number} */
  const toFit = (across, down) => Math.min(map.clientWidth / across, map.clientHeight / down);
  const whole = toFit(width, height);
  // A hex is a touch target at its own size, so the map shrinks only to bring the prey in.
  const close = Math.min(Math.max(1, whole), toFit(Math.abs(x2 - x) + ROOM, Math.abs(y2 - y) + ROOM));
  const zoom = document.querySelector("#whole-map:checked") ? whole : close;
  drawing.style.width = `${Math.floor(width * zoom)}px`;
  const view = `${map.dataset.between} ${zoom} ${map.clientHeight}`;
  if (view === framed) return;
  framed = view;
  map.scrollTo((zoom * (x + x2) - map.clientWidth) / 2, (zoom * (y + y2) - map.clientHeight) / 2);
}

const sizes = new ResizeObserver(frame);
whenShown(frame);
document.addEventListener("change", frame);
