// The screen's sounds, synthesised. A browser allows sound only after a tap, so it starts off on every load.

// Each note is [hertz, start, seconds, wave].
const TUNES = {
  roll: [0, 0.06, 0.15, 0.21, 0.32].map((start, place) => [900 - place * 110, start, 0.04, "square"]),
  critical: [523, 659, 784, 1047].map((hertz, place) => [hertz, 0.3 + place * 0.09, 1.2, "sine"]),
  intrusion: [98, 196, 233, 392].map((hertz) => [hertz, 0.3, 3, "triangle"]),
  overreach: [147, 208, 294].map((hertz, place) => [hertz, 0.2 + place * 0.12, 0.9, "sawtooth"]),
  despair: [220, 208, 147].map((hertz, place) => [hertz, 0.3 + place * 0.3, 1.4, "triangle"]),
};
const LOUDNESS = { sine: 0.14, triangle: 0.16, square: 0.04, sawtooth: 0.05 };

let audio = null;

export const isSoundOn = () => audio !== null;

export function toggleSound() {
  if (audio) audio.close();
  audio = audio ? null : new AudioContext();
  play("roll");
}

export function play(name) {
  for (const [hertz, delay, seconds, type] of audio ? TUNES[name] : []) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type, frequency: hertz });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(LOUDNESS[type], start + 0.008);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
