// The bell, heard and felt. A browser lets a page make sound only after it has been touched.

import { announce } from "../ui/announce.js";

const PARTIALS = [
  [1568, 0.35],
  [3136, 0.15],
  [4390, 0.08],
];
const TEST_SHOWN_MS = 8000;
const page = /** @type {any} */ (window);
let audio;

/** Starts the sound, or starts it again: an iPhone stops it whenever the screen locks. */
function wakeSound() {
  // Without this, an iPhone whose switch is on silent plays nothing.
  if (page.navigator.audioSession) page.navigator.audioSession.type = "playback";
  const Context = page.AudioContext || page.webkitAudioContext;
  if (Context && (!audio || audio.state === "closed")) audio = new Context();
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

for (const gesture of ["click", "touchend", "keydown"]) {
  document.addEventListener(gesture, wakeSound);
}
document.addEventListener("visibilitychange", () => {
  if (audio && !document.hidden) wakeSound();
});

function strike(start) {
  for (const [frequency, loudness] of PARTIALS) {
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 1.4);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.4);
  }
}

/** Rings the bell. Three strikes end a round, and one starts it. */
export function ring(strikes = 3) {
  // Strikes that were given to a page not yet touched would sound at its first touch, much later.
  if (!audio) return;
  wakeSound();
  if (navigator.vibrate) navigator.vibrate(Array(strikes * 2 - 1).fill(200));
  for (let each = 0; each < strikes; each += 1) strike(audio.currentTime + each / 4);
}

let testsHeard = null;

/**
 * Rings and says so if the host has tested the bell since this page last heard from the night.
 * @param {BellTest | null} test
 */
export function followBellTest(test) {
  const count = test ? test.count : 0;
  const isNew = testsHeard !== null && count > testsHeard;
  testsHeard = count;
  if (isNew || !test) for (const old of document.querySelectorAll(".bell-test")) old.remove();
  if (!isNew) return;
  const notice = document.createElement("button");
  notice.className = "bell-test";
  notice.textContent = audio ? test.text : test.if_silent;
  notice.addEventListener("click", () => {
    wakeSound();
    ring();
    notice.remove();
  });
  document.body.append(notice);
  announce(notice.textContent);
  ring();
  // A screen that cannot sound keeps asking for its tap, until the round starts.
  if (audio) setTimeout(() => notice.remove(), TEST_SHOWN_MS);
}
