// @ts-check
// Makes this device the table's camera: opens it, keeps it awake, and says how it is doing.

import { part } from "./dom.js";
import { Frames } from "./frames.js";
import { allCameras, holdColours, openLens } from "./lens.js";
import { keep } from "./phone.js";
import { send } from "./send.js";

/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: "The browser may not use the camera. Allow it in the site’s settings, then try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another program is using the camera. Close it, then try again.",
};

const video = /** @type {HTMLVideoElement} */ (part("viewfinder"));
const menu = /** @type {HTMLSelectElement} */ (part("sender-device"));
/** @type {MediaStreamTrack | undefined} */
let track;
let opening = false;

/** @type {(text: string, offer?: string, action?: () => void) => void} */
function status(text, offer, action) {
  part("sender-status").textContent = text;
  Object.assign(part("sender-go"), { hidden: !offer, textContent: offer ?? "", onclick: action });
}

/** @param {{ status?: number, error?: string }?} refusal of the last frame */
function tell(refusal) {
  if (refusal === null) status("Sending. Leave this page open.");
  else if (refusal.status !== 409) status(refusal.error ?? "The table does not answer: check the Wi-Fi. Trying again…");
  else if (part("sender").dataset.chosen === "true") status(`${refusal.error}`, "Take over as the camera", takeOver);
  else status("The table has another camera.", "Use this device’s camera instead", choose);
}

const frames = new Frames(video, tell);
const takeOver = () => frames.takeOver();

// The mount is left alone: only a person knows where the camera looks from.
async function choose() {
  if (await send({ type: "set_device", camera: "browser" })) takeOver();
}

async function open() {
  if (opening) return;
  opening = true;
  track?.stop();
  try {
    track = await openLens();
    track.onended = () => setTimeout(resume, 1_000);
    video.srcObject = new MediaStream([track]);
    await video.play();
    frames.start();
    holdColours(track);
    stayAwake();
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    status(TROUBLES[name] ?? `The camera did not start (${name}).`, "Try again", open);
  }
  opening = false;
  list(await allCameras());
}

/** @param {MediaDeviceInfo[]} cameras */
function list(cameras) {
  menu.replaceChildren(...cameras.map((camera, n) => new Option(camera.label || `Camera ${n + 1}`, camera.deviceId)));
  menu.value = track?.getSettings().deviceId ?? "";
  menu.closest("label")?.toggleAttribute("hidden", cameras.length < 2);
}

// iOS grants this only to a tap, and from then on without one.
async function stayAwake() {
  const held = await navigator.wakeLock?.request("screen").catch(() => null);
  const tapped = navigator.userActivation?.isActive;
  part("stay-awake").hidden = Boolean(held || tapped || !navigator.wakeLock);
  part("may-sleep").hidden = Boolean(held) || !part("stay-awake").hidden;
}

function resume() {
  if (document.hidden || !track) return;
  if (track.readyState === "ended") return open();
  video.play();
  stayAwake();
}

if (video && !navigator.mediaDevices) {
  part("insecure").hidden = false;
  document.body.classList.add("insecure");
} else if (video) {
  menu.onchange = () => {
    keep("camera", menu.value);
    open();
  };
  part("refocus").onclick = open;
  document.addEventListener("click", () => part("stay-awake").hidden || stayAwake());
  document.addEventListener("visibilitychange", resume);
  const { chosen, inUse } = part("sender").dataset;
  open().then(() => {
    if (track && chosen === "false" && inUse === "false") choose();
  });
}
