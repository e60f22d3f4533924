// static/vendor/idiomorph.min.js is a plain script, so it leaves a global.
declare const Idiomorph: typeof import("idiomorph").Idiomorph;

// Only Safari has this.
interface Navigator {
  audioSession?: { type: string };
}
