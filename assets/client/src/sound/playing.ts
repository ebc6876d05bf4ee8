export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** What can be changed while a sound plays. */
interface Tuning {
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
/** The time constant of every change of loudness. It is short enough to seem sudden, and long enough not to click. */
export const easeSeconds = 0.012;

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
