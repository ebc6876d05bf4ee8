import { Group, Object3D, Vector3, type Camera } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Description, Edit } from "./api";
import { listAt, numberAt, tripleAt, valueAt, type Json } from "./json";
import { along, boxLines, drawn, erase, loop, type Lines } from "./lines";
import { moved, nameOf, parentFrameOf, pathOf, poseOf, scaled, turned, type Selection } from "./selection";

export type Mode = "translate" | "rotate" | "scale";

const verbs: Record<Mode, string> = { translate: "Move", rotate: "Turn", scale: "Scale" };
const amber = 0xf0b84a;
/** What turning and scaling snap to, whenever moving does. */
const [turnStep, scaleStep] = [Math.PI / 12, 0.1];

/** The selection's outline, and the handles that move, turn and scale it. */
export class Gizmo {
  readonly group = new Group();
  /** Hears of a drag that is over, and of the revision on which it began. */
  finished: (label: string, edits: Edit[], revision: number) => void = () => undefined;
  private readonly controls: TransformControls;
  /** The first has the frame of the selection's parent, and the second its pose in that. */
  private readonly anchor = new Object3D();
  private readonly proxy = new Object3D();
  private readonly course = new Group();
  private shown: { world: Json; selection: Selection; revision: number } | undefined;
  private dragged = false;

  constructor(lens: Camera, surface: HTMLElement) {
    this.controls = new TransformControls(lens, surface);
    this.controls.addEventListener("objectChange", () => (this.dragged = true));
    this.controls.addEventListener("mouseUp", () => this.finish());
    this.group.add(this.anchor.add(this.proxy), this.course, this.controls.getHelper());
  }

  /** Whether the pointer is on a handle. */
  get busy(): boolean {
    return this.controls.axis !== null;
  }

  get mode(): Mode {
    return this.controls.mode;
  }

  set mode(mode: Mode) {
    this.controls.mode = mode;
    this.limitAxes();
  }

  /** In metres. With 0, nothing snaps. */
  get snap(): number {
    return this.controls.translationSnap ?? 0;
  }

  set snap(step: number) {
    this.controls.translationSnap = step || null;
    this.controls.rotationSnap = step ? turnStep : null;
    this.controls.scaleSnap = step ? scaleStep : null;
  }

  /** A drag goes on with what it began on, and is then refused if that has changed. */
  show(world: Json, selection: Selection | undefined, revision: number): void {
    if (this.controls.dragging) return;
    const { anchor, proxy, course, controls } = this;
    for (const group of [proxy, course]) erase(group);
    this.shown = selection && { world, selection, revision };
    controls.detach();
    if (!selection) return;
    const { position, rotation } = poseOf(world, selection);
    parentFrameOf(world, selection).decompose(anchor.position, anchor.quaternion, anchor.scale);
    proxy.position.copy(position);
    proxy.quaternion.copy(rotation);
    proxy.scale.setScalar(1);
    const entry = valueAt(world, pathOf(selection));
    const points = listAt(entry, ["points"]).map((point) => new Vector3(...tripleAt(point, [])));
    proxy.add(drawn(outlineOf(selection, entry), amber));
    course.add(drawn(courseOf(points), amber));
    controls.attach(proxy);
    this.limitAxes();
  }

  /** Outlines a selection that is no box by its measured bounds. */
  enclose({ min, max }: Description["bounds"]): void {
    const { proxy, shown } = this;
    if (!shown || valueAt(shown.world, [...pathOf(shown.selection), "box"]) || this.controls.dragging) return;
    erase(proxy);
    proxy.updateWorldMatrix(true, false);
    proxy.add(
      drawn(
        boxLines(min, max).map((point) => proxy.worldToLocal(point)),
        amber,
      ),
    );
  }

  private limitAxes(): void {
    const [{ controls }, kind] = [this, this.shown?.selection.kind];
    controls.showX = controls.showZ = controls.mode !== "rotate" || kind === "object";
    controls.showY = controls.mode !== "rotate" || kind === "object" || kind === "doorway";
  }

  private finish(): void {
    const { shown, proxy, mode, dragged } = this;
    this.dragged = false;
    if (!shown || !dragged) return;
    const { world, selection, revision } = shown;
    const edits = {
      translate: () => moved(selection, proxy.position),
      rotate: () => turned(selection, proxy.quaternion),
      scale: () => scaled(world, selection, proxy.scale),
    }[mode]();
    this.finished(`${verbs[mode]} ${nameOf(world, selection)}`, edits, revision);
  }
}

export function ring(radius: number, height = 0): Lines {
  return loop((cos, sin) => new Vector3(cos * radius, height, sin * radius));
}

/** A line through a road's points, with a post at each. */
export function courseOf(points: readonly Vector3[]): Lines {
  return [...along(points), ...points.flatMap((point) => [point, point.clone().setY(point.y + 1.5)])];
}

function outlineOf({ kind }: Selection, entry: Json | undefined): Lines {
  if (kind === "brush") return ring(numberAt(entry, ["radius"]));
  if (kind === "road" || kind === "river") return ring(numberAt(entry, ["width"], kind === "road" ? 6 : 10) / 2);
  const [x, y, z] = tripleAt(entry, ["box"]);
  if (kind === "object") return boxLines([-x / 2, -y / 2, -z / 2], [x / 2, y / 2, z / 2]);
  const [half, height] = [numberAt(entry, ["size", 0], 4) / 2, numberAt(entry, ["size", 1], 3.2)];
  const at = (x: number, z: number) => new Vector3(x, 0.05, z);
  // The opening, the ring within which E uses it, and an arrow the way in.
  return [
    ...boxLines([-half, 0, 0], [half, height, 0]),
    ...ring(numberAt(entry, ["reach"], 4.2), 0.05),
    ...[at(0, 2.5), at(0, 0.3), at(0, 0.3), at(0.5, 1), at(0, 0.3), at(-0.5, 1)],
  ];
}
