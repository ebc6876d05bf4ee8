import { Vector4, type Material, type Plane } from "three";
import { addLamps } from "./lamps";

/** Shared by every material, so that a room is drawn with the same shaders in a window as from within. */
const windowCut = { value: new Vector4(0, 0, 0, 1) };

/** From now on, draws only what is in front of a plane; or with none, everything. */
export function cutAt(plane: Plane | undefined): void {
  if (plane) windowCut.value.set(plane.normal.x, plane.normal.y, plane.normal.z, plane.constant);
  else windowCut.value.set(0, 0, 0, 1);
}

const vertexHead = /* glsl */ `
  uniform vec4 windowCut;
  varying vec2 uncut;
  #ifdef USE_INSTANCING
    attribute vec4 cut;
  #endif
  void main() {
    #ifdef USE_INSTANCING
      vec4 placed = modelMatrix * instanceMatrix * vec4(position, 1.0);
      uncut = vec2(dot(windowCut, placed), dot(cut, placed));
    #else
      uncut = vec2(dot(windowCut, modelMatrix * vec4(position, 1.0)), 1.0);
    #endif`;

const fragmentHead = /* glsl */ `
  varying vec2 uncut;
  void main() {
    if (min(uncut.x, uncut.y) < 0.0) discard;`;

/** Makes a material obey `cutAt`, and the plane in each instance's `cut` attribute. It takes lamplight too. */
export function makeCuttable<T extends Material>(material: T): T {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.windowCut = windowCut;
    shader.vertexShader = shader.vertexShader.replace("void main() {", vertexHead);
    shader.fragmentShader = shader.fragmentShader.replace("void main() {", fragmentHead);
    addLamps(shader);
  };
  return material;
}
