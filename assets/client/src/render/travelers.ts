import { Euler, MathUtils, Matrix4, Vector3, type Color } from "three";
import type { Thing } from "../core/frame";
import { Batch, type Layer } from "./batch";
import { Gait } from "./gait";
import { seatHeight } from "./props/cart";
import { sides } from "./props/prop";
import { build, travelerColors, travelerParts } from "./props/traveler";

type Part = keyof typeof travelerParts;

interface Figure {
  gait: Gait;
  coat: Color;
  skin: Color;
  /** Where carried things hang from. */
  hand: Vector3;
  /** The side that carries, or 0. */
  carrying: number;
}

const [feet, hips, chest, limb, step] = [new Matrix4(), new Matrix4(), new Matrix4(), new Matrix4(), new Matrix4()];
const angles = new Euler(0, 0, 0, "YXZ");

/** Sets `target` to a joint at x, y in `parent`, turned by pitch, yaw and roll. */
function joint(target: Matrix4, parent: Matrix4, x: number, y: number, pitch: number, yaw = 0, roll = 0): Matrix4 {
  return target.multiplyMatrices(parent, step.makeRotationFromEuler(angles.set(pitch, yaw, roll)).setPosition(x, y, 0));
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
  advance(things: readonly Thing[], seconds: number): void {
    for (const thing of things) {
      if (thing.about.object) continue;
      const figure = this.figureOf(thing);
      figure.gait.advance(seconds);
      figure.carrying = 0;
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
    this.pose(traveler, this.figureOf(traveler), visible);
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
    if (!figure) {
      figure = { gait: new Gait(traveler), ...travelerColors(traveler.about.name), hand: new Vector3(), carrying: 0 };
      this.figures.set(traveler, figure);
    }
    return figure;
  }

  private pose(traveler: Thing, { gait, coat, skin, hand, carrying }: Figure, visible: boolean): void {
    const put = (part: Part, at: Matrix4, tint?: Color) => {
      if (visible) this.parts[part].add(at, tint);
    };
    if (traveler.vehicle) feet.makeRotationFromQuaternion(traveler.rotation);
    else feet.makeRotationY(gait.heading);
    feet.setPosition(traveler.position);
    if (!this.layer.castShadows && traveler.grounded && !traveler.vehicle) put("shade", feet);

    const hipHeight = MathUtils.lerp(build.thigh + build.shin - gait.dip, seatHeight + 0.07, gait.sitting);
    // The body hangs from the neck, so that a swimmer's head stays out of the water.
    joint(hips, joint(hips, feet, 0, hipHeight + build.neck, -gait.dive), 0, -build.neck, 0);
    put("coat", joint(chest, hips, 0, 0, -gait.lean), coat);
    put("kit", chest);
    put("head", joint(limb, chest, 0, build.neck, traveler.gaze.pitch * 0.4 + gait.dive * 0.9, gait.headTurn), skin);
    put("hat", limb, coat);
    for (const side of sides) {
      put("thigh", joint(limb, hips, side * 0.1, 0, gait.hip(side)));
      put("boot", joint(limb, limb, 0, -build.thigh, gait.knee(side)));
      const carries = side === carrying;
      const swing = carries ? 1.1 + gait.sitting * 0.4 : gait.shoulder(side);
      put(
        "sleeve",
        joint(limb, chest, side * 0.22, build.shoulder - 0.04, swing, 0, side * (carries ? 0.6 : gait.spread)),
        coat,
      );
      put("hand", limb, skin);
      if (carries) hand.set(0, -build.arm, 0).applyMatrix4(limb);
    }
  }
}
