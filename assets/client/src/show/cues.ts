import { Group } from "three";
import type { Frame, Room } from "../core/frame";
import type { Cue } from "../core/show";
import type { Layer } from "../render/batch";
import type { Extra } from "../render/picture";
import { Motes } from "../render/skills/motes";
import { isSound, playAt, type Sounds } from "../skills/sounds";
import { Sprays } from "./sprays";

/** Plays the sounds and effects of the room's game. */
export class Cues implements Extra {
  readonly group = new Group();
  /** The room that events are of. Just after a doorway, the frame's is a round trip ahead of it. */
  room = "";
  private readonly sprays = new Sprays();
  private played = 0;
  /** Most worlds never need them. */
  private motes: Motes | undefined;

  constructor(
    private readonly view: Frame,
    private readonly sounds: Sounds,
    private readonly layer: Layer,
  ) {}

  hear({ type, name, at }: Cue, now: number): void {
    if (type === "effect") {
      this.motes ??= new Motes({ parent: this.group, materials: this.layer.materials, castShadows: false });
      this.sprays.start(this.room, name, at, now);
      this.played++;
    } else if (isSound(name) && this.view.room?.id === this.room) {
      // The click that left the lobby has usually given leave to make sound.
      if (navigator.userActivation.hasBeenActive) this.sounds.wake();
      playAt(this.sounds, this.view, name, at);
    }
  }

  frame(): void {
    this.sprays.expire(performance.now());
  }

  show(room: Room, now: number): void {
    if (!this.motes) return;
    this.sprays.draw(this.motes, room.id, now);
    this.motes.finish();
  }

  counts(): { played: number; showing: number } {
    return { played: this.played, showing: this.sprays.size };
  }
}
