import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  CylinderGeometry,
  Euler,
  SphereGeometry,
  LatheGeometry,
  Matrix4,
  Quaternion,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Rotation, Triple } from "../../core/level";
import { clustersOf } from "../culling";
import type { MaterialName } from "./materials";

/** A drawing, merged into one geometry for each material. */
export type Model = Map<MaterialName, BufferGeometry>;

/** A material and a tint. */
export type Paint = readonly [material: MaterialName, tint?: number | Color];

const origin: Triple = [0, 0, 0];
const lined = new Set<MaterialName>(["stone", "paving", "brick", "tile", "cedar", "timber", "bark"]);

/** Collects simple shapes and merges them into a model. */
export class ModelBuilder {
  private readonly parts = new Map<MaterialName, BufferGeometry[]>();
  private frame = new Matrix4();

  /** Runs `draw` with everything that it adds moved by `frame`. */
  within(frame: Matrix4, draw: () => void): void {
    const outer = this.frame;
    this.frame = outer.clone().multiply(frame);
    draw();
    this.frame = outer;
  }

  /** Adds a shape, which the builder then owns. It keeps its colours, and with `userData.mapped` its UVs. */
  add([material, tint = 0xffffff]: Paint, shape: BufferGeometry, at = origin, turn = origin): void {
    // A round shape's triangles must part to show courses or grain. Others share vertices, which is far cheaper.
    const parted =
      shape.index && (lined.has(material) || material.startsWith("image ")) && !(shape instanceof BoxGeometry);
    const part = parted ? shape.toNonIndexed() : shape;
    if (!part.userData.mapped) projectTexture(part, at, material === "timber" || material === "cedar");
    if (!part.index) part.setIndex([...Array(part.getAttribute("position").count).keys()]);
    applyTint(part, new Color(tint));
    part.applyMatrix4(placement(at, turn).premultiply(this.frame));
    const parts = this.parts.get(material) ?? [];
    parts.push(part);
    this.parts.set(material, parts);
  }

  box(paint: Paint, size: Triple, at = origin, turn = origin): void {
    this.add(paint, new BoxGeometry(...size), at, turn);
  }

  /** An upright cylinder or cone. */
  rod(paint: Paint, [bottom, top, height]: Triple, at = origin, turn = origin, sides = 8): void {
    this.add(paint, new CylinderGeometry(top, bottom, height, sides), at, turn);
  }

  /** A cylinder from one point to another. */
  strut(paint: Paint, radius: number, from: Triple, to: Triple): void {
    const span = new Vector3(...to).sub(new Vector3(...from));
    const length = span.length();
    if (length === 0) return;
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.normalize());
    this.within(frameOf({ position: from, rotation: turn.toArray() }), () =>
      this.rod(paint, [radius, radius, length], [0, length / 2, 0]),
    );
  }

  ball(paint: Paint, radii: number | Triple, at = origin, detail = 1): void {
    const [x, y, z] = typeof radii === "number" ? [radii, radii, radii] : radii;
    this.add(paint, sphere(detail).scale(x, y, z), at);
  }

  /** A shape turned about Y, from [radius, height] points that run upwards on its outside. */
  turned(paint: Paint, profile: (readonly [number, number])[], at = origin, turn = origin, sides = 12): void {
    const points = profile.map(([radius, height]) => new Vector2(radius, height));
    this.add(paint, new LatheGeometry(points, sides), at, turn);
  }

  build(): Model {
    return new Map(this.merge());
  }

  /** Builds the model one material at a time. */
  *merge(): Generator<[MaterialName, BufferGeometry]> {
    for (const [material, parts] of this.parts) {
      yield [material, Object.assign(mergeGeometries(parts), { userData: { clusters: clustersOf(parts) } })];
    }
  }
}

/** A ball of radius 1, from a rough bead at detail 0 to a smooth head at 2. */
export function sphere(detail: number): BufferGeometry {
  return new SphereGeometry(1, 5 + detail * 3, 2 + detail * 3);
}

/** The matrix that turns by yaw, pitch and roll, and then moves. */
export function placement(at: Triple, turn = origin): Matrix4 {
  return new Matrix4().makeRotationFromEuler(new Euler(...turn, "YXZ")).setPosition(...at);
}

/** The matrix of an object's or a part's pose. */
export function frameOf({ position, rotation }: { position: Triple; rotation: Rotation }): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(new Quaternion(...rotation)).setPosition(...position);
}

/** Colours each vertex of a shape by its position. */
export function colorBy(shape: BufferGeometry, color: (point: Vector3) => Color): BufferGeometry {
  const positions = shape.getAttribute("position");
  const colors = new Float32Array(positions.count * 3);
  const point = new Vector3();
  for (let i = 0; i < positions.count; i++) color(point.fromBufferAttribute(positions, i)).toArray(colors, i * 3);
  return shape.setAttribute("color", new BufferAttribute(colors, 3));
}

function applyTint(part: BufferGeometry, tint: Color): void {
  if (!part.hasAttribute("color")) {
    colorBy(part, () => tint);
    return;
  }
  const colors = part.getAttribute("color");
  for (let i = 0; i < colors.count; i++) {
    colors.setXYZ(i, colors.getX(i) * tint.r, colors.getY(i) * tint.g, colors.getZ(i) * tint.b);
  }
}

/**
 * Gives each triangle texture coordinates in metres, as seen along the axis that it faces most,
 * so that a stone is the same size on every wall. Wood's grain follows the shape's length.
 */
function projectTexture(part: BufferGeometry, offset: Triple, alongLength: boolean): void {
  const [positions, normals] = [part.getAttribute("position"), part.getAttribute("normal")];
  part.computeBoundingBox();
  const size = part.boundingBox?.getSize(new Vector3()) ?? new Vector3();
  const coordinates = new Float32Array(positions.count * 2);
  for (let i = 0; i < positions.count; i++) {
    const facing = part.index ? i : i - (i % 3);
    const [x, y, z] = [Math.abs(normals.getX(facing)), Math.abs(normals.getY(facing)), Math.abs(normals.getZ(facing))];
    let [u, v]: [0 | 1 | 2, 0 | 1 | 2] = y > x && y > z ? [0, 2] : x > z ? [2, 1] : [0, 1];
    if (alongLength && size.getComponent(v) > size.getComponent(u)) [u, v] = [v, u];
    coordinates[i * 2] = positions.getComponent(i, u) + offset[u];
    coordinates[i * 2 + 1] = positions.getComponent(i, v) + offset[v];
  }
  part.setAttribute("uv", new BufferAttribute(coordinates, 2));
}
