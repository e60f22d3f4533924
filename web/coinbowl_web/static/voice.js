// Makes this device the table's speaker, with the browser's own speech and sounds.

import { recall } from "./phone.js";

const STALE = 3_000; // milliseconds, after which a sentence is not worth starting
const GREETING = { say: "I will call the shots.", cue: { chime: [784, 1175] } };

const audio = new (window.AudioContext ?? window.webkitAudioContext)();
const level = () => recall("voice", "off");
let quietFrom = 0; // by the audio's clock
let waiting = [];
let speaking = null;

function chime(notes) {
  if (audio.state !== "running" || quietFrom - audio.currentTime > 0.6) return;
  for (const hertz of notes) {
    const start = Math.max(audio.currentTime, quietFrom);
    const [tone, loudness] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.value = hertz;
    loudness.gain.setValueAtTime(0.3, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
    quietFrom = start + 0.09;
  }
}

const firstSentence = (say) => say.match(/^.*?[.?!](?= |$)/)?.[0] ?? say;

// In a volley each flip gets only its first sentence, faster, and what has grown stale is dropped.
function speakNext() {
  waiting = waiting.filter((news) => performance.now() - news.at < STALE || news.cue.pace === "lasting").slice(-4);
  const news = waiting.shift();
  speaking = null;
  if (!news) return;
  const volley = waiting.some((next) => next.cue.pace === "volley");
  const utterance = new SpeechSynthesisUtterance(volley && !news.whole ? firstSentence(news.say) : news.say);
  const done = () => speaking === utterance && speakNext();
  speaking = Object.assign(utterance, { lang: "en", rate: volley ? 1.35 : 1.05, onend: done, onerror: done });
  speechSynthesis.speak(utterance);
  setTimeout(done, 2_000 + 90 * utterance.text.length); // some browsers never say that they have finished
}

export function hear(happenings) {
  if (level() === "off") return;
  const words = level() === "words" && window.speechSynthesis;
  const worthASound = happenings.filter((news, n) => news.cue.pace !== "passing" || n === happenings.length - 1);
  for (const news of worthASound) chime(news.cue.chime);
  if (!words) return;
  waiting.push(...happenings.filter((news) => news.say).map((news) => ({ ...news, at: performance.now() })));
  if (!speaking) speakNext();
}

// A browser makes no sound until its page has been touched, and iOS wants its first words then too.
const unmute = document.getElementById("unmute");
const ask = () => (unmute.hidden = audio.state === "running" || level() === "off");
function wake() {
  if (audio.state === "running") return;
  audio.resume();
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}
for (const event of ["click", "keydown"]) document.addEventListener(event, wake);
audio.onstatechange = ask;
setTimeout(ask, 500);

export function greet() {
  window.speechSynthesis?.cancel();
  [waiting, speaking] = [[], null];
  ask();
  audio.resume().then(() => hear([GREETING]));
}
