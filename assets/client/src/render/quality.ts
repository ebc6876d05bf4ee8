export type Quality = "high" | "low";

/** A quality, and the share of its width and height that is drawn. */
export interface Grade {
  quality: Quality;
  scale: number;
}

const ladder: readonly Grade[] = [
  { quality: "high", scale: 1 },
  { quality: "high", scale: 0.8 },
  { quality: "high", scale: 0.65 },
  { quality: "low", scale: 1 },
  { quality: "low", scale: 0.7 },
];

/** A median frame is slow above the first, and leaves room for more below the second. */
const frameMs = { slow: 22, smooth: 17.5 };
/** Each verdict is on this long, and at least this many frames, so that one stall decides nothing. */
const sample = { milliseconds: 1000, frames: 5 };
/** How many smooth samples it waits for before it first tries a better grade. Each try that fails doubles that. */
const firstPatience = 8;
/** The most pixels that are drawn; the browser stretches them to the window. */
const maxPixels = { high: 2560 * 1440, low: 960 * 540 };

/** Chooses the best grade at which frames keep coming about 60 times a second. */
export class Governor {
  private rung: number;
  private frames: number[] = [];
  private smooth = 0;
  private patience = firstPatience;
  private climbed = false;
  /** Where the present descent began, and how slow frames were there. */
  private descent: { rung: number; medianMs: number } | undefined;
  /** Frames come no faster than this, however little is drawn: the screen or a power saver limits them. */
  private floorMs = 0;

  constructor(first: Quality) {
    this.rung = ladder.findIndex(({ quality }) => quality === first);
  }

  get grade(): Grade {
    return ladder[this.rung] ?? { quality: "low", scale: 1 };
  }

  /** Takes the time since the last frame. */
  observe(elapsedMs: number): void {
    const { frames } = this;
    frames.push(elapsedMs);
    if (frames.length < sample.frames || frames.reduce((a, b) => a + b) < sample.milliseconds) return;
    const medianMs = frames.sort((a, b) => a - b)[frames.length >> 1] ?? 0;
    this.frames = [];
    if (medianMs > Math.max(frameMs.slow, this.floorMs * 1.2)) {
      this.descend(medianMs);
      return;
    }
    [this.descent, this.climbed] = [undefined, false];
    this.smooth = medianMs < frameMs.smooth ? this.smooth + 1 : 0;
    if (this.smooth < this.patience || this.rung === 0) return;
    [this.rung, this.smooth, this.climbed] = [this.rung - 1, 0, true];
  }

  private descend(medianMs: number): void {
    if (this.climbed) this.patience *= 2;
    [this.smooth, this.climbed] = [0, false];
    const descent = (this.descent ??= { rung: this.rung, medianMs });
    if (this.rung < ladder.length - 1) this.rung++;
    else if (medianMs > descent.medianMs * 0.9) [this.rung, this.floorMs] = [descent.rung, medianMs];
  }
}

/** Drawn pixels for each CSS pixel of a window. */
export function pixelRatio({ quality, scale }: Grade, width: number, height: number, deviceRatio: number): number {
  const sharpest = quality === "high" ? deviceRatio : Math.min(deviceRatio, 1.5);
  return scale * Math.min(sharpest, Math.sqrt(maxPixels[quality] / (width * height)));
}

/** Whether WebGL here is drawn by the CPU. It asks a canvas of its own, because a context's antialiasing is fixed once made. */
export function rendersInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const details = gl?.getExtension("WEBGL_debug_renderer_info");
  const renderer = details ? String(gl?.getParameter(details.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}
