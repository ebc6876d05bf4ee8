import { Color, Group, Matrix4, RingGeometry, Vector3 } from "three";
import type { Frame, Room, Thing } from "../core/frame";
import { colorBy } from "./art/model";
import { Batch, type Layer } from "./batch";
import type { Extra } from "./picture";

/** Each kind is left at every so many metres, by what is faster than a speed, and lasts so many seconds. */
const kinds = { dust: { metres: 0.55, speed: 3, seconds: 0.8 }, wake: { metres: 0.45, speed: 0.4, seconds: 2.4 } };
const maxMarks = 256;
const sightMetres = 45;
const [dust, foam] = [new Color(0xe4d2ac), new Color(0.055, 0.06, 0.058)];
const [placed, tint] = [new Matrix4(), new Color()];

interface Mark {
  kind: keyof typeof kinds;
  room: Room;
  at: Vector3;
  size: number;
  age: number;
}

/** Whether a thing breaks the water's surface. */
export function isAfloat({ position: { y }, about: { object }, vehicle, holder }: Thing, { level }: Room): boolean {
  if (!level?.sea || vehicle || holder) return false;
  const depth = level.sea.level - y;
  return object ? Math.abs(depth) < object.box[1] / 2 + 0.15 : depth > 0.05 && depth < 1.9;
}

/** Whether a point is on the terrain, and not on something that stands there. */
export function isOnEarth({ x, y, z }: Vector3, { ground }: Room): boolean {
  return ground !== undefined && Math.abs(y - ground.heightAt(x, z)) < 0.15;
}

/** The dust that wheels raise, and the wakes of whatever moves through water. */
export class Trails implements Extra {
  readonly group = new Group();
  marks: Mark[] = [];
  private readonly covered = new WeakMap<Thing, number>();
  private readonly batches: Record<Mark["kind"], Batch>;

  constructor(
    private readonly view: Frame,
    { materials }: Pick<Layer, "materials">,
  ) {
    const layer = { parent: this.group, materials, castShadows: false };
    const ring = new RingGeometry(0.7, 1, 20, 2).rotateX(-Math.PI / 2);
    colorBy(ring, (point) => new Color().setScalar(Number(Math.abs(point.length() - 0.85) < 0.05)));
    this.batches = {
      dust: Batch.drawn(layer, (model) => model.ball(["matte"], 1)),
      wake: Batch.drawn(layer, (model) => model.add(["halo"], ring)),
    };
  }

  frame({ position: eye }: { position: Vector3 }, seconds: number): void {
    this.marks = this.marks.filter((mark) => (mark.age += seconds) < kinds[mark.kind].seconds);
    const { room, things } = this.view;
    if (!room?.level?.sea && !room?.ground) return;
    for (const thing of things) {
      const kind = isAfloat(thing, room) ? "wake" : thing.about.object?.vehicle && "dust";
      const speed = Math.hypot(thing.velocity.x, thing.velocity.z);
      if (!kind || speed < kinds[kind].speed || thing.position.distanceTo(eye) > sightMetres) continue;
      const covered = (this.covered.get(thing) ?? 0) + speed * seconds;
      this.covered.set(thing, covered % kinds[kind].metres);
      if (covered >= kinds[kind].metres && this.marks.length < maxMarks - 1) this.leave(kind, thing, room);
    }
  }

  show(shown: Room): void {
    for (const { kind, room, at, size, age } of this.marks) {
      if (room !== shown) continue;
      const life = age / kinds[kind].seconds;
      if (kind === "wake") {
        const radius = size + 1.9 * life;
        tint.copy(foam).multiplyScalar((1 - life) ** 2);
        this.batches.wake.add(placed.makeScale(radius, 1, radius).setPosition(at), tint);
      } else {
        const radius = size * Math.sqrt(life + 0.1) * (1 - life * life);
        this.batches.dust.add(
          placed.makeScale(radius, radius, radius).setPosition(at.x, at.y + 0.45 * life, at.z),
          dust,
        );
      }
    }
    for (const batch of Object.values(this.batches)) batch.finish();
  }

  private leave(kind: Mark["kind"], { position, rotation, drops, locked, about: { object } }: Thing, room: Room): void {
    if (kind === "wake") {
      const at = position.clone().setY((room.level?.sea?.level ?? 0) + 0.02);
      this.marks.push({ kind, room, at, size: object ? Math.min(object.box[0], object.box[2]) * 0.55 : 0.3, age: 0 });
      return;
    }
    const { mounts = [], probeRadius = 0 } = object?.vehicle ?? {};
    mounts.slice(2).forEach(([x, y, z], rear) => {
      const at = new Vector3(x, y - (drops[2 + rear] ?? 0) - probeRadius, z).applyQuaternion(rotation).add(position);
      const size = (0.16 + 0.16 * Math.random()) * (locked ? 1.8 : 1);
      if (isOnEarth(at, room)) this.marks.push({ kind, room, at, size, age: 0 });
    });
  }
}
