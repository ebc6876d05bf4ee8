import { Color, IcosahedronGeometry, Matrix4, Vector3 } from "three";
import { Batch, type Layer } from "../batch";

const [placed, scale] = [new Matrix4(), new Vector3()];

/** The small things that effects are made of, in a draw call for each kind. */
export class Motes {
  private readonly batches: Record<"glow" | "puff" | "clod", Batch>;

  constructor(layer: Layer) {
    this.batches = {
      glow: Batch.drawn(layer, (model) => model.ball(["flame"], 1)),
      puff: Batch.drawn(layer, (model) => model.ball(["matte"], 1, undefined, 2)),
      clod: Batch.drawn(layer, (model) => model.add(["matte"], new IcosahedronGeometry(1).scale(1, 0.6, 0.8))),
    };
  }

  /** Adds one to the next picture. */
  add(kind: keyof Motes["batches"], at: Vector3, radius: number, tint: Color, spin = 0): void {
    if (radius > 0)
      this.batches[kind].add(placed.makeRotationZ(spin).scale(scale.setScalar(radius)).setPosition(at), tint);
  }

  /** Shows those added since the last call. */
  finish(): void {
    for (const batch of Object.values(this.batches)) batch.finish();
  }
}
