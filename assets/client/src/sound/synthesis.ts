// Makes sounds from arithmetic. Pitches are in hertz, and a pair glides from its first to its second.
import { Random } from "../render/art/random";

export const sampleRate = 22_050;

/** Gives the sample at each moment, in order. */
export type Signal = (seconds: number) => number;
type Glide = readonly [from: number, to: number];

const glide = ([from, to]: Glide, share: number) => from * (to / from) ** Math.min(1, share);

/** A sine, with a share of its third harmonic for an edge. */
export function tone(pitch: Glide, over = 1, edge = 0): Signal {
  let phase = 0;
  return (t) => {
    phase += (2 * Math.PI * glide(pitch, t / over)) / sampleRate;
    return Math.sin(phase) + (edge && edge * Math.sin(3 * phase));
  };
}

/** Noise with what is above a pitch taken out. It is about as loud at any. */
export function hiss(pitch: Glide, over = 1): Signal {
  const random = new Random(`hiss ${pitch.join()}`);
  let [once, twice] = [0, 0];
  return (t) => {
    const share = 1 - Math.exp((-2 * Math.PI * glide(pitch, t / over)) / sampleRate);
    once += (random.around(1) - once) * share;
    twice += (once - twice) * share;
    return twice / Math.sqrt(share);
  };
}

/** Starts a signal after a delay, and has it die away to a thousandth in so many seconds. */
export function struck(signal: Signal, seconds: number, gain = 1, delay = 0, attack = 0.003): Signal {
  return (t) => {
    const age = t - delay;
    return age < 0 || age > seconds ? 0 : gain * signal(age) * Math.min(1, age / attack) * 0.001 ** (age / seconds);
  };
}

/** Has a signal rise and fall so many times a second, by a share of itself. */
export function swelling(signal: Signal, rate: number, depth: number, gain = 1): Signal {
  return (t) => gain * signal(t) * (1 - depth * Math.sin(Math.PI * rate * t) ** 2);
}

/** Mixes signals, with its loudest sample at `peak`. A loop's end is faded into its start. */
export function render(parts: readonly Signal[], seconds: number, peak: number, loops: boolean) {
  const length = Math.round(seconds * sampleRate);
  const overlap = Math.round((loops ? 0.25 : 0) * sampleRate);
  const all = new Float32Array(length + overlap);
  for (const part of parts) for (let i = 0; i < all.length; i++) all[i] = (all[i] ?? 0) + part(i / sampleRate);
  const samples = all.slice(0, length);
  for (let i = 0; i < overlap; i++) {
    samples[i] = (all[i] ?? 0) * Math.sqrt(i / overlap) + (all[length + i] ?? 0) * Math.sqrt(1 - i / overlap);
  }
  const loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (sample * peak) / loudest);
}
