import { Vector3 } from "three";
import type { Frame } from "../core/frame";
import type { Triple } from "../core/level";

/** A burst of filtered noise over a gliding tone, or notes that overlap. Pitches are in hertz, from start to end. */
type Voice = { seconds: number; gain: number } & (
  | { noise: readonly [number, number]; tone: readonly [number, number] }
  | { notes: readonly number[]; apart: number; wave: OscillatorType }
);

const voices = {
  shot: { seconds: 0.25, gain: 0.25, noise: [3200, 500], tone: [420, 110] },
  blast: { seconds: 1.3, gain: 0.7, noise: [1800, 60], tone: [110, 28] },
  rumble: { seconds: 0.7, gain: 0.4, noise: [420, 90], tone: [70, 45] },
  // Those that a game can play: Sounds in server/internal/room/audience.go.
  click: { seconds: 0.06, gain: 0.3, noise: [6000, 2000], tone: [1400, 900] },
  chime: { seconds: 1.2, gain: 0.25, notes: [1047, 1568], apart: 0.12, wave: "sine" },
  coin: { seconds: 0.35, gain: 0.1, notes: [880, 1397], apart: 0.07, wave: "square" },
  fanfare: { seconds: 0.9, gain: 0.3, notes: [392, 523, 659, 784, 1047], apart: 0.13, wave: "triangle" },
  buzz: { seconds: 0.4, gain: 0.2, notes: [147, 110], apart: 0.15, wave: "sawtooth" },
  thud: { seconds: 0.3, gain: 0.6, noise: [500, 80], tone: [130, 45] },
  whoosh: { seconds: 0.8, gain: 0.35, noise: [500, 7000], tone: [30, 60] },
  boom: { seconds: 1.6, gain: 0.7, noise: [1400, 50], tone: [90, 25] },
} satisfies Record<string, Voice>;

export type Sound = keyof typeof voices;

export function isSound(name: string): name is Sound {
  return Object.hasOwn(voices, name);
}

/** Plays a sound at a place in the player's room, as they would hear it. */
export function playAt(sounds: Pick<Sounds, "play">, { self, gaze }: Frame, sound: Sound, at: Triple): void {
  if (!self) return;
  const offset = new Vector3(...at).sub(self.position);
  const right = offset.x * Math.cos(gaze.yaw) - offset.z * Math.sin(gaze.yaw);
  // What is close is heard in both ears.
  sounds.play(sound, offset.length(), right / (offset.length() + 4));
}

/** A sound is half as loud from this many metres. */
const halfGainDistance = 18;
/** More than this at once are left out, as they would only be louder. */
const maxPlaying = 8;

/** Makes the sounds of skills and games, with no recordings. */
export class Sounds {
  muted = false;
  /** How many have been started. */
  played = 0;
  private playing = 0;
  private output: { context: AudioContext; limiter: AudioNode; noise: AudioBuffer } | undefined;

  /** Browsers keep a page silent until the player has pressed something. Call this when they have. */
  wake(): void {
    if (!("AudioContext" in globalThis)) return;
    if (!this.output) {
      const context = new AudioContext();
      const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
      noise.getChannelData(0).forEach((_, i, samples) => (samples[i] = Math.random() * 2 - 1));
      const limiter = context.createDynamicsCompressor();
      limiter.connect(context.destination);
      this.output = { context, limiter, noise };
    }
    if (this.output.context.state === "suspended") void this.output.context.resume();
  }

  /** `pan` runs from -1, on the left, to 1. A sound that cannot be played now is dropped, never kept for later. */
  play(sound: Sound, distance: number, pan: number): void {
    if (this.muted || this.playing >= maxPlaying || this.output?.context.state !== "running") return;
    const { context, limiter, noise } = this.output;
    const voice: Voice = voices[sound];
    const panner = new StereoPannerNode(context, { pan });
    panner.connect(limiter);
    /** Starts sources that die away together, into the envelope that it returns. */
    const strike = (start: number, ...sources: AudioScheduledSourceNode[]) => {
      const envelope = new GainNode(context);
      glide(envelope.gain, [voice.gain / (1 + distance / halfGainDistance), 0.0005], start, voice.seconds);
      envelope.connect(panner);
      for (const source of sources) {
        source.start(start);
        source.stop(start + voice.seconds);
      }
      return envelope;
    };
    const now = context.currentTime;
    let last = new OscillatorNode(context);
    if ("notes" in voice) {
      voice.notes.forEach((frequency, place) => {
        last = new OscillatorNode(context, { frequency, type: voice.wave });
        last.connect(strike(now + place * voice.apart, last));
      });
    } else {
      const [hiss, filter] = [
        new AudioBufferSourceNode(context, { buffer: noise, loop: true }),
        new BiquadFilterNode(context),
      ];
      glide(filter.frequency, voice.noise, now, voice.seconds);
      glide(last.frequency, voice.tone, now, voice.seconds);
      last.connect(hiss.connect(filter).connect(strike(now, hiss, last)));
    }
    last.onended = () => this.playing--;
    this.playing++;
    this.played++;
  }
}

function glide(value: AudioParam, [from, to]: readonly [number, number], start: number, seconds: number): void {
  value.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
}
