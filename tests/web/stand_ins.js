// Phones, as their browsers' sources have them. A test calls one of these before a page loads.

// Playwright's own calls count as a user's, so a tap is told by its event.
const inATap = () => window.event?.isTrusted && window.event.type === "click";
const replace = (owner, name, value) => Object.defineProperty(owner, name, { value, configurable: true });

// WebKit's SpeechSynthesis.cpp: `speak` does nothing until it has once been called inside a tap.
function speech({ locked = false, broken = false, voices = [] } = {}) {
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) {
    this.text = text;
  };
  const speak = (utterance) => {
    locked &&= !inATap();
    if (locked) return;
    if (utterance.text && !broken) said.push(utterance);
    setTimeout(() => (broken ? utterance.onerror?.({ error: "synthesis-failed" }) : utterance.onend?.()));
  };
  replace(window, "speechSynthesis", { speak, cancel() {}, getVoices: () => voices });
  replace(navigator, "audioSession", { type: "auto" });
}

// The first label is the camera that `facingMode: "environment"` gives.
function cameras(labels, dress = () => {}) {
  const devices = labels.map((label) => {
    const facingMode = [/Front|front/.test(label) ? "user" : "environment"];
    return { kind: "videoinput", label, deviceId: label, getCapabilities: () => ({ facingMode }) };
  });
  const getUserMedia = async ({ video }) => {
    const canvas = document.createElement("canvas");
    setInterval(() => canvas.getContext("2d").fillRect(0, 0, 300, 150), 200);
    const stream = canvas.captureStream();
    [window.track] = stream.getVideoTracks();
    replace(track, "label", video.deviceId?.exact ?? labels[0]);
    track.getSettings = () => ({ deviceId: track.label });
    dress(track);
    return stream;
  };
  replace(navigator, "mediaDevices", { getUserMedia, enumerateDevices: async () => devices });
}

// Chromium's VideoCaptureCamera2.java: the ISO and the distance that it tells are its request's, not the sensor's.
// So "manual" moves the sensor to those, and only white balance is locked where it is.
function android() {
  window.sensor = { iso: 800, metres: 0.2, coloursLocked: false };
  cameras(["camera2 0, facing back", "camera2 1, facing front", "camera2 2, facing back"], (track) => {
    const [both, told] = [["manual", "continuous"], { exposureTime: 330, iso: 100, focusDistance: 5, colorTemperature: 0 }];
    track.getCapabilities = () => ({ focusMode: both, exposureMode: both, whiteBalanceMode: both });
    track.getSettings = () => ({ deviceId: track.label, ...told });
    track.applyConstraints = async ({ advanced }) => {
      const wishes = Object.assign({}, ...advanced);
      if (wishes.exposureMode === "manual") sensor.iso = told.iso;
      if (wishes.focusMode === "manual") sensor.metres = told.focusDistance;
      sensor.coloursLocked = wishes.whiteBalanceMode === "manual";
      window.settled = Object.values(wishes).includes("manual");
    };
  });
}

// WebKit's AVVideoCaptureSource.mm ranks cameras of several lenses first, and its WakeLock.cpp wants one tap.
function iphone(labels) {
  cameras(labels);
  window.awake = false;
  replace(navigator, "userActivation", Object.defineProperty({}, "isActive", { get: inATap }));
  const request = async () => {
    awake ||= inATap();
    if (!awake) throw new DOMException("Permission was denied", "NotAllowedError");
    return {};
  };
  replace(navigator, "wakeLock", { request });
}
