import type { CoreEvent } from "./events";
import type { Frame } from "./frame";
import type { Square, Subject, Surveyor } from "./ground";
import type { Request } from "./menu";
import type { Rules } from "./rules";
import { readStats, type Stats } from "./stats";

/** Where the Go client's bytes go. The arrays are the receiver's to keep. */
export interface Link {
  sendStream(data: Uint8Array): void;
  sendDatagram(data: Uint8Array): void;
}

/** The functions of netcode/browser/exports.go. */
interface Exports {
  mem: WebAssembly.Memory;
  reserve(length: number): number;
  connect(now: number): void;
  disconnect(): void;
  receiveStream(): void;
  receiveDatagram(now: number): void;
  loadLevel(): void;
  levelFailed(): void;
  preview(): void;
  update(now: number, forward: number, right: number, handbrake: number): void;
  look(yaw: number, pitch: number): void;
  interact(): void;
  jump(): void;
  request(): void;
  use(x: number, z: number): void;
  survey(room: number, subject: number, column: number, row: number, cells: number, stride: number): number;
  height(room: number, x: number, z: number): number;
  view(now: number): number;
  stats(): number;
}

/** What the client says of itself to the server: netcode.Config. */
export interface Config {
  build: string;
}

/** What netcode/browser.Run finds, and the answer that it leaves. */
interface Host extends Config {
  events: CoreEvent[];
  rules?: Rules;
  failure?: string;
}

const subjects: Record<Subject, number> = { surface: 0, grass: 1, trees: 2 };

/** Go's runtime support, from wasm_exec.js. */
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

/** The Go client, running as wasm. It alone knows the protocol. */
export class Core implements Surveyor {
  /** Hears each event after the call that caused it has returned, so it may call back in. */
  listener: (event: CoreEvent) => void = () => undefined;
  /** The way to what the wasm's own game has declared. */
  rules!: Rules;
  private go!: Exports;
  private link: Link | undefined;
  private readonly events: CoreEvent[] = [];
  private bytes = new Uint8Array();
  private numbers = new Float64Array();

  static async start(module: WebAssembly.Module, config: Config): Promise<Core> {
    const core = new Core();
    const runtime = new Go();
    const instance = await WebAssembly.instantiate(module, {
      ...runtime.importObject,
      wayfare: {
        sendStream: (address: number, length: number) => core.link?.sendStream(core.copyOut(address, length)),
        sendDatagram: (address: number, length: number) => core.link?.sendDatagram(core.copyOut(address, length)),
      },
    });
    core.go = instance.exports as unknown as Exports;
    const host: Host = { ...config, events: core.events };
    Object.assign(globalThis, { wayfareHost: host });
    // Go's main runs until it blocks before this returns, and ends only by a panic.
    void runtime.run(instance).then(() => core.listener({ type: "failed", reason: "The game stopped unexpectedly." }));
    Reflect.deleteProperty(globalThis, "wayfareHost");
    if (!host.rules)
      throw new Error(host.failure ?? "The wasm's main did not call browser.Run. The console may say why.");
    core.rules = host.rules;
    return core;
  }

  connect(link: Link, ticket: string): void {
    this.link = link;
    this.copyIn(new TextEncoder().encode(ticket));
    this.go.connect(performance.now());
  }

  disconnect(reason: string): void {
    this.copyIn(new TextEncoder().encode(reason));
    this.go.disconnect();
    this.dispatch();
  }

  receiveStream(data: Uint8Array): void {
    this.copyIn(data);
    this.go.receiveStream();
    this.dispatch();
  }

  receiveDatagram(data: Uint8Array): void {
    this.copyIn(data);
    this.go.receiveDatagram(performance.now());
    this.dispatch();
  }

  loadLevel(encoded: Uint8Array): void {
    this.copyIn(encoded);
    this.go.loadLevel();
    this.dispatch();
  }

  /** Has an editor's draft drawn in place of its world's scenery and ground, or with no bytes no longer. */
  preview(encoded: Uint8Array): void {
    this.copyIn(encoded);
    this.go.preview();
    this.dispatch();
  }

  /** Says that a release could not be fetched or built, so that no doorway leads there. */
  levelFailed(release: string): void {
    this.copyIn(new TextEncoder().encode(release));
    this.go.levelFailed();
    this.dispatch();
  }

  /** Sends and predicts the inputs that are due, and sets the axes and the handbrake from then on. */
  update(now: number, forward: number, right: number, handbrake: boolean): void {
    this.go.update(now, forward, right, Number(handbrake));
    this.dispatch();
  }

  /** Turns the gaze by some radians: left and up are positive. */
  look(yaw: number, pitch: number): void {
    this.go.look(yaw, pitch);
  }

  press(button: "interact" | "jump"): void {
    this.go[button]();
  }

  /** Any answer waits for the next call, so a listener that asks does not hear later events first. */
  request(request: Request): void {
    this.copyIn(new TextEncoder().encode(request.join("\0")));
    this.go.request();
  }

  /** Asks to use a skill on the ground at a place. */
  use(skill: string, x: number, z: number): void {
    this.copyIn(new TextEncoder().encode(skill));
    this.go.use(x, z);
  }

  survey(room: number, subject: Subject, { column, row, cells, stride }: Square): Float32Array {
    const address = this.go.survey(room, subjects[subject], column, row, cells, stride) >>> 0;
    const numbers = new Float32Array(this.go.mem.buffer, address);
    return numbers.slice(1, 1 + (numbers[0] ?? 0));
  }

  height(room: number, x: number, z: number): number {
    return this.go.height(room, x, z);
  }

  /** Fills a frame with the room as it should be drawn now. */
  view(now: number, frame: Frame): void {
    const address = this.go.view(now) >>> 0;
    // The events describe what is new in the frame.
    this.dispatch();
    this.refreshViews();
    frame.read(this.numbers, address / Float64Array.BYTES_PER_ELEMENT);
  }

  stats(): Stats {
    const address = this.go.stats() >>> 0;
    this.refreshViews();
    return readStats(this.numbers, address / Float64Array.BYTES_PER_ELEMENT);
  }

  get memoryBytes(): number {
    return this.go.mem.buffer.byteLength;
  }

  private dispatch(): void {
    for (let event = this.events.shift(); event; event = this.events.shift()) this.listener(event);
  }

  private copyIn(data: Uint8Array): void {
    const address = this.go.reserve(data.length) >>> 0;
    this.refreshViews();
    this.bytes.set(data, address);
  }

  private copyOut(address: number, length: number): Uint8Array {
    this.refreshViews();
    return this.bytes.slice(address >>> 0, (address >>> 0) + length);
  }

  /** Views of wasm memory become empty when it grows. */
  private refreshViews(): void {
    if (this.bytes.length > 0) return;
    this.bytes = new Uint8Array(this.go.mem.buffer);
    this.numbers = new Float64Array(this.go.mem.buffer);
  }
}
