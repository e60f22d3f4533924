// Posts a video's frames to the table: many while something moves, and few while nothing does.

const LONGEST_SIDE = 960; // pixels
const QUEUED = 4; // frames
// In milliseconds.
const [MOVING, STILL, RETRY] = [60, 500, 1_000]; // between frames
const AFTER_MOVING = 1_000; // for which a coin that has just stopped is still sent at the full rate

function senderId() {
  const made = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    return (sessionStorage.sender ??= made); // so that a reload is not a second sender
  } catch {
    return made;
  }
}

export class Frames {
  // `onAnswer` is given null for a frame that was taken, or else the refusal.
  constructor(video, onAnswer) {
    Object.assign(this, { video, onAnswer, sender: senderId(), queue: [], movedAt: 0, sentAt: -Infinity, restUntil: 0 });
    this.canvas = document.createElement("canvas");
    this.glance = Object.assign(document.createElement("canvas"), { width: 96, height: 72 }).getContext("2d", { willReadFrequently: true });
  }

  start() {
    const run = (this.run = {});
    const next = () => (this.video.requestVideoFrameCallback ? this.video.requestVideoFrameCallback(take) : setTimeout(take, MOVING));
    const take = () => this.run === run && (next(), this.consider(performance.now()));
    next();
  }

  takeOver() {
    [this.takingOver, this.restUntil] = [true, 0];
  }

  consider(now) {
    const { video, canvas } = this;
    if (!video.videoWidth || video.paused || document.hidden || now - this.sentAt < MOVING || now < this.restUntil) return;
    if (this.moves()) this.movedAt = now;
    if (now - this.movedAt > AFTER_MOVING && now - this.sentAt < STILL) return;
    this.sentAt = now;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d").drawImage(video, 0, 0, width, height);
    // One frame is encoded while the last is on its way. `toBlob` would wait for an idle moment.
    const bytes = Uint8Array.from(atob(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]), (letter) => letter.charCodeAt(0));
    this.queue = [...this.queue.slice(1 - QUEUED), { bytes, time: (performance.timeOrigin + now) / 1_000 }];
    this.post();
  }

  moves() {
    this.glance.drawImage(this.video, 0, 0, 96, 72);
    const [before, now] = [this.seen, (this.seen = this.glance.getImageData(0, 0, 96, 72).data)];
    let changed = 0;
    for (let green = 1; before && green < now.length; green += 4) changed += Math.abs(now[green] - before[green]) > 20;
    return changed > 3;
  }

  async post() {
    if (this.posting) return;
    this.posting = true;
    for (let frame; (frame = this.queue.shift()); ) {
      const stop = new AbortController();
      const timer = setTimeout(() => stop.abort(), 3_000);
      const url = `/api/frames?time=${frame.time}&sender=${this.sender}${this.takingOver ? "&take_over" : ""}`;
      let refusal = {};
      try {
        const response = await fetch(url, { method: "POST", headers: { "X-Coinbowl": "1" }, body: frame.bytes, signal: stop.signal });
        refusal = response.ok ? null : { status: response.status, ...(await response.json()) };
      } catch {
        // No answer: the next frame tries again.
      }
      clearTimeout(timer);
      if (refusal) [this.queue, this.restUntil] = [[], performance.now() + RETRY];
      else if (url.endsWith("take_over")) this.takingOver = false;
      this.onAnswer(refusal);
    }
    this.posting = false;
  }
}
