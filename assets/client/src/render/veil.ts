import { Mesh, ShaderMaterial, Vector2, type ExtrudeGeometry } from "three";
import type { Doorway } from "../core/level";
import { makeCuttable } from "./art/cut";
import { archOutline, archSheet } from "./props/arch";

const vertexShader = /* glsl */ `
  varying vec2 point;
  varying vec3 eye;
  void main() {
    point = position.xy;
    eye = (inverse(modelMatrix) * vec4(cameraPosition, 1.0)).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// A painted road into hills at sunrise. Its layers slide as the viewer moves, which gives it depth.
const fragmentShader = /* glsl */ `
  uniform float seconds;
  uniform float spring;
  uniform vec2 radii;
  varying vec2 point;
  varying vec3 eye;

  vec3 hill(vec3 behind, vec3 color, vec2 at, float height, float phase) {
    float crest = height + 0.07 * sin(at.x * 2.6 + phase) + 0.025 * sin(at.x * 6.1 + phase * 2.0);
    return mix(mix(color, behind, 0.35 * smoothstep(0.0, 0.3, crest - at.y)), behind, smoothstep(-0.006, 0.006, at.y - crest));
  }

  void main() {
    vec2 at = point / radii.x;
    vec2 slide = vec2(0.3 * normalize(eye).x, 0.0);
    float fromSun = length(at - slide * 2.0 - vec2(0.0, 1.08));
    vec3 color = mix(vec3(1.0, 0.84, 0.48), vec3(0.42, 0.72, 0.66), smoothstep(0.8, 2.1, at.y));
    color += vec3(0.5, 0.36, 0.16) * exp(-fromSun * 2.6) + smoothstep(0.2, 0.185, fromSun) * 0.5;
    color = hill(color, vec3(0.62, 0.72, 0.48), at - slide * 1.5, 0.93, 4.4);
    color = hill(color, vec3(0.36, 0.58, 0.36), at - slide, 0.72, 1.0);
    color = hill(color, vec3(0.2, 0.44, 0.24), at - slide * 0.5, 0.46, 2.9);
    float far = clamp(at.y / 0.76, 0.0, 1.0);
    float road = abs(at.x - slide.x * far - 0.2 * far * sin(far * 7.0)) - 0.62 * (1.0 - far) * (1.0 - far) + 0.004;
    color = mix(vec3(0.98, 0.82, 0.52), color, smoothstep(-0.008, 0.008, road + step(1.0, far)));

    vec2 edge = vec2(point.x, max(0.0, point.y - spring)) / radii;
    float ripple = 0.03 * sin(point.y * 5.0 - seconds * 1.7) + 0.02 * sin(point.x * 7.0 + seconds * 1.1);
    gl_FragColor = vec4(mix(color, vec3(1.0, 0.9, 0.6), smoothstep(0.72, 1.06, length(edge) + ripple)), 1.0);
  }`;

/** The shimmering picture that fills a closed doorway. */
export class Veil extends Mesh<ExtrudeGeometry, ShaderMaterial> {
  /** `seconds` is the clock that it shimmers by. */
  constructor(doorway: Doorway, seconds: { value: number }) {
    const { radius, rise, spring } = archOutline(doorway);
    const uniforms = { seconds, spring: { value: spring }, radii: { value: new Vector2(radius, rise) } };
    super(archSheet(doorway), makeCuttable(new ShaderMaterial({ vertexShader, fragmentShader, uniforms })));
    this.position.set(...doorway.position);
    this.rotation.y = doorway.yaw;
  }

  discard(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }
}
