export type Quality = "high" | "low";

const slowFrameMs = 45;
/** Frames must be slow for this long, and this many in a row, so that one stall decides nothing. */
const patience = { milliseconds: 2000, frames: 5 };
/** The most pixels that are drawn; the browser stretches them to the window. */
const maxPixels = { high: 2560 * 1440, low: 960 * 540 };

/** Notices when frames stay slow. */
export class FrameWatch {
  private slowMs = 0;
  private slowFrames = 0;

  /** Takes the time since the last frame, and returns whether it is time to lower the quality. */
  tooSlow(frameMs: number): boolean {
    const slow = frameMs > slowFrameMs;
    this.slowMs = slow ? this.slowMs + frameMs : 0;
    this.slowFrames = slow ? this.slowFrames + 1 : 0;
    return this.slowMs >= patience.milliseconds && this.slowFrames >= patience.frames;
  }
}

/** Drawn pixels for each CSS pixel of a window. */
export function pixelRatio(quality: Quality, width: number, height: number, deviceRatio: number): number {
  return Math.min(quality === "high" ? deviceRatio : 1, Math.sqrt(maxPixels[quality] / (width * height)));
}

/** Whether WebGL here is drawn by the CPU. It asks a canvas of its own, because a context's antialiasing is fixed once made. */
export function rendersInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const details = gl?.getExtension("WEBGL_debug_renderer_info");
  const renderer = details ? String(gl?.getParameter(details.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}
