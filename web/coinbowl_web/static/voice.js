// @ts-check
// Makes this device the table's speaker, with the browser's own speech and sounds.

import { part } from "./dom.js";
import { recall, unlockSpeech } from "./phone.js";
import { hasTheTurn, takeTheTurn } from "./tabs.js";
import { toast } from "./taps.js";

/** @typedef {{ say: string, whole?: boolean, cue: { chime: number[], pace?: string } }} News */

const STALE = 3_000; // milliseconds, after which a sentence is not worth starting
const GREETING = { say: "I will call the shots.", cue: { chime: [784, 1175] } };
const NO_SPEECH = "This browser cannot speak, so it only chimes. Install an English voice, or use another device.";
const PLAIN_VOICE = /Samantha|Daniel|Karen|Moira|Tessa|Rishi/; // Apple lists joke voices ahead of these

const audio = new AudioContext();
const level = () => recall("voice", "off");
let quietFrom = 0; // by the audio's clock
/** @type {(News & { at: number })[]} */
let waiting = [];
/** @type {SpeechSynthesisUtterance?} */
let speaking = null;
let maySpeak = false; // a browser may drop all speech until its page is touched
let failing = false;

/** @param {number[]} notes in hertz */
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

// One on the device comes first, as the table may have no internet.
function englishVoice() {
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    8 * +voice.localService +
    4 * +PLAIN_VOICE.test(voice.name) +
    2 * +voice.default +
    +(voice.lang === navigator.language);
  const english = speechSynthesis.getVoices().filter((voice) => /^en\b|^en_/.test(voice.lang));
  return english.sort((one, other) => merit(other) - merit(one))[0] ?? null;
}

/** @param {string} say */
const firstSentence = (say) => say.match(/^.*?[.?!](?= |$)/)?.[0] ?? say;

// In a volley each flip gets only its first sentence, faster, and what has grown stale is dropped.
function speakNext() {
  waiting = waiting.filter((news) => performance.now() - news.at < STALE || news.cue.pace === "lasting").slice(-4);
  const news = waiting.shift();
  speaking = null;
  if (!news) return;
  const volley = waiting.some((next) => next.cue.pace === "volley");
  speak(volley && !news.whole ? firstSentence(news.say) : news.say, volley ? 1.35 : 1.05);
}

/** @type {(text: string, rate: number) => void} */
function speak(text, rate) {
  const [utterance, voice] = [new SpeechSynthesisUtterance(text), englishVoice()];
  let heard = false;
  const finish = () => {
    if (speaking !== utterance) return;
    report(heard);
    speakNext();
  };
  speaking = Object.assign(utterance, { voice, rate, lang: voice?.lang.replace("_", "-") ?? "en-US" });
  utterance.onstart = () => (heard = true);
  utterance.onerror = finish;
  utterance.onend = () => {
    heard = true;
    finish();
  };
  speechSynthesis.speak(utterance);
  setTimeout(finish, 2_000 + 90 * text.length); // some browsers never say that they have finished
}

/** @param {boolean} heard A failure is told once, until speech works again. */
function report(heard) {
  if (!heard && !failing && maySpeak) toast(NO_SPEECH);
  failing = !heard && maySpeak;
}

/** @param {News[]} happenings */
export function hear(happenings) {
  if (level() === "off" || !happenings.length || !hasTheTurn()) return;
  const worthASound = happenings.filter((news, n) => news.cue.pace !== "passing" || n === happenings.length - 1);
  for (const news of worthASound) chime(news.cue.chime);
  if (level() !== "words") return;
  if (!window.speechSynthesis) return report(false);
  waiting.push(...happenings.filter((news) => news.say).map((news) => ({ ...news, at: performance.now() })));
  if (!speaking) speakNext();
}

// Asks for a tap while one is needed, and otherwise makes this tab the one that is heard.
function tend() {
  const ready = audio.state === "running" && (maySpeak || level() !== "words");
  part("unmute").hidden = ready || level() === "off";
  takeTheTurn(ready && level() !== "off");
  // iOS's silent switch mutes chimes, unless they count as music.
  if (navigator.audioSession) navigator.audioSession.type = level() === "off" ? "auto" : "playback";
}

function allowSpeech() {
  maySpeak = true;
  tend();
}

function touched() {
  audio.resume();
  if (!maySpeak) unlockSpeech();
  allowSpeech();
}

export function greet() {
  if (speaking) speechSynthesis.cancel();
  [waiting, speaking, failing] = [[], null, false];
  allowSpeech();
  audio.resume().then(() => {
    tend();
    hear([GREETING]);
  });
}

for (const event of ["click", "keydown"]) document.addEventListener(event, touched);
document.addEventListener("visibilitychange", tend);
audio.onstatechange = tend;
unlockSpeech(allowSpeech); // some browsers remember a tap from the page before
setTimeout(tend, 500);
