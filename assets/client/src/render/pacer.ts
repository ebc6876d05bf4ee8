const maxRestMs = 250;

/**
 * Holds a frame back until the last one has been drawn. Otherwise frames queue up behind a slow
 * renderer until a WebGL call blocks the page, and input and the network with it.
 */
export class Pacer {
  private fence: WebGLSync | null = null;
  private startedAt = 0;
  private restUntil = 0;

  /** After each frame it rests for `rest` times as long as the frame took. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly rest: number,
  ) {}

  isDue(now: number): boolean {
    if (this.fence) {
      if (this.gl.getSyncParameter(this.fence, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED) return false;
      this.gl.deleteSync(this.fence);
      this.fence = null;
      this.restUntil = now + Math.min(maxRestMs, (now - this.startedAt) * this.rest);
    }
    return now >= this.restUntil;
  }

  drawn(startedAt: number): void {
    this.startedAt = startedAt;
    this.fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
  }
}
