// Makes this device the table's camera: opens it, keeps it awake and steady, and says how it is doing.

import { Frames } from "./frames.js";
import { send } from "./send.js";

const SETTLING = 2_500; // milliseconds for the camera's own focus and exposure, before they are locked
const part = (id) => document.getElementById(id);
const [video, go, devices] = ["viewfinder", "sender-go", "sender-device"].map(part);
const TROUBLES = {
  NotAllowedError: "The browser may not use the camera. Allow it in the site’s settings, then try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another program is using the camera. Close it, then try again.",
};

let track, locking, opening;

function status(text, offer, action) {
  part("sender-status").textContent = text;
  Object.assign(go, { hidden: !offer, textContent: offer ?? "", onclick: action });
}

const frames = video && new Frames(video, (refusal) => {
  if (refusal === null) status("Sending. Leave this page open.");
  else if (refusal.status === 409 && part("sender").dataset.chosen === "true") status(refusal.error, "Take over as the camera", () => frames.takeOver());
  else if (refusal.status === 409) status("The table has another camera.", "Use this device’s camera instead", choose);
  else status(refusal.error ?? "The table does not answer: check the Wi-Fi. Trying again…");
});

// A phone is propped above a dish, as a rule. The set-up shows that, and one tap changes it.
const choose = async () => (await send({ type: "set_device", camera: "browser", mount: "above" })) && frames.takeOver();

async function open() {
  if (opening) return;
  opening = true;
  track?.stop();
  const which = devices.value ? { deviceId: { exact: devices.value } } : { facingMode: "environment" };
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...which, width: { ideal: 1280 }, height: { ideal: 960 } } });
    [track] = video.srcObject.getVideoTracks();
    track.onended = () => setTimeout(resume, 1_000);
    await video.play();
    frames.start();
    refocus();
    stayAwake();
    await listCameras();
  } catch (error) {
    status(TROUBLES[error.name] ?? `The camera did not start (${error.name}).`, "Try again", open);
  }
  opening = false;
}

async function listCameras() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  devices.replaceChildren(...cameras.map((camera, n) => new Option(camera.label || `Camera ${n + 1}`, camera.deviceId)));
  devices.value = track.getSettings().deviceId;
  devices.closest("label").hidden = cameras.length < 2;
}

// Or a hand would pull the focus and shift the exposure with every throw. Few browsers allow it.
const LOCKS = { focusMode: ["focusDistance"], exposureMode: ["exposureTime", "iso"], whiteBalanceMode: ["colorTemperature"] };
function refocus() {
  const able = track.getCapabilities?.() ?? {};
  const modes = Object.keys(LOCKS).filter((mode) => able[mode]?.includes("manual") && able[mode].includes("continuous"));
  const apply = (wishes) => track.applyConstraints({ ...track.getConstraints(), advanced: wishes }).catch(() => {});
  if (!modes.length) return;
  apply(modes.map((mode) => ({ [mode]: "continuous" })));
  clearTimeout(locking);
  locking = setTimeout(() => {
    const now = track.getSettings();
    const known = modes.filter((mode) => now[LOCKS[mode][0]]); // locking at an unknown value would spoil the picture
    apply(known.map((mode) => ({ [mode]: "manual", ...Object.fromEntries(LOCKS[mode].filter((name) => now[name]).map((name) => [name, now[name]])) })));
  }, SETTLING);
}

async function stayAwake() {
  try {
    await navigator.wakeLock.request("screen");
    part("may-sleep").hidden = true;
  } catch {
    part("may-sleep").hidden = false;
  }
}

function resume() {
  if (document.hidden || !track) return;
  if (track.readyState === "ended") open();
  else (video.play(), stayAwake());
}

if (video && !navigator.mediaDevices) {
  part("insecure").hidden = false;
  document.body.classList.add("insecure");
} else if (video) {
  devices.onchange = open;
  part("refocus").onclick = () => track && (track.getCapabilities?.().focusMode ? refocus() : open());
  document.addEventListener("visibilitychange", resume);
  const { chosen, inUse } = part("sender").dataset;
  open().then(() => track && chosen === "false" && inUse === "false" && choose());
}
