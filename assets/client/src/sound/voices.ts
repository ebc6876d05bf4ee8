import { hiss, render, struck, swelling, tone, type Signal } from "./synthesis";

interface Voice {
  seconds: number;
  peak: number;
  loops?: boolean;
  parts(): Signal[];
}

type Pair = readonly [number, number];

/** Noise over a tone, both falling or rising. */
function burst(seconds: number, peak: number, noise: Pair, pitch: Pair, body = 1, attack?: number): Voice {
  const parts = () => [
    struck(hiss(noise, seconds), seconds, 1, 0, attack),
    struck(tone(pitch, seconds), seconds, body),
  ];
  return { seconds, peak, parts };
}

function tune(ring: number, peak: number, notes: readonly number[], apart: number, edge = 0): Voice {
  const parts = () => notes.map((note, i) => struck(tone([note, note], 1, edge), ring, 1, i * apart));
  return { seconds: ring + apart * notes.length, peak, parts };
}

/** A church bell's hum, prime, tierce, quint and nominal, with how long each rings. */
const bellPartials = [0.5, 1, 1.19, 1.5, 2, 2.66].map((ratio) => ({ pitch: 392 * ratio, ring: 4 / (0.5 + ratio) }));
const rattles = [0.07, 0.31, 0.42, 0.78, 1.02, 1.19, 1.51, 1.83];

/** Those that a game can play, from its server or its module: Sounds in server/internal/room/audience.go. */
const gameVoices = {
  click: burst(0.06, 0.3, [6000, 2000], [1400, 900]),
  chime: tune(1.2, 0.3, [1047, 1568], 0.12),
  coin: tune(0.35, 0.2, [880, 1397], 0.07, 0.33),
  fanfare: tune(0.9, 0.4, [392, 523, 659, 784, 1047], 0.13, 0.12),
  buzz: tune(0.4, 0.3, [147, 110], 0.15, 0.7),
  thud: burst(0.3, 0.6, [500, 80], [130, 45]),
  whoosh: burst(0.8, 0.35, [500, 7000], [30, 60], 0.2, 0.15),
  boom: burst(1.6, 0.85, [1400, 50], [90, 25]),
  bell: {
    seconds: 4,
    peak: 0.6,
    parts: () => bellPartials.map(({ pitch, ring }) => struck(tone([pitch, pitch]), ring)),
  },
} satisfies Record<string, Voice>;

/** The rest are the page's own, and may change from one release to the next. */
const voices = {
  ...gameVoices,

  shot: burst(0.25, 0.3, [3200, 500], [420, 110]),
  blast: burst(1.5, 0.85, [1800, 60], [110, 28]),
  rumble: burst(0.8, 0.5, [420, 90], [70, 45]),

  step: burst(0.11, 0.13, [2600, 700], [170, 90], 0.6),
  rustle: burst(0.17, 0.07, [5200, 1500], [110, 70], 0.25, 0.02),
  knock: burst(0.22, 0.4, [1900, 300], [230, 140], 1.4),
  splash: burst(0.9, 0.35, [5000, 700], [260, 90], 0.2, 0.03),
  stroke: burst(0.7, 0.1, [900, 2400], [180, 320], 0.1, 0.12),
  crash: {
    seconds: 0.8,
    peak: 0.8,
    parts: () => [
      struck(tone([120, 45], 0.5), 0.6, 1.5),
      ...[0, 0.06, 0.15, 0.27].map((delay) =>
        struck(hiss([4000 - delay * 9000, 500], 0.3), 0.35, 1 - 2 * delay, delay),
      ),
    ],
  },
  bird: {
    seconds: 0.75,
    peak: 0.09,
    parts: () =>
      [0, 0.13, 0.24, 0.45].map((at, i) => struck(tone([2700 + 350 * (i % 3), 4300], 0.12), 0.26, 1, at, 0.03)),
  },
  wheels: {
    seconds: 2,
    peak: 0.3,
    loops: true,
    parts: () => [
      swelling(hiss([190, 190]), 3, 0.35),
      swelling(hiss([1700, 1700]), 7, 0.7, 0.12),
      ...rattles.map((at) => struck(tone([250 + at * 90, 190], 0.1), 0.09, 0.7, at)),
    ],
  },
  water: {
    seconds: 4,
    peak: 0.2,
    loops: true,
    parts: () => [swelling(hiss([520, 520]), 0.5, 0.6), swelling(hiss([3400, 3400]), 0.75, 0.85, 0.3)],
  },
  wind: {
    seconds: 6,
    peak: 0.06,
    loops: true,
    parts: () => [swelling(hiss([240, 240]), 1 / 6, 0.5), swelling(hiss([1100, 1100]), 1 / 3, 0.8, 0.25)],
  },
} satisfies Record<string, Voice>;

export type Sound = keyof typeof voices;

export const soundNames = Object.keys(voices) as Sound[];

export const gameSounds = Object.keys(gameVoices);

export function isSound(name: string): name is Sound {
  return Object.hasOwn(voices, name);
}

export function samplesOf(sound: Sound) {
  const voice: Voice = voices[sound];
  return render(voice.parts(), voice.seconds, voice.peak, voice.loops ?? false);
}
