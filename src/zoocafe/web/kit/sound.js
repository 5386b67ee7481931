/** Quiet sounds, made on the spot: soft notes like a toy marimba's. */

import { isInstant } from "./motion.js";
import { settings } from "./settings.js";

/** Each sound's notes, in semitones from the A above middle C. */
const TUNES = {
  tap: [10],
  card: [-9],
  deal: [-9, -7, -5, -2],
  move: [-2, -5],
  turn: [3, 10],
  good: [3, 7, 10],
  bad: [-11, -14],
  lock: [-14, -2],
  reveal: [7, 10, 15],
  win: [3, 7, 10, 15, 10, 15],
};
const NOTE_GAP = 0.085;
const VOLUME = 0.06;
const TOO_LATE_MS = 400;

/** @type {AudioContext | undefined} */
let audio;
let touched = false;

// After a call or a locked screen, iOS leaves audio "interrupted" until a touch resumes it.
for (const gesture of ["click", "keydown"]) {
  const wake = () => {
    touched = true;
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
  };
  addEventListener(gesture, wake, { capture: true });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // Browsers refuse sound before the first tap; and skipped steps would all sound at once.
  const skipped = isInstant() && !["tap", "turn", "win"].includes(name);
  if (settings.mute || skipped || !touched) return;
  audio ??= new AudioContext();
  void play(audio, name);
}

/**
 * @param {AudioContext} audio
 * @param {keyof typeof TUNES} name
 */
async function play(audio, name) {
  const asked = performance.now();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  // Otherwise all that was missed during a pause would sound together at its end.
  if (audio.state !== "running" || performance.now() - asked > TOO_LATE_MS) return;
  for (const [place, semitones] of TUNES[name].entries()) {
    const start = audio.currentTime + place * NOTE_GAP;
    const note = new OscillatorNode(audio, { frequency: 440 * 2 ** (semitones / 12) });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(name === "tap" ? VOLUME / 3 : VOLUME, start + 0.006);
    loudness.gain.exponentialRampToValueAtTime(0.0001, start + 0.3);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  }
}
