import {
  AlwaysDepth,
  Box2,
  LessEqualDepth,
  Matrix4,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  Vector3,
  type PerspectiveCamera,
  type WebGLRenderer,
} from "three";
import type { Passage } from "./passage";
import { archLap, archOutline } from "./props/arch";

const vertexShader = /* glsl */ `
  uniform mat4 lensToDoorway;
  uniform vec2 spread;
  varying vec3 ray;
  void main() {
    ray = mat3(lensToDoorway) * vec3(position.xy * spread, -1.0);
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

// Each pixel's ray is met with the doorway's plane. A mesh in its place would be clipped by the near plane as the
// lens went through, and leave a gap. Rays have a depth of 1, so the distance along one is the depth in view.
const fragmentShader = /* glsl */ `
  uniform mat4 lensToDoorway;
  uniform vec3 arch;
  uniform vec2 range;
  uniform bool sealing;
  varying vec3 ray;
  void main() {
    vec3 eye = lensToDoorway[3].xyz;
    float depth = max(eye.z, 0.0) / max(-ray.z, 1e-9);
    vec2 hit = eye.xy + ray.xy * depth;
    bool inside = ray.z < 0.0 && hit.y >= 0.0 && length(vec2(hit.x, max(0.0, hit.y - arch.z)) / arch.xy) <= 1.0;
    float atPlane = range.y * (1.0 - range.x / max(depth, range.x)) / (range.y - range.x);
    gl_FragDepth = sealing ? (inside ? atPlane : 1.0) : float(inside);
    gl_FragColor = vec4(0.0);
  }`;

/** Corners nearer to the lens than this are not projected. */
const leastDepth = 0.01;
const screen = new Box2(new Vector2(-1, -1), new Vector2(1, 1));
const [toLens, corner, spot] = [new Matrix4(), new Vector3(), new Vector2()];

/** The part of the screen, from -1 to 1, that may show what is beyond a passage. It is empty if none does. */
export function boundsOf(passage: Passage, lens: PerspectiveCamera): Box2 {
  const bounds = new Box2();
  const { width, height } = passage.near;
  const eye = passage.toDoorway(lens.position, corner);
  if (eye.z < -1e-4) return bounds;
  if (eye.z < lens.near && Math.abs(eye.x) < width / 2 + lens.near) return bounds.copy(screen);
  toLens.copy(passage.intoDoorway).invert().premultiply(lens.matrixWorldInverse);
  const [side, top] = [width / 2 + archLap, height + archLap];
  const corners = [-side, side, side, -side].map((x, i) => new Vector3(x, i < 2 ? 0 : top, 0).applyMatrix4(toLens));
  const include = (point: Vector3) => {
    const { x, y } = point.applyMatrix4(lens.projectionMatrix);
    bounds.expandByPoint(spot.set(x, y));
  };
  corners.forEach((from, i) => {
    const to = corners[(i + 1) % corners.length] ?? from;
    const [a, b] = [-from.z - leastDepth, -to.z - leastDepth];
    if (a >= 0) include(corner.copy(from));
    if (a * b < 0) include(corner.lerpVectors(from, to, a / (a - b)));
  });
  return bounds.intersect(screen);
}

/** Shapes the depth buffer to a doorway's opening, so that each room is drawn only where it is seen. */
export class Aperture {
  private readonly uniforms = {
    lensToDoorway: { value: new Matrix4() },
    spread: { value: new Vector2() },
    arch: { value: new Vector3() },
    range: { value: new Vector2() },
    sealing: { value: false },
  };
  readonly mesh = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({ vertexShader, fragmentShader, uniforms: this.uniforms, colorWrite: false }),
  );

  constructor(private readonly renderer: WebGLRenderer) {
    this.mesh.frustumCulled = false;
  }

  /** Lets what is drawn next show only inside the opening. */
  open(passage: Passage, lens: PerspectiveCamera): void {
    this.draw(passage, lens, false);
  }

  /** Keeps what is drawn next from showing behind the opening. */
  seal(passage: Passage, lens: PerspectiveCamera): void {
    this.draw(passage, lens, true);
  }

  private draw(passage: Passage, lens: PerspectiveCamera, sealing: boolean): void {
    const { uniforms, mesh } = this;
    const { radius, rise, spring } = archOutline(passage.near);
    const { elements } = lens.projectionMatrix;
    uniforms.lensToDoorway.value.multiplyMatrices(passage.intoDoorway, lens.matrixWorld);
    uniforms.spread.value.set(1 / elements[0], 1 / elements[5]);
    uniforms.arch.value.set(radius + archLap, rise + archLap, spring);
    uniforms.range.value.set(lens.near, lens.far);
    uniforms.sealing.value = sealing;
    mesh.material.depthFunc = sealing ? LessEqualDepth : AlwaysDepth;
    this.renderer.render(mesh, lens);
  }
}
