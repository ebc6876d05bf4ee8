import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "node:test";
import { chromium, type BrowserContext, type BrowserContextOptions } from "playwright-core";
import { blind } from "./blind";
import type { Tab } from "./player";

/** A name that Chromium takes to this machine, and does not count as secure. */
export const insecureHost = "wayfare.test";

function find(setting: string, ...names: [string, ...string[]]): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[setting] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH: install it, or set ${setting} to its path`);
  return found;
}

/** The narrowest that the page is laid out for. */
export const phone = { size: { width: 360, height: 640 }, device: { hasTouch: true, isMobile: true } };

/** Windows are small, as they are drawn in software. */
const viewport = { width: 640, height: 400 };
const timeoutMs = Number(process.env.PATIENCE_MS ?? 60_000);

/**
 * A frame in software takes a core for 200 ms, and keys and the HUD run on timers.
 * So the page draws only now and then, unless a test that is waiting for the picture calls `drawNow`.
 */
const seldomDraw = `{
  const request = requestAnimationFrame;
  const waiting = [];
  globalThis.drawNow = () => waiting.splice(0).forEach((draw) => request(draw));
  globalThis.requestAnimationFrame = (draw) => waiting.push(draw);
  setInterval(drawNow, 2000);
}`;

/** Opens a profile for a test that reads no pixels. It is blind, unless `PICTURES` is set, for its screenshots to show the world. */
export async function openProfile(...manner: Parameters<typeof openSeeingProfile>): Promise<BrowserContext> {
  const profile = await openSeeingProfile(...manner);
  return process.env.PICTURES ? profile : blind(profile);
}

/** Opens one profile of Chromium, which closes with its test. */
export async function openSeeingProfile(
  t: TestContext,
  size = viewport,
  drawing: "seldom" | "always" = "seldom",
  device: BrowserContextOptions = {},
): Promise<BrowserContext> {
  const browser = await chromium.launch({
    executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", `--host-resolver-rules=MAP ${insecureHost} 127.0.0.1`],
  });
  t.after(() => browser.close());
  const profile = await browser.newContext({ viewport: size, ...device });
  if (drawing === "seldom") await profile.addInitScript(seldomDraw);
  profile.setDefaultTimeout(timeoutMs);
  return profile;
}

/** Opens a tab in Firefox, which closes with its test. Playwright drives only a Firefox of its own making. */
export async function openFirefox(t: TestContext): Promise<Tab> {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({
    browser: "firefox",
    executablePath: find("FIREFOX", "firefox", "firefox-esr"),
    timeout: timeoutMs,
    // With no display, Firefox on Linux finds WebGL only through Mesa's surfaceless EGL.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless" },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  t.after(() => browser.close());
  const page = (await browser.pages())[0] ?? (await browser.newPage());
  page.setDefaultTimeout(timeoutMs);
  await page.setViewport(viewport);
  return page;
}
