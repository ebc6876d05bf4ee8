import type { Core } from "./core/core";
import type { CoreEvent } from "./core/events";
import { Frame } from "./core/frame";
import type { Hud } from "./hud/hud";
import type { Status } from "./hud/words";
import type { Axes } from "./input/axes";
import { listenToControls } from "./input/controls";
import { reasonOf, retryDelay, sleep } from "./net/backoff";
import { dial } from "./net/connection";
import { fetchAddress, fetchRelease } from "./net/http";
import type { Identity } from "./net/identity";
import { Redialer } from "./net/redialer";
import { reportFrame, type Report } from "./probe";
import type { Picture } from "./render/picture";

const updateMs = 1000 / 60;
const hudMs = 100;

/** Joins the Go client to the network, the controls, the picture and the HUD. */
export class Game {
  private readonly frame = new Frame();
  private readonly axes: Axes;
  private readonly redialer: Redialer;
  private status: Status = { state: "connecting" };
  private room = { id: "", release: "" };
  private updatedAt = 0;
  private hudShownAt = 0;

  constructor(
    private readonly core: Core,
    private readonly identity: Identity,
    private readonly picture: Picture,
    private readonly hud: Hud,
  ) {
    core.listener = (event) => this.handle(event);
    this.axes = listenToControls(picture.canvas, {
      press: (button) => core.press(button),
      look: (yaw, pitch) => core.look(yaw, pitch),
      switchView: () => picture.switchView(),
    });
    this.redialer = new Redialer({
      core,
      dial: async () => dial(await fetchAddress()),
      // A hidden tab's timers slow to a crawl, but its datagrams still arrive.
      heard: () => {
        if (performance.now() - this.updatedAt > 2 * updateMs) this.update();
      },
      retrying: (reason) => this.setStatus({ state: this.room.id ? "reconnecting" : "waiting", reason }),
    });
  }

  /** Plays until the server refuses for good. */
  async run(): Promise<void> {
    globalThis.wayfare = Object.freeze({ state: () => this.report() });
    this.setStatus({ state: "connecting" });
    setInterval(() => this.update(), updateMs);
    requestAnimationFrame(this.draw);
    this.setStatus({ state: "refused", reason: await this.redialer.run() });
  }

  private handle(event: CoreEvent): void {
    switch (event.type) {
      case "welcomed":
        this.identity.keep(event.credential);
        break;
      case "entered":
        this.room = { id: event.room, release: event.release };
        this.frame.clear();
        this.picture.enter(event.release);
        this.hud.showRoom(event.room, event.title, event.crossed);
        this.redialer.entered();
        this.setStatus({ state: event.crossed ? "playing" : "loading" });
        break;
      case "levelWanted":
        void this.fetchLevel(event.release);
        break;
      case "levelReady":
        this.picture.showLevel(event.release, event.level);
        break;
      case "appeared":
        this.frame.add(event);
        break;
      case "vanished":
        this.frame.remove(event.serial);
        break;
      case "prompt":
        this.hud.showPrompt(event);
        break;
      case "notice":
        this.hud.showNotice(event.text);
        break;
      case "closed":
        this.redialer.closed(event);
        break;
      case "failed":
        this.redialer.closed({ reason: event.reason, retry: false });
        this.setStatus({ state: "failed", reason: event.reason });
        break;
    }
  }

  private async fetchLevel(release: string): Promise<void> {
    this.setStatus({ state: "loading" });
    // The client asks again on a new connection, so this one's attempts end with it.
    const connection = this.redialer.connections;
    for (let failures = 0; this.room.release === release && this.redialer.connections === connection; failures++) {
      const encoded = await fetchRelease(release).catch((error: unknown) => this.hud.showNotice(reasonOf(error)));
      if (encoded) {
        this.core.loadLevel(encoded);
        return;
      }
      await sleep(retryDelay(failures));
    }
  }

  /** Runs on a timer, so that input and the HUD do not wait for the picture. */
  private update(): void {
    if (this.status.state === "failed") return;
    const now = (this.updatedAt = performance.now());
    this.axes.sample(now);
    this.core.update(now, this.axes.forward, this.axes.right, this.axes.handbrake);
    if (now - this.hudShownAt < hudMs) return;
    this.hudShownAt = now;
    this.core.view(now, this.frame);
    this.hud.showTraveler(this.frame);
    if (this.status.state === "loading" && this.frame.self && this.picture.hasLevel)
      this.setStatus({ state: "playing" });
  }

  private readonly draw = (): void => {
    if (this.status.state === "failed") return;
    requestAnimationFrame(this.draw);
    const now = performance.now();
    if (!this.picture.isDue(now)) return;
    this.core.view(now, this.frame);
    if (this.picture.draw(this.frame, now)) this.hud.reveal();
  };

  private setStatus(status: Status): void {
    if (this.status.state === "failed") return;
    this.status = status;
    this.hud.showStatus(status);
  }

  private report(): Report {
    this.core.view(performance.now(), this.frame);
    const { status, room, redialer, frame, picture } = this;
    return {
      status: status.state,
      room: room.id,
      connections: redialer.connections,
      ...reportFrame(frame),
      picture: picture.stats(),
    };
  }
}
