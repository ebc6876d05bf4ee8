import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page } from "playwright-core";
import type { Report, ThingReport } from "../../src/probe";

const patienceMs = 60_000;
/** What Chromium itself logs while the server is down. */
const connectionFailure = /net::ERR_(CONNECTION_|QUIC_|EMPTY_RESPONSE)|^Failed to establish a connection/;

/** The page's state, once the player's traveler is in it. */
export type Sight = Report & { self: ThingReport };

/** One window, played with real key presses. */
export class Player {
  /** Console errors and uncaught exceptions, other than failures to connect. */
  readonly errors: string[] = [];
  private held: string[] = [];

  private constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !connectionFailure.test(message.text())) this.errors.push(message.text());
    });
  }

  static async join(profile: BrowserContext, address: string, name: string): Promise<Player> {
    const player = new Player(await profile.newPage());
    await player.page.goto(`${address}/?${new URLSearchParams({ name, quality: "low" }).toString()}`);
    await player.until("to see the world", ({ picture }) => picture.frames > 0);
    return player;
  }

  /** Waits until the player is playing and `done` holds. `done` may also work the keys. */
  async until(goal: string, done: (sight: Sight) => boolean | Promise<boolean>): Promise<Sight> {
    const deadline = Date.now() + patienceMs;
    for (;;) {
      const state = await this.page.evaluate(() => globalThis.wayfare?.state());
      const sight = state?.self && state.status === "playing" ? { ...state, self: state.self } : undefined;
      if (sight && (await done(sight))) return sight;
      if (Date.now() > deadline) {
        const page = await this.page.locator("body").innerText();
        assert.fail(
          `waited in vain ${goal}:\n${JSON.stringify({ ...state, things: undefined, page, errors: this.errors })}`,
        );
      }
      await sleep(20);
    }
  }

  sight(): Promise<Sight> {
    return this.until("to be playing", () => true);
  }

  /** Holds exactly these keys. */
  async hold(...keys: string[]): Promise<void> {
    const [before, { keyboard }] = [this.held, this.page];
    this.held = keys;
    await Promise.all([
      ...before.filter((key) => !keys.includes(key)).map((key) => keyboard.up(key)),
      ...keys.filter((key) => !before.includes(key)).map((key) => keyboard.down(key)),
    ]);
  }

  /** Waits until an element of the HUD shows a text. */
  async reads(id: string, text: string | RegExp): Promise<void> {
    await this.page.locator(`#${id}`, { hasText: text }).waitFor();
  }

  /** Presses E, once the prompt offers what is wanted. */
  async accept(prompt: string): Promise<void> {
    await this.reads("prompt", prompt);
    await this.page.keyboard.press("KeyE");
  }

  async screenshot(name: string): Promise<void> {
    const { picture } = await this.sight();
    await this.until("for a new picture", (now) => now.picture.frames > picture.frames);
    await this.page.screenshot({
      path: join(import.meta.dirname, "../../screenshots", `${name}.png`),
      animations: "disabled",
    });
  }
}
