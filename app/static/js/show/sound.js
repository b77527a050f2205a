// The optional gong, and the drums and horns that go with it. All are synthesised, so there is no file to fetch.
const TICKING_SECONDS = 5;
// A gong's partials are not harmonic: each is a multiple of the lowest tone, a loudness and seconds to die away.
const GONG = [[1, 0.3, 6], [1.51, 0.2, 5], [2.03, 0.16, 4.5], [2.68, 0.12, 3.5], [3.42, 0.08, 3], [4.9, 0.05, 2], [6.7, 0.03, 1.2]];
let context;

export const isSoundBlocked = () => context !== undefined && context.state !== "running";

/** Browsers allow sound only once somebody has touched the page, so call this from a tap or a key. */
export function switchSound(isOn, onChange = () => {}) {
  if (isOn) {
    context ??= new AudioContext();
    context.onstatechange = onChange;
    context.resume();
  } else {
    context?.close();
    context = undefined;
  }
  onChange();
}

function tone(pitch, { type = "sine", loudness = 0.3, seconds = 0.3, after = 0, fallTo = pitch }) {
  const start = context.currentTime + after;
  const [oscillator, envelope] = [new OscillatorNode(context, { type }), new GainNode(context, { gain: 0 })];
  oscillator.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(fallTo, start + seconds);
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

export function gong() {
  if (!context) return;
  for (const [multiple, loudness, seconds] of GONG) tone(130 * multiple, { loudness, seconds, fallTo: 128 * multiple });
}

const drum = () => tone(190, { loudness: 0.6, fallTo: 55 });
const horns = (...pitches) => pitches.forEach((pitch, index) =>
  tone(pitch, { type: "sawtooth", loudness: 0.14, after: index * 0.17, seconds: index === pitches.length - 1 ? 1.8 : 0.35 }));

const SOUNDS = {
  clash: gong,
  capture: drum,
  stand: drum,
  title: () => horns(392, 523),
  cut_off: () => tone(440, { type: "sawtooth", loudness: 0.15, seconds: 0.9, fallTo: 90 }),
  herald: () => horns(294, 294, 440),
  ceremony: ({ place }) => place && horns(392, 392, 523),
  victory: () => horns(392, 523, 659, 784, 659, 784, 1047),
  countdown: ({ until }, moment) => until - moment <= TICKING_SECONDS && tone(880, { seconds: 0.15 }),
};

export function sound(beat, moment) {
  if (context?.state === "running") SOUNDS[beat.kind]?.(beat, moment);
}
