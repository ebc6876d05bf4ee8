import { MathUtils, Matrix4, Quaternion, Vector3, type Color, type Frustum } from "three";
import type { Thing } from "../core/frame";
import { Batch, type Layer } from "./batch";
import { SeatEasing } from "./easing";
import { Gait } from "./gait";
import { anglesOf } from "./gaze";
import { joint } from "./joint";
import { seatHeight } from "./props/cart";
import { sides } from "./props/prop";
import { build, travelerColors, travelerParts } from "./props/traveler";
import { Ragdoll, Skeleton, type Clearance } from "./ragdoll";
import { sunDirection } from "./sky";

type Part = keyof typeof travelerParts;

class Figure {
  readonly gait: Gait;
  readonly colors: { coat: Color; skin: Color };
  /** Where carried things hang from. */
  readonly hand = new Vector3();
  /** The side that carries, or 0. */
  carrying = 0;
  readonly easing = new SeatEasing();
  /** How the body is turned, and how it was before the last change of seat. */
  readonly facing = new Quaternion();
  readonly faced = new Quaternion();
  /** The head's angles to the body, and how far they are those of a held gaze. */
  readonly neck: { yaw: number; pitch: number; held: number };
  ragdoll: Ragdoll | undefined;

  constructor(traveler: Thing) {
    this.gait = new Gait(traveler);
    this.colors = travelerColors(traveler.about.name);
    this.neck = { yaw: 0, pitch: 0, held: Number(traveler.heldGaze !== undefined) };
  }
}

/** A lens that is nearer than this to a body's axis would see little else. */
const crowded = 0.6;
/** No part of a traveler is further than this from the feet. */
const reach = 2.2;
const [feet, hips, posed] = [new Matrix4(), new Matrix4(), new Skeleton()];
const [point, up] = [new Vector3(), new Vector3(0, 1, 0)];

function headHeight({ vehicle }: Thing): number {
  return (vehicle ? seatHeight : build.thigh + build.shin) + build.neck + 0.2;
}

/** Whether a traveler is so near to a lens as to fill its view. */
export function crowds(traveler: Thing, lens: Vector3): boolean {
  const { x, y, z } = point.subVectors(lens, traveler.position);
  const above = y - MathUtils.clamp(y, 0.5, headHeight(traveler));
  return !traveler.limp && x * x + above * above + z * z < crowded * crowded;
}

/** Draws every traveler, in one draw call for each part of the body. */
export class Travelers {
  private readonly parts: Record<Part, Batch>;
  private readonly figures = new WeakMap<Thing, Figure>();

  constructor(private readonly layer: Layer) {
    const batches = Object.entries(travelerParts).map(([part, draw]) => [part, Batch.drawn(layer, draw)]);
    this.parts = Object.fromEntries(batches) as Record<Part, Batch>;
  }

  /** Moves on the travelers among `things`. It is called once a frame, however often each is drawn. */
  advance(things: readonly Thing[], seconds: number, clearance?: Clearance): void {
    for (const thing of things) {
      if (thing.about.object) continue;
      const figure = this.figureOf(thing);
      figure.gait.advance(seconds);
      figure.carrying = 0;
      turnBody(thing, figure, seconds);
      turnHead(thing, figure, seconds);
      if (thing.limp) figure.ragdoll ??= new Ragdoll(thing, figure.gait.heading);
      figure.ragdoll?.advance(seconds, clearance);
      if (figure.ragdoll?.weight === 0) figure.ragdoll = undefined;
    }
    for (const { holder } of things) {
      // A rider holds things over the cart's side, clear of the next seat.
      if (holder)
        this.figureOf(holder).carrying =
          (holder.vehicle?.about.object?.vehicle?.seats[holder.seat]?.[0] ?? 0) < 0 ? -1 : 1;
    }
  }

