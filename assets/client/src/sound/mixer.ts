import { sampleRate } from "./synthesis";
import { isSound, samplesOf, soundNames } from "./voices";

interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** What can be changed while a sound plays. */
export interface Tuning {
  /** Without one it is heard from nowhere. If the place moves, the sound follows. */
  at?: Place;
  volume?: number;
  /** 2 is twice as fast, and an octave up. */
  rate?: number;
}

export interface Manner extends Tuning {
  loop?: boolean;
  /** Fades out the copies that are playing, where otherwise it would be laid over them. */
  restart?: boolean;
}

/** A sound is half as loud from this many metres. */
const halfGainDistance = 18;
/** More than this at once are left out, as they would only be louder. */
export const maxPlaying = 32;
/** The time constant of every change of loudness. It is short enough to seem sudden, and long enough not to click. */
const easeSeconds = 0.012;
/** How many of a game's own files are kept decoded. */
const maxFiles = 256;

/** How loud a place is to someone who faces a yaw, and on which side, from -1 on the left to 1. */
export function hearing(at: Place, ear: Place, yaw: number): { gain: number; pan: number } {
  const [x, z] = [at.x - ear.x, at.z - ear.z];
  const distance = Math.hypot(x, at.y - ear.y, z);
  // What is close is heard in both ears.
  return { gain: 1 / (1 + distance / halfGainDistance), pan: (x * Math.cos(yaw) - z * Math.sin(yaw)) / (distance + 4) };
}

/** A sound that has been asked for. It can be stopped at any time, even before its file has come. */
export class Playing {
  ended = false;
  private nodes: { source: AudioBufferSourceNode; level: GainNode; panner: StereoPannerNode } | undefined;

  constructor(
    readonly sound: string,
    readonly manner: Manner,
  ) {}

  stop(): void {
    if (this.nodes && !this.ended) {
      const { source, level } = this.nodes;
      level.gain.setTargetAtTime(0, source.context.currentTime, easeSeconds);
      source.stop(source.context.currentTime + 10 * easeSeconds);
    }
    this.ended = true;
  }

  start(buffer: AudioBuffer, output: AudioNode, ear: Place, yaw: number): void {
    if (this.ended) return;
    const [{ context }, { loop = false }, { gain, pan, rate }] = [output, this.manner, this.heard(ear, yaw)];
    const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: rate });
    // Only a loop starts in the middle of a wave.
    const [level, panner] = [new GainNode(context, { gain: loop ? 0 : gain }), new StereoPannerNode(context, { pan })];
    source.connect(level).connect(panner).connect(output);
    source.onended = () => {
      this.ended = true;
      panner.disconnect();
    };
    source.start();
    this.nodes = { source, level, panner };
    this.follow(ear, yaw);
  }

  follow(ear: Place, yaw: number): void {
    if (!this.nodes || this.ended) return;
    const [{ source, level, panner }, { gain, pan, rate }] = [this.nodes, this.heard(ear, yaw)];
    const ease = (value: AudioParam, to: number) => {
      if (Math.abs(value.value - to) > 0.004) value.setTargetAtTime(to, source.context.currentTime, 4 * easeSeconds);
    };
    ease(level.gain, gain);
    ease(panner.pan, pan);
    ease(source.playbackRate, rate);
  }

  private heard(ear: Place, yaw: number) {
    const { at = ear, volume = 1, rate = 1 } = this.manner;
    const { gain, pan } = hearing(at, ear, yaw);
    // Audio parameters throw at what is not finite.
    return Number.isFinite(gain * volume * pan * rate)
      ? { gain: gain * volume, pan, rate }
      : { gain: 0, pan: 0, rate: 1 };
  }
}

/** Plays the page's own sounds by name, and a game's by address. */
export class Mixer {
  /** How many times each has been started. */
  readonly played: Record<string, number> = {};
  /** Hears, in words for the player, of a file that cannot be played. */
  failed: (reason: string) => void = () => undefined;
  private playing: Playing[] = [];
  /** Loops that were asked for before the page could make sound. */
  private readonly waiting: Playing[] = [];
  private output: GainNode | undefined;
  private readonly buffers = new Map<string, AudioBuffer | Promise<AudioBuffer | undefined>>();
  private listener = { ear: { x: 0, y: 0, z: 0 }, yaw: 0 };
  private level = 1;

  get awake(): boolean {
    return this.output !== undefined && this.level > 0;
  }

  set volume(volume: number) {
    // Squared, so that equal steps sound about equal.
    this.level = volume * volume;
    this.output?.gain.setTargetAtTime(this.level, this.output.context.currentTime, easeSeconds);
  }

  /** Browsers keep a page silent until the player has pressed something. Call this when they have. */
  wake(): void {
    if (!this.output && this.level > 0 && "AudioContext" in globalThis) this.open(new AudioContext());
    const context = this.output?.context;
    if (context?.state === "suspended" && context instanceof AudioContext) context.resume().catch(() => undefined);
  }

  open(context: BaseAudioContext): void {
    this.output = new GainNode(context, { gain: this.level });
    const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, ratio: 12 });
    this.output.connect(limiter).connect(context.destination);
  }

  /** A loop waits until the page may make sound. Anything else that cannot be played now is dropped. */
  play(sound: string, manner: Manner = {}): Playing {
    if (!isSound(sound) && !/[./]/.test(sound)) {
      throw new Error(`There is no sound "${sound}". Give a file's address, or one of: ${soundNames.join(", ")}.`);
    }
    const playing = new Playing(sound, { ...manner });
    if (manner.restart) for (const other of this.playing) if (other.sound === sound) other.stop();
    this.playing = this.playing.filter(({ ended }) => !ended);
    // A device that has not started would play all that it had been given at once.
    const audible =
      this.awake && !(this.output?.context instanceof AudioContext && this.output.context.state !== "running");
    if (this.playing.length >= maxPlaying || !(audible || manner.loop)) playing.stop();
    else this.playing.push(playing);
    if (this.output) this.begin(playing, this.output);
    else if (!playing.ended) this.waiting.push(playing);
    return playing;
  }

  /** Moves the listener, and whatever is playing. */
  listen({ x, y, z }: Place, yaw: number): void {
    this.listener = { ear: { x, y, z }, yaw };
    if (this.output) for (const playing of this.waiting.splice(0)) this.begin(playing, this.output);
    for (const playing of this.playing) playing.follow(this.listener.ear, yaw);
  }

  private begin(playing: Playing, output: AudioNode): void {
    if (playing.ended) return;
    const { sound } = playing;
    const buffer = this.buffers.get(sound) ?? this.load(sound, output.context);
    if (this.buffers.size > maxFiles + soundNames.length) this.buffers.clear();
    this.buffers.set(sound, buffer);
    this.played[sound] = (this.played[sound] ?? 0) + 1;
    const start = (ready?: AudioBuffer) =>
      ready ? playing.start(ready, output, this.listener.ear, this.listener.yaw) : playing.stop();
    if (buffer instanceof Promise) void buffer.then(start);
    else start(buffer);
  }

  private load(sound: string, context: BaseAudioContext): AudioBuffer | Promise<AudioBuffer | undefined> {
    if (isSound(sound)) {
      const samples = samplesOf(sound);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      return buffer;
    }
    return fetch(sound)
      .then(async (response) => context.decodeAudioData(await response.arrayBuffer()))
      .catch(() => {
        this.failed(`The sound ${sound} cannot be played.`);
        return undefined;
      });
  }
}
