import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "node:test";
import { chromium, type BrowserContext } from "playwright-core";

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return found;
}

/** Opens one browser profile, which closes with its test. Windows are small, as they are drawn in software. */
export async function openProfile(t: TestContext): Promise<BrowserContext> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--enable-unsafe-swiftshader"],
  });
  t.after(() => browser.close());
  const profile = await browser.newContext({ viewport: { width: 640, height: 400 } });
  profile.setDefaultTimeout(60_000);
  return profile;
}
