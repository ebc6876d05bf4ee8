import { Matrix4, Vector3, Vector4, type WebGLProgramParametersWithUniforms } from "three";

export const [maxLamps, maxRoofs] = [8, 4];

const some = <T>(length: number, make: () => T) => ({ value: Array.from({ length }, make) });

/** In the lens's coordinates. They are not three's lights, whose every number needs shaders of its own. */
export const lamps = {
  lampCount: { value: 0 },
  /** With each one's range. */
  lampPlaces: some(maxLamps, () => new Vector4()),
  /** With 1 for one that is indoors. */
  lampTints: some(maxLamps, () => new Vector4()),
  roofCount: { value: 0 },
  roofFrames: some(maxRoofs, () => new Matrix4()),
  roofHalves: some(maxRoofs, () => new Vector3()),
};

const declarations = /* glsl */ `
  uniform int lampCount, roofCount;
  uniform vec4 lampPlaces[${maxLamps}], lampTints[${maxLamps}];
  uniform mat4 roofFrames[${maxRoofs}];
  uniform vec3 roofHalves[${maxRoofs}];
`;

// Lamps cast no shadows, so one lights only its own side of a roof's edge. That keeps it from shining through the walls.
const lighting = /* glsl */ `
  #include <lights_fragment_end>
  float indoors = 0.0;
  for (int i = 0; i < roofCount; i++) {
    vec3 under = (roofFrames[i] * vec4(geometryPosition, 1.0)).xyz;
    vec3 inset = roofHalves[i] - vec3(abs(under.x), under.y, abs(under.z));
    indoors = max(indoors, smoothstep(0.0, 0.1, min(inset.x, inset.z)) * step(0.001, inset.y));
  }
  vec3 lamplight = vec3(0.0);
  for (int i = 0; i < lampCount; i++) {
    vec3 toLamp = lampPlaces[i].xyz - geometryPosition;
    float gap = max(length(toLamp), 0.01), near = max(0.0, 1.0 - gap / lampPlaces[i].w);
    float facing = max(0.0, 0.3 + 0.7 * dot(geometryNormal, toLamp) / gap);
    lamplight += lampTints[i].rgb * near * near * facing * (1.0 - abs(indoors - lampTints[i].w));
  }
  reflectedLight.indirectDiffuse *= mix(vec3(1.0), vec3(0.16, 0.19, 0.3), indoors);
  reflectedLight.indirectDiffuse += 1.5 * lamplight * diffuseColor.rgb;
`;

/** Has a shader that takes light take that of lamps too, and less of the sky's under roofs. */
export function addLamps(shader: WebGLProgramParametersWithUniforms): void {
  const lit = shader.fragmentShader.replace("#include <lights_fragment_end>", lighting);
  if (lit === shader.fragmentShader) return;
  shader.fragmentShader = declarations + lit;
  Object.assign(shader.uniforms, lamps);
}
