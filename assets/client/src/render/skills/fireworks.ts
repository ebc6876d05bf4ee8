import type { PerspectiveCamera, Vector3 } from "three";
import type { Room } from "../../core/frame";
import { Belt } from "../../skills/belt";
import type { Layer } from "../batch";
import { aimAt, type Aim } from "./aim";
import { Effects } from "./effects";
import { drawMarker } from "./marker";
import { Motes } from "./motes";

/** All that is drawn of skills: the player's marker, and everyone's shots and impacts. */
export class Fireworks {
  readonly belt = new Belt();
  readonly effects = new Effects();
  /** Where the marker was last drawn, which is where the player expects a cast to land. */
  aim: Aim | undefined;
  private home: Room | undefined;
  private readonly motes: Motes;

  constructor(layer: Layer) {
    this.motes = new Motes(layer);
  }

  /** Aims the chosen skill. It is called once a frame, with the player's room. */
  aimFrom(room: Room, lens: PerspectiveCamera, feet: Vector3): void {
    this.home = room;
    this.belt.offer(room.level?.skills ?? []);
    const skill = this.belt.chosen;
    this.aim = skill && room.ground && aimAt(room.ground, lens, feet, skill.range);
  }

  /** Fills the batches with what a room shows. */
  show(room: Room, now: number): void {
    const { motes, belt, aim } = this;
    const skill = belt.chosen;
    if (room === this.home && room.ground && skill && aim) {
      drawMarker(motes, room.ground, aim, skill.radius, belt.readiness(skill, now));
    }
    this.effects.draw(motes, room.id, now);
    motes.finish();
  }
}
