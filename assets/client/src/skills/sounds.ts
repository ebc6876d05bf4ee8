/** A burst of filtered noise over a falling tone. Pitches are in hertz, from its start to its end. */
interface Voice {
  seconds: number;
  gain: number;
  noise: readonly [number, number];
  tone: readonly [number, number];
}

const voices = {
  shot: { seconds: 0.25, gain: 0.25, noise: [3200, 500], tone: [420, 110] },
  blast: { seconds: 1.3, gain: 0.7, noise: [1800, 60], tone: [110, 28] },
  rumble: { seconds: 0.7, gain: 0.4, noise: [420, 90], tone: [70, 45] },
} satisfies Record<string, Voice>;

export type Sound = keyof typeof voices;

/** A sound is half as loud from this many metres. */
const halfGainDistance = 18;
/** More than this at once are left out, as they would only be louder. */
const maxPlaying = 8;

/** Makes the skills' sounds, with no recordings. */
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
    const voice = voices[sound];
    const [start, end] = [context.currentTime, context.currentTime + voice.seconds];
    const glide = (value: AudioParam, [from, to]: readonly [number, number]) =>
      value.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const [envelope, filter] = [new GainNode(context), new BiquadFilterNode(context)];
    const [hiss, tone] = [
      new AudioBufferSourceNode(context, { buffer: noise, loop: true }),
      new OscillatorNode(context),
    ];
    glide(envelope.gain, [voice.gain / (1 + distance / halfGainDistance), 0.0005]);
    glide(filter.frequency, voice.noise);
    glide(tone.frequency, voice.tone);
    hiss.connect(filter).connect(envelope);
    tone.connect(envelope).connect(new StereoPannerNode(context, { pan })).connect(limiter);
    for (const source of [hiss, tone]) {
      source.start(start);
      source.stop(end);
    }
    tone.onended = () => this.playing--;
    this.playing++;
    this.played++;
  }
}
