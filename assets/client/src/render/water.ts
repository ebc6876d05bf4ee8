import {
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  type Vector3,
} from "three";
import type { Sea, Terrain } from "../core/level";
import { makeCuttable } from "./art/cut";
import { skyRadius, sunDirection } from "./sky";

/** How deep water is taken to be where there is no terrain. */
const openDepth = 10;
/** Before shade and halos, which would otherwise be painted over where they stand in front of it. */
export const waterOrder = -1;

// A mesh of water has the shape of its bed, and is raised to the surface here. So the shore is exactly the ground's.
const vertexShader = /* glsl */ `
  uniform float level;
  varying vec3 point;
  varying float depth;
  #include <fog_pars_vertex>
  void main() {
    point = (modelMatrix * vec4(position, 1.0)).xyz;
    depth = level - point.y;
    point.y = level;
    vec4 mvPosition = viewMatrix * vec4(point, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
  }`;

// The surface is flat, as the simulation's is. Ripples only bend the light, and calm with distance so as not to shimmer.
// Colours are mixed as they are shown, in sRGB, which spares a conversion for each pixel.
const fragmentShader = /* glsl */ `
  uniform float seconds;
  uniform vec3 sun;
  varying vec3 point;
  varying float depth;
  #include <fog_pars_fragment>

  const vec3 shallow = vec3(0.36, 0.74, 0.70), deep = vec3(0.11, 0.43, 0.54), sky = vec3(0.72, 0.86, 0.87);

  void main() {
    vec3 toEye = cameraPosition - point;
    float range = length(toEye);
    toEye /= range;
    vec2 at = point.xz + 0.45 * sin(point.zx * vec2(0.83, 0.61) + seconds * 0.5);
    vec4 waves = sin(at * mat4x2(1.1, 0.5, -0.9, 1.9, 3.7, -1.6, 2.3, 5.2) + seconds * vec4(1.0, 1.3, 1.9, -2.3));
    vec2 slope = mat4x2(0.9, 0.4, -0.4, 0.9, 0.7, -0.3, 0.25, 0.55) * waves * (0.07 / (1.0 + range * 0.05));
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));

    float deepness = smoothstep(0.0, 2.6, depth);
    float glance = 1.0 - abs(dot(toEye, normal));
    float mirror = glance * glance * glance * glance;
    float glint = smoothstep(0.997, 0.9995, dot(reflect(-toEye, normal), sun));
    float crest = smoothstep(0.05, 0.08, slope.y);
    float foam = 1.0 - smoothstep(0.02, 0.07, depth - 0.035 * sin(seconds * 1.2) + 0.012 * (waves.y + waves.z));

    vec3 color = mix(mix(shallow, deep, deepness), sky, 0.7 * mirror) + 0.3 * slope.y + 0.09 * crest;
    float cover = mix(mix(0.35, 0.78, deepness), 1.0, mirror);
    gl_FragColor = mix(vec4(color, cover), vec4(1.0, 0.98, 0.92, 0.9), max(0.7 * foam, 0.55 * glint));
    if (toEye.y < 0.0) gl_FragColor = vec4(mix(sky, shallow, glance) + slope.x, 0.7);
    #include <fog_fragment>
  }`;

/** Water that is clearer where it is shallow, with foam at the shore. `seconds` is the clock that it ripples by. */
export function waterMaterial({ level }: Sea, seconds: { value: number }): ShaderMaterial {
  const uniforms = {
    ...UniformsUtils.clone(UniformsLib.fog),
    seconds,
    level: { value: level },
    sun: { value: sunDirection },
  };
  const clear = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true, fog: true };
  return makeCuttable(new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...clear }));
}

/** The open sea, in four sheets round the terrain. What lies over the terrain is drawn with the ground. */
export class Water extends Group {
  readonly level: number;
  private readonly sheet = new PlaneGeometry(1, 1, 6, 6).rotateX(-Math.PI / 2);
  private readonly material: ShaderMaterial;
  private readonly half: { x: number; z: number };

  constructor(sea: Sea, terrain: Terrain | undefined, seconds: { value: number }) {
    super();
    this.level = sea.level;
    this.material = waterMaterial(sea, seconds);
    const { samplesX = 1, samplesZ = 1, cell = 0 } = terrain ?? {};
    this.half = { x: ((samplesX - 1) * cell) / 2, z: ((samplesZ - 1) * cell) / 2 };
    for (let side = 0; side < 4; side++) {
      this.add(Object.assign(new Mesh(this.sheet, this.material), { renderOrder: waterOrder, frustumCulled: false }));
    }
  }

  /** Spreads the sheets as far as the sky. */
  follow(camera: Vector3): void {
    // Off centre: software rendering loses the depth of triangles that have a corner right under a level camera.
    const [west, shoreWest, shoreEast, east] = stops(camera.x + 3.7, this.half.x);
    const [north, shoreNorth, shoreSouth, south] = stops(camera.z + 5.3, this.half.z);
    const spans = [
      [west, east, north, shoreNorth],
      [west, east, shoreSouth, south],
      [west, shoreWest, shoreNorth, shoreSouth],
      [shoreEast, east, shoreNorth, shoreSouth],
    ] as const;
    this.children.forEach((sheet, side) => {
      const [left, right, top, bottom] = spans[side] ?? spans[0];
      sheet.position.set((left + right) / 2, this.level - openDepth, (top + bottom) / 2);
      sheet.scale.set(right - left, 1, bottom - top);
      sheet.visible = right > left && bottom > top;
    });
  }

  discard(): void {
    this.removeFromParent();
    this.sheet.dispose();
    this.material.dispose();
  }
}

/** Along one axis: where the sea in sight starts, where the terrain starts and ends, and where the sea ends. */
function stops(centre: number, half: number): [number, number, number, number] {
  const [from, to] = [centre - skyRadius, centre + skyRadius];
  return [from, MathUtils.clamp(-half, from, to), MathUtils.clamp(half, from, to), to];
}
