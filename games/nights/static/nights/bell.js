// The bell, heard and felt. A browser lets a page make sound only after it has been touched.

const PARTIALS = [
  [1568, 0.35],
  [3136, 0.15],
  [4390, 0.08],
];
let audio;

document.addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

/** Three strikes end a round, and one starts it. */
export function ring(strikes = 3) {
  if (!audio) return;
  navigator.vibrate?.(Array(strikes * 2 - 1).fill(200));
  for (let strike = 0; strike < strikes; strike += 1) {
    const start = audio.currentTime + strike / 4;
    for (const [frequency, loudness] of PARTIALS) {
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(loudness, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 1.4);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 1.4);
    }
  }
}
