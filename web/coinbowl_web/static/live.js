// Follows the table's event stream, and says so plainly whenever it cannot.

import { recall } from "./phone.js";

const SILENCE = 10_000; // two missed heartbeats, and a margin
const RETRY = 1_000;
const GRACE = 1_500; // a stream that is merely being renewed is back sooner than this

export function follow(url, onPage, onConnect) {
  let source, timer, warning;

  const mark = (cutOff) => {
    clearTimeout(warning);
    warning = null;
    document.body.classList.toggle("cut-off", cutOff);
    document.getElementById("cut-off").hidden = !cutOff;
  };
  const hangUp = () => {
    source?.close();
    clearTimeout(timer);
  };
  const expectNews = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (mark(true), connect()), SILENCE);
  };
  const connect = () => {
    hangUp();
    if (document.hidden && recall("voice", "off") === "off") return; // a phone in a pocket should hold no thread of the Pi, unless it speaks
    expectNews();
    source = new EventSource(url);
    source.onmessage = (event) => {
      expectNews();
      onPage(JSON.parse(event.data));
      mark(false);
    };
    source.onopen = onConnect;
    source.addEventListener("beat", expectNews);
    source.onerror = () => {
      hangUp();
      warning ??= setTimeout(mark, GRACE, true);
      timer = setTimeout(connect, RETRY);
    };
  };
  const startAfresh = () => (mark(true), connect());

  // iOS ends a background stream with no error, so every return to the page starts a new one.
  document.addEventListener("visibilitychange", startAfresh);
  addEventListener("pageshow", (event) => event.persisted && startAfresh());
  addEventListener("pagehide", hangUp);
  addEventListener("online", startAfresh);
  addEventListener("offline", startAfresh);
  connect();
}
