import { LessDepth, type Material } from "three";

/** A covering shows where its `cover` attribute is over a half, give or take this much, which frays its edge. */
export const fray = 0.3;

const vertexHead = /* glsl */ `
  attribute float cover;
  varying vec3 covering;
  void main() {
    covering = vec3(position.xz, cover);`;

const fragmentHead = /* glsl */ `
  varying vec3 covering;
  void main() {
    vec4 waves = sin(covering.xy * mat4x2(1.3, 0.7, -2.9, 4.1, 9.7, 5.3, -13.1, 17.9));
    if (covering.z + ${fray} * dot(waves * waves.yzwx, vec4(0.35, 0.25, 0.2, 0.2)) < 0.5) discard;`;

/** Makes a material one of several on the same triangles. Whichever is drawn first at a pixel stays. */
export function makeCovering<T extends Material>(material: T): T {
  const before = material.onBeforeCompile.bind(material);
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    shader.vertexShader = shader.vertexShader.replace("void main() {", vertexHead);
    shader.fragmentShader = shader.fragmentShader.replace("void main() {", fragmentHead);
  };
  material.depthFunc = LessDepth;
  return material;
}
