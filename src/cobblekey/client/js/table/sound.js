/** Sound effects, synthesised with Web Audio. They are off by default. */

import { readStored, writeStored } from "../lib/storage.js";

/** Each sound's notes, in hertz. */
const NOTES = {
  pick: [440],
  place: [294],
  score: [523, 659, 784],
  turn: [587, 880],
  refuse: [196, 165],
  end: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.09;

/** @typedef {keyof typeof NOTES} Sound */

/** @type {AudioContext | undefined} */
let audio;

export function soundIsOn() {
  return readStored("sound") === true;
}

/** @param {boolean} on */
export function setSound(on) {
  writeStored("sound", on);
  sound("turn");
}

/** @param {Sound} name */
export function sound(name) {
  // Until the page has been touched, a browser holds notes back and then plays them all at once.
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of NOTES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2.5 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.15, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
