import { Group } from "three";
import type { Frame, Room } from "../core/frame";
import type { Cue } from "../core/show";
import type { Layer } from "../render/batch";
import type { Extra } from "../render/picture";
import { Motes } from "../render/skills/motes";
import type { Mixer } from "../sound/mixer";
import type { Playing } from "../sound/playing";
import { isSound } from "../sound/voices";
import { Sprays } from "./sprays";

/** Plays the sounds and effects of the room's game. */
export class Cues implements Extra {
  readonly group = new Group();
  /** The room that events are of. Just after a doorway, the frame's is a round trip ahead of it. */
  room = "";
  private readonly sprays = new Sprays();
  private played = 0;
  /** By handle. */
  private readonly playing = new Map<number, Playing>();
  /** Most worlds never need them. */
  private motes: Motes | undefined;

  constructor(
    private readonly view: Frame,
    private readonly sounds: Mixer,
    private readonly layer: Layer,
  ) {}

  hear(cue: Cue, now: number): void {
    if (cue.type === "effect") {
      this.motes ??= new Motes({ parent: this.group, materials: this.layer.materials, castShadows: false });
      this.sprays.start(this.room, cue.name, cue.at, now);
      this.played++;
    } else if (cue.type === "hush") {
      this.playing.get(cue.handle)?.stop();
    } else if (isSound(cue.name) && this.view.room?.id === this.room) {
      const [x, y, z] = cue.at;
      for (const [handle, { ended }] of this.playing) if (ended) this.playing.delete(handle);
      this.playing.set(cue.handle, this.sounds.play(cue.name, { at: { x, y, z }, restart: cue.restart }));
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
