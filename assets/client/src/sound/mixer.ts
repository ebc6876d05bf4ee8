import { easeSeconds, Playing, type Manner, type Place } from "./playing";
import { sampleRate } from "./synthesis";
import { isSound, samplesOf, soundNames } from "./voices";

/** More than this at once are left out, as they would only be louder. */
const maxPlaying = 32;
/** How many of a game's own files are kept decoded. */
const maxFiles = 256;

/** Plays the page's own sounds by name, and a game's by address. */
export class Mixer {
  /** How many times each has been started. */
  readonly played: Record<string, number> = {};
  /** Hears, in words for the player, of a file that cannot be played. */
  failed: (reason: string) => void = () => undefined;
  /** Until there is an output, these are the loops that wait for it. */
  private playing: Playing[] = [];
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
    for (const playing of this.playing) this.begin(playing, this.output);
  }

  /** A loop waits until the page may make sound. Anything else that cannot be played now is dropped. */
  play(sound: string, manner: Manner = {}): Playing {
    const playing = new Playing(sound, { ...manner });
    if (manner.restart) for (const other of this.playing) if (other.sound === sound) other.stop();
    this.playing = this.playing.filter(({ ended }) => !ended);
    // A device that has not started would play all that it had been given at once.
    const audible =
      this.awake && !(this.output?.context instanceof AudioContext && this.output.context.state !== "running");
    if (this.playing.length >= maxPlaying || !(audible || manner.loop)) playing.stop();
    else this.playing.push(playing);
    if (this.output) this.begin(playing, this.output);
    return playing;
  }

  /** Moves the listener, and whatever is playing. */
  listen({ x, y, z }: Place, yaw: number): void {
    this.listener = { ear: { x, y, z }, yaw };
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
