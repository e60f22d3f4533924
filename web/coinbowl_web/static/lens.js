// @ts-check
// Opens the camera that suits a dish, and holds steady what a browser can hold.

import { recall } from "./phone.js";

const SIZE = { width: { ideal: 1280 }, height: { ideal: 960 } };
const SETTLING = 2_500; // milliseconds for the camera's own white balance

/** @param {MediaTrackConstraints} which */
async function film(which) {
  return (await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } })).getVideoTracks()[0];
}

export async function allCameras() {
  return (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
}

/** @param {MediaDeviceInfo & Partial<InputDeviceInfo>} camera */
const facesAway = (camera) =>
  camera.label === "Back Camera" || camera.getCapabilities?.().facingMode?.includes("environment");

/**
 * An iPhone's first choice is its “Back Triple Camera” or the like, which changes lens when a hand comes near.
 * Only a name tells its plain “Back Camera”, and names are translated, so the shortest is taken.
 * @param {MediaDeviceInfo[]} cameras
 * @param {MediaStreamTrack} track
 */
function plainerThan(cameras, track) {
  const plainer = cameras.filter((camera) => facesAway(camera) && camera.label.length < track.label.length);
  return plainer.sort((one, other) => one.label.length - other.label.length)[0];
}

/** The one that was chosen on this device, or else the one on its back. They are named only once one is open. */
export async function openLens() {
  const track = await film({ facingMode: "environment" });
  const cameras = await allCameras();
  const wanted = cameras.find((camera) => camera.deviceId === recall("camera", null)) ?? plainerThan(cameras, track);
  if (!wanted || wanted.deviceId === track.getSettings().deviceId) return track;
  track.stop();
  return film({ deviceId: { exact: wanted.deviceId } });
}

/**
 * Or a hand would tint the coins. Exposure and focus are left to the camera: on Android, “manual” does not
 * hold them where they are, but sets an ISO and a distance that were never measured.
 * @param {MediaStreamTrack} track
 */
export function holdColours(track) {
  const manual = /** @type {MediaTrackConstraintSet} */ ({ whiteBalanceMode: "manual" });
  const hold = () => track.applyConstraints({ ...track.getConstraints(), advanced: [manual] }).catch(() => {});
  setTimeout(hold, SETTLING);
}