  /** Adds a traveler to the next picture. One who is not `visible` still has a hand to carry with. */
  add(traveler: Thing, visible: boolean): void {
    const figure = this.figureOf(traveler);
    const { hand, carrying } = figure;
    if (!visible && !carrying) return;
    pose(traveler, figure);
    figure.ragdoll?.blendInto(posed);
    if (carrying) hand.set(0, -build.arm, 0).applyMatrix4(posed.sleeves[carrying < 0 ? 0 : 1]);
    if (!visible) return;
    const { parts } = this;
    const { coat, skin } = figure.colors;
    if (!this.layer.castShadows && traveler.grounded && !traveler.vehicle) parts.shade.add(feet);
    parts.coat.add(posed.chest, coat);
    parts.kit.add(posed.chest);
    parts.head.add(posed.head, skin);
    parts.hat.add(posed.head, coat);
    for (const thigh of posed.thighs) parts.thigh.add(thigh);
    for (const boot of posed.boots) parts.boot.add(boot);
    for (const sleeve of posed.sleeves) {
      parts.sleeve.add(sleeve, coat);
      parts.hand.add(sleeve, skin);
    }
  }

  /** Whether any of a traveler may be in view, or any of their shadow, however far down that falls. */
  mayShow(traveler: Thing, view: Frustum): boolean {
    point.addVectors(traveler.position, this.figureOf(traveler).easing.offset);
    for (const side of view.planes) {
      const shadowComesIn = this.layer.castShadows && side.normal.dot(sunDirection) < 0;
      if (!shadowComesIn && side.distanceToPoint(point) < -reach) return false;
    }
    return true;
  }

  /** Shows the travelers added since the last call. */
  finish(): void {
    for (const batch of Object.values(this.parts)) batch.finish();
  }

  /** Where a traveler's carrying hand was last drawn. */
  handOf(traveler: Thing): Vector3 {
    return this.figureOf(traveler).hand;
  }

  private figureOf(traveler: Thing): Figure {
    let figure = this.figures.get(traveler);
    if (!figure) this.figures.set(traveler, (figure = new Figure(traveler)));
    return figure;
  }
}

function turnBody(traveler: Thing, { gait, easing, facing, faced }: Figure, seconds: number): void {
  if (easing.advance(traveler, traveler.position, seconds)) faced.copy(facing);
  if (traveler.vehicle) facing.copy(traveler.rotation);
  else facing.setFromAxisAngle(up, gait.heading);
  if (easing.share > 0.001) facing.slerp(faced, easing.share);
}

function turnHead(traveler: Thing, { neck, facing }: Figure, seconds: number): void {
  const { heldGaze, position } = traveler;
  if (heldGaze || neck.held > 0) neck.held = MathUtils.damp(neck.held, Number(heldGaze !== undefined), 10, seconds);
  if (heldGaze)
    Object.assign(neck, anglesOf(heldGaze, point.copy(position).addScaledVector(up, headHeight(traveler)), facing));
}

/** Sets `feet` and `posed`. */
function pose(traveler: Thing, { gait, carrying, facing, easing, neck }: Figure): void {
  feet.makeRotationFromQuaternion(facing).setPosition(point.addVectors(traveler.position, easing.offset));
  const hipHeight = MathUtils.lerp(build.thigh + build.shin - gait.dip, seatHeight + 0.07, gait.sitting);
  // The body hangs from the neck, so that a swimmer's head stays out of the water.
  joint(hips, joint(hips, feet, 0, hipHeight + build.neck, -gait.dive), 0, -build.neck, 0);
  const chest = joint(posed.chest, hips, 0, 0, -gait.lean);
  const pitch = MathUtils.lerp(traveler.gaze.pitch * 0.4, neck.pitch + gait.lean, neck.held) + gait.dive * 0.9;
  joint(posed.head, chest, 0, build.neck, pitch, MathUtils.lerp(gait.headTurn, neck.yaw, neck.held));
  for (const side of sides) {
    const i = side < 0 ? 0 : 1;
    const carries = side === carrying;
    const thigh = joint(posed.thighs[i], hips, side * 0.1, 0, gait.hip(side));
    joint(posed.boots[i], thigh, 0, -build.thigh, gait.knee(side));
    const swing = carries ? 1.1 + gait.sitting * 0.4 : gait.shoulder(side);
    joint(posed.sleeves[i], chest, side * 0.22, build.shoulder - 0.04, swing, 0, side * (carries ? 0.6 : gait.spread));
  }
}
