import type { BrowserContext, Page } from "playwright-core";

/**
 * Drawing in software takes seconds a frame at high quality. In a blind profile the page does all its own work at
 * the full rate, and WebGL skips the calls that fill pixels.
 */
export async function blind(profile: BrowserContext): Promise<BrowserContext> {
  await profile.addInitScript(`{
    const gl = WebGL2RenderingContext.prototype;
    const skip = (owner, name) => {
      const real = owner[name];
      owner[name] = function (...values) { if (globalThis.seeing) real.apply(this, values); };
    };
    for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) skip(gl, name);
    const { getExtension } = gl;
    gl.getExtension = function (name) {
      // A page that knows that it is drawn in software rests between frames.
      if (name === "WEBGL_debug_renderer_info") return null;
      const extension = getExtension.call(this, name);
      if (name === "WEBGL_multi_draw" && extension && !Object.hasOwn(extension, "multiDrawElementsWEBGL")) skip(extension, "multiDrawElementsWEBGL");
      return extension;
    };
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (draw) => request(function frame(now) {
      if (globalThis.frozen) return request(frame);
      draw(now);
      if (globalThis.seeing && draw.name === "draw") globalThis.seen();
    });
  }`);
  return profile;
}

/** Has a blind page draw one real frame, and keeps that on the screen while `look` runs. */
export async function glimpse<T>(page: Page, look: () => Promise<T>): Promise<T> {
  await page.evaluate(`new Promise((resolve) => {
    globalThis.seeing = true;
    globalThis.seen = () => resolve(void Object.assign(globalThis, { seeing: false, frozen: true }));
  })`);
  return look().finally(() => page.evaluate("globalThis.frozen = false"));
}
