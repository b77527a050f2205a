// Shakes and beeps, where the device allows either. Both need a tap on the page first.
const PITCH = 880;
/** @type {AudioContext | undefined} */
let audio;

export function unlockSound() {
  document.addEventListener("click", () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

/** @param {number[]} pattern Milliseconds, on and off by turns. */
export function signal(pattern) {
  navigator.vibrate?.(pattern);
  if (audio?.state !== "running") return;
  let start = audio.currentTime;
  for (const [index, length] of pattern.entries()) {
    if (index % 2 === 0) {
      const tone = new OscillatorNode(audio, { frequency: PITCH });
      tone.connect(audio.destination);
      tone.start(start);
      tone.stop(start + length / 1000);
    }
    start += length / 1000;
  }
}
