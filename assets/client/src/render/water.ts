import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  MathUtils,
  Mesh,
  RedFormat,
  RingGeometry,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
  type Vector3,
} from "three";
import type { Sea, Terrain } from "../core/level";
import { makeCuttable } from "./art/cut";
import { sunDirection } from "./sky";
import { heightAt } from "./terrain";

/** Just inside the sky. */
const radius = 480;
/** The depths that a sounding spans, in metres. It starts above the water, so that the shoreline falls between samples. */
export const soundingRange = { from: -1, to: 4 };
const maxSoundings = 512;

const vertexShader = /* glsl */ `
  varying vec3 point;
  #include <fog_pars_vertex>
  void main() {
    point = (modelMatrix * vec4(position, 1.0)).xyz;
    vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
  }`;

// The surface is flat, as the simulation's is. Ripples only bend the light, and calm with distance so as not to shimmer.
// Colours are mixed as they are shown, in sRGB, which spares a conversion for each pixel.
const fragmentShader = /* glsl */ `
  uniform float seconds;
  uniform sampler2D soundings;
  uniform vec2 extent;
  uniform vec3 sun;
  varying vec3 point;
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

    vec2 spot = point.xz / extent;
    float sounding = max(texture2D(soundings, spot + 0.5).r, step(0.5, max(abs(spot.x), abs(spot.y))));
    float depth = mix(float(${soundingRange.from}), float(${soundingRange.to}), sounding);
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

/** The sea's surface, to be kept centred under the camera. It is clearer where the terrain is near, with foam at the shore. */
export class Water extends Mesh<RingGeometry, ShaderMaterial> {
  private readonly soundings: DataTexture;

  /** `seconds` is the clock that it ripples by. */
  constructor(sea: Sea, terrain: Terrain | undefined, seconds: { value: number }) {
    const { depths, columns, rows, extent } = sound(sea, terrain);
    const soundings = new DataTexture(depths, columns, rows, RedFormat);
    soundings.magFilter = soundings.minFilter = LinearFilter;
    soundings.needsUpdate = true;
    const uniforms = {
      ...UniformsUtils.clone(UniformsLib.fog),
      seconds,
      soundings: { value: soundings },
      extent: { value: extent },
      sun: { value: sunDirection },
    };
    const clear = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true, fog: true };
    super(
      new RingGeometry(0, radius, 16, 8).rotateX(-Math.PI / 2),
      makeCuttable(new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...clear })),
    );
    this.soundings = soundings;
    this.position.y = sea.level;
    // Before shade and halos, which would otherwise be painted over where they stand in front of it.
    this.renderOrder = -1;
  }

  follow(camera: Vector3): void {
    // Off centre: software rendering loses the depth of triangles that have a corner right under a level camera.
    this.position.set(camera.x + 3.7, this.position.y, camera.z + 5.3);
  }

  discard(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
    this.soundings.dispose();
  }
}

/** The water's depth over the terrain, as bytes across `soundingRange`, at the centres of a grid that covers `extent`. */
export function sound({ level }: Sea, terrain: Terrain | undefined) {
  if (!terrain) return { depths: Uint8Array.of(255), columns: 1, rows: 1, extent: new Vector2(1, 1) };
  const extent = new Vector2(terrain.samplesX - 1, terrain.samplesZ - 1).multiplyScalar(terrain.cell);
  const count = (metres: number) => Math.min(maxSoundings, Math.ceil(metres * 2));
  const [columns, rows] = [count(extent.x), count(extent.y)];
  const depths = Uint8Array.from({ length: columns * rows }, (_, i) => {
    const [u, v] = [((i % columns) + 0.5) / columns, (Math.floor(i / columns) + 0.5) / rows];
    const depth = level - heightAt(terrain, (u - 0.5) * extent.x, (v - 0.5) * extent.y);
    return Math.round(255 * MathUtils.clamp(MathUtils.inverseLerp(soundingRange.from, soundingRange.to, depth), 0, 1));
  });
  return { depths, columns, rows, extent };
}
