import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page } from "playwright-core";
import type { Report, ThingReport } from "../../src/probe";

const patienceMs = Number(process.env.PATIENCE_MS ?? 60_000);
/** What browsers themselves log while the server is out of reach, or refuses. */
const connectionFailure =
  /net::ERR_(CONNECTION_|SOCKET_|QUIC_|EMPTY_RESPONSE)|status of (40[1349]|503)|^Failed to establish a connection|^WebSocket connection to/;

const ofDrawing: readonly (keyof Report)[] = ["picture", "effects", "skills"];

/** The page's state and its notices, as text, which the drivers carry far faster than objects. JSON would make NaN null. */
const look = `JSON.stringify(
  { state: globalThis.wayfare?.state(), notices: [...document.querySelectorAll("#notices p")].map((p) => p.textContent) },
  (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value),
)`;

/** The page's state, once the player's traveler is in it. */
export type Sight = Report & { self: ThingReport };

type Subscribe<Name, Event> = (name: Name, listener: (event: Event) => void) => unknown;

/** What a player needs of a page. Playwright's and Puppeteer's both have it. */
export interface Tab {
  keyboard: Record<"down" | "up" | "press", (key: Key) => Promise<void>>;
  on: Subscribe<"pageerror", unknown> & Subscribe<"console", { type(): string; text(): string }>;
  goto(url: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
}

export type Key = `Key${"W" | "A" | "S" | "D" | "E"}` | "ShiftLeft" | "Enter";

/** One window, played with real key presses. */
export class Player<T extends Tab = Tab> {
  /** Console errors and uncaught exceptions, other than failures to connect. */
  readonly errors: string[] = [];
  private held: Key[] = [];

  private constructor(readonly page: T) {
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error" && !connectionFailure.test(message.text())) this.errors.push(message.text());
    });
  }

  static async join(profile: BrowserContext, address: string, name: string): Promise<Player<Page>> {
    return Player.open(await profile.newPage(), address, { name });
  }

  /** Plays in a page that the test has prepared, with these options in the address. */
  static async open<T extends Tab>(page: T, address: string, options: Record<string, string>): Promise<Player<T>> {
    const player = await Player.visit(page, address, options);
    await player.enter();
    await player.until("to see the world", ({ picture }) => picture.frames > 0);
    return player;
  }

  /** Goes as far as the lobby. */
  static async visit<T extends Tab>(
    page: T,
    address: string,
    options: Record<string, string> = {},
  ): Promise<Player<T>> {
    const [player, url] = [new Player(page), new URL(address)];
    for (const [name, value] of Object.entries({ quality: "low", ...options })) url.searchParams.set(name, value);
    await page.goto(url.href);
    await player.reads("lobby-choices", /\w/);
    return player;
  }

  /** Opens the editor's address, which needs no lobby. */
  static async edit(page: Page, address: string): Promise<Player<Page>> {
    const player = new Player(page);
    await page.goto(address.replace("#", "?quality=low#"));
    await player.until("to be in god mode", ({ self }) => self.flying);
    return player;
  }

  /** Takes the lobby's first offer, which has the focus. */
  enter(): Promise<void> {
    return this.page.keyboard.press("Enter");
  }

  /** Waits until the player is playing and `done` holds. `done` may also work the keys. */
  async until(goal: string, done: (sight: Sight) => boolean | Promise<boolean>): Promise<Sight> {
    const deadline = Date.now() + patienceMs;
    // A refusal has left the page long before the deadline.
    const told = new Set<string>();
    for (;;) {
      const { state, notices } = JSON.parse(String(await this.page.evaluate(look))) as {
        state?: Report;
        notices: string[];
      };
      for (const notice of notices) told.add(notice);
      const sight = state?.self && state.status === "playing" ? { ...state, self: state.self } : undefined;
      if (sight && (await done(this.watched(sight)))) return sight;
      if (Date.now() > deadline) {
        const page = await this.page.evaluate("document.body.innerText");
        assert.fail(
          `waited in vain ${goal}:\n${JSON.stringify({ ...state, things: undefined, page, told: [...told], errors: this.errors })}`,
        );
      }
      await sleep(20);
    }
  }

  /** Has the page draw whenever what depends on its drawing is read. */
  private watched(sight: Sight): Sight {
    return new Proxy(sight, {
      get: (_, name: keyof Sight) => {
        if (ofDrawing.includes(name)) this.page.evaluate("globalThis.drawNow?.()").catch(() => undefined); // It may have closed.
        return sight[name];
      },
    });
  }

  sight(): Promise<Sight> {
    return this.until("to be playing", () => true);
  }

  /** Holds exactly these keys. */
  async hold(...keys: Key[]): Promise<void> {
    const [before, { keyboard }] = [this.held, this.page];
    this.held = keys;
    await Promise.all([
      ...before.filter((key) => !keys.includes(key)).map((key) => keyboard.up(key)),
      ...keys.filter((key) => !before.includes(key)).map((key) => keyboard.down(key)),
    ]);
  }

  /** Waits until an element of the HUD shows a text. */
  async reads(id: string, text: string | RegExp): Promise<void> {
    const element = `document.getElementById("${id}")`;
    const deadline = Date.now() + patienceMs;
    for (;;) {
      const shown = String(await this.page.evaluate(`${element}?.checkVisibility() ? ${element}.textContent : ""`));
      if (typeof text === "string" ? shown.includes(text) : text.test(shown)) return;
      assert.ok(Date.now() < deadline, `#${id} reads "${shown}", not ${String(text)}`);
      await sleep(20);
    }
  }

  /** Presses E, once the prompt offers what is wanted. */
  async accept(prompt: string): Promise<void> {
    await this.reads("prompt", prompt);
    await this.page.keyboard.press("KeyE");
  }

  /** Waits until the page has drawn what it knows now. */
  async drawn(): Promise<void> {
    const { picture } = await this.sight();
    await this.until("for a new picture", (now) => now.picture.frames > picture.frames);
  }

  /** Has the page draw the world, and illustrates that. */
  async screenshot(name: string): Promise<void> {
    await this.drawn();
    await this.illustrate(name);
  }

  /** Saves the page for a person to look at, if `PICTURES` is set. No check reads these, and each takes a while. */
  async illustrate(name: string): Promise<void> {
    if (process.env.PICTURES) await this.capture(name);
  }

  /** Saves the page as it is, in the lobby or the world. */
  async capture(name: string): Promise<void> {
    const folder = join(import.meta.dirname, "../../screenshots");
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, `${name}.png`), await this.page.screenshot());
  }
}
