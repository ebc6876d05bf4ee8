import { Group, Vector3 } from "three";
import type { Core } from "../core/core";
import type { Frame, Room } from "../core/frame";
import { reasonOf } from "../net/backoff";
import { invitationTo } from "../net/invitation";
import { standingEyeHeight } from "../render/camera";
import type { Extra, Picture } from "../render/picture";
import type { Api, Description } from "./api";
import { Colliders } from "./colliders";
import { Viewport } from "./viewport";

/** The parts of the game that god mode works with. */
export interface Stage {
  core: Core;
  frame: Frame;
  picture: Picture;
}

/** Flight, and what is drawn for it. Whether the player flies is for the server to say: the page only asks. */
export class God implements Extra {
  readonly group = new Group();
  readonly viewport: Viewport;
  readonly colliders = new Colliders();
  /** Has the panels drawn again. */
  redraw: () => void = () => undefined;
  /** Why the last thing failed, or "". */
  trouble = "";

  constructor(
    readonly api: Api,
    readonly stage: Stage,
  ) {
    this.viewport = new Viewport(stage.picture.camera.lens);
    this.group.add(this.viewport.group, this.colliders.group);
  }

  get flying(): boolean {
    return this.stage.frame.self?.flying ?? false;
  }

  /** Like `court:1`. */
  get room(): string {
    return invitationTo(this.stage.frame.room?.id ?? "").room;
  }

  frame(): void {
    this.viewport.room = this.stage.frame.room;
  }

  show(room: Room): void {
    this.group.visible = room === this.stage.frame.room;
    if (this.group.visible) this.colliders.follow(room);
  }

  complain(trouble: string): void {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.redraw();
  }

  /** Does something for the author, and says so if it fails. */
  attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => this.complain(`That was not done: ${reasonOf(error)}.`));
  }

  /** Follows a change of mode: a flyer has the pointer free, and looks down on the world. */
  takeOff(): void {
    if (document.pointerLockElement) document.exitPointerLock();
    this.stage.core.look(0, -0.45 - this.stage.frame.gaze.pitch);
  }

  /** Flight starts a little above and behind. */
  switchMode(): void {
    const { self, gaze } = this.stage.frame;
    if (!self) return;
    const lookout = new Vector3(Math.sin(gaze.yaw), 0.9, Math.cos(gaze.yaw)).multiplyScalar(4).add(self.position);
    this.fly(!this.flying, this.flying ? undefined : lookout);
  }

  /** Flies to where some bounds fill the view. */
  visit({ min, max }: Pick<Description["bounds"], "min" | "max">): void {
    const [low, high] = [new Vector3(...min), new Vector3(...max)];
    const back = this.stage.picture.camera.lens.getWorldDirection(new Vector3()).multiplyScalar(-1);
    const eye = back.multiplyScalar(2 + 1.5 * low.distanceTo(high)).add(low.lerp(high, 0.5));
    this.fly(true, eye.setY(eye.y - standingEyeHeight));
  }

  private fly(on: boolean, to?: Vector3): void {
    const traveler = this.stage.frame.self?.about.key;
    this.attempt(() => this.api.ask(this.room, "god", { traveler, on, to: to?.toArray() }));
  }
}
