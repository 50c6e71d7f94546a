// Getting a player's attention when their turn comes, and keeping their screen awake until it does.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const CHIME_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
let isMuted = recall("muted") === "true";
let isPlaying = false;
let lastTurn = "";

/** @param {Table} table */
export function alertOnTurn({ game, undos, seat, view, choices, over }) {
  keepAwake(!over);
  // Everybody is asked to snap after every turn, which would make a chime mean nothing.
  if (seat === null || !choices.length || ["snap", "giving"].includes(view.phase)) return;
  const turn = [game, undos, view.hole, view.turns[seat], view.phase.startsWith("setup")].join();
  if (turn !== lastTurn) chime();
  lastTurn = turn;
}

function chime() {
  // A browser allows neither before the first touch.
  if (isMuted || !audio) return;
  navigator.vibrate?.([90, 60, 90]);
  for (const [index, frequency] of CHIME_HZ.entries()) {
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + index * NOTE_SECONDS;
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}

/** Browsers offer this only over HTTPS, or on the host's own computer.
 * @param {boolean} isWanted */
export function keepAwake(isWanted) {
  isPlaying = isWanted;
  if (isWanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

function drawMute() {
  byId("mute").setAttribute("aria-pressed", String(!isMuted));
}

function allowSound() {
  if (window.AudioContext) audio ??= new AudioContext();
  audio?.resume();
}

addEventListener("click", allowSound, true);
addEventListener("keydown", allowSound, true);
document.addEventListener("visibilitychange", () => keepAwake(isPlaying));
byId("mute").addEventListener("click", () => {
  isMuted = !isMuted;
  remember("muted", String(isMuted));
  drawMute();
  chime();
});
drawMute();
