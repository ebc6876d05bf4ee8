import { Color, Matrix4, Vector3, type BufferGeometry, type Material } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { ModelWheel, PlacedModel } from "../../core/model";
import { frameOf } from "../art/model";
import { Batch, type Layer } from "../batch";
import type { LoadedModel, Piece } from "./shelf";

const placements = new WeakMap<PlacedModel, Matrix4>();
const [placed, turned, tint] = [new Matrix4(), new Matrix4(), new Color()];

/** Takes a model's coordinates to its object's. */
export function placementOf(model: PlacedModel): Matrix4 {
  let placement = placements.get(model);
  if (!placement) placements.set(model, (placement = frameOf(model).scale(new Vector3(...model.scale))));
  return placement;
}

/** Equal for objects that can share an outfit. */
export function outfitKey({ asset, wheels }: PlacedModel): string {
  return [asset, ...wheels.map(({ node }) => node)].join();
}

/** Sets `motion` to how a wheel has moved from where the model has it, in the object's frame. */
export type WheelMotion = (wheel: ModelWheel, motion: Matrix4) => Matrix4;

/** Any number of copies of a model, in a draw call for each material of its body and of each wheel. */
export class Outfit {
  private readonly body: Batch;
  private readonly wheels: Batch[];

  constructor(layer: Layer, { pieces }: LoadedModel, wheels: readonly ModelWheel[]) {
    const wheelOf = ({ nodes }: Piece) => wheels.findIndex(({ node }) => nodes.includes(node));
    const batch = (wheel: number) => new Batch(layer, merge(pieces.filter((piece) => wheelOf(piece) === wheel)));
    this.body = batch(-1);
    this.wheels = wheels.map((_, wheel) => batch(wheel));
  }

  /** Adds a copy to the next picture, for an object that `frame` places. */
  add(frame: Matrix4, model: PlacedModel, color: number, move?: WheelMotion): void {
    const placement = placementOf(model);
    this.body.add(placed.multiplyMatrices(frame, placement), tint.setHex(color));
    model.wheels.forEach((wheel, index) => {
      const motion = move?.(wheel, turned) ?? turned.identity();
      this.wheels[index]?.add(placed.multiplyMatrices(frame, motion).multiply(placement), tint);
    });
  }

  /** Shows the copies added since the last call. */
  finish(): void {
    this.body.finish();
    for (const wheel of this.wheels) wheel.finish();
  }

  dispose(): void {
    for (const batch of [this.body, ...this.wheels]) batch.dispose();
  }
}

function merge(pieces: readonly Piece[]): Map<Material, BufferGeometry> {
  const groups = new Map<Material, BufferGeometry[]>();
  for (const { material, geometry } of pieces) {
    const group = groups.get(material) ?? [];
    groups.set(material, group);
    group.push(geometry);
  }
  return new Map([...groups].map(([material, geometries]) => [material, mergeGeometries(geometries)]));
}
