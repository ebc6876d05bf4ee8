// Small glTF models, made of coloured boxes that no light changes.
import type { Triple } from "../../src/core/level";

export interface Block {
  name: string;
  at: Triple;
  size: Triple;
  /** Red, green and blue from 0 to 1, or the address of an image. */
  paint: Triple | string;
}

const corners = Array.from({ length: 8 }, (_, corner) => [0, 1, 2].map((axis) => ((corner >> axis) & 1) - 0.5));
const faces = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
];
const views = [new Float32Array(corners.flat()), new Float32Array(16).fill(0.5), new Uint16Array(faces)];

export function modelOf(...blocks: Block[]): string {
  const images = blocks.flatMap(({ paint }) => (typeof paint === "string" ? [paint] : []));
  return JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit"],
    scenes: [{ nodes: blocks.map((_, node) => node) }],
    nodes: blocks.map(({ name, at, size }, mesh) => ({ name, mesh, translation: at, scale: size })),
    meshes: blocks.map((_, material) => ({
      primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2, material }],
    })),
    materials: blocks.map(({ paint }) => ({
      extensions: { KHR_materials_unlit: {} },
      pbrMetallicRoughness:
        typeof paint === "string"
          ? { baseColorTexture: { index: images.indexOf(paint) } }
          : { baseColorFactor: [...paint, 1] },
    })),
    textures: images.map((_, source) => ({ source })),
    images: images.map((uri) => ({ uri })),
    accessors: [
      { bufferView: 0, type: "VEC3", componentType: 5126, count: 8, min: corners[0], max: corners[7] },
      { bufferView: 1, type: "VEC2", componentType: 5126, count: 8 },
      { bufferView: 2, type: "SCALAR", componentType: 5123, count: faces.length },
    ],
    bufferViews: views.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    buffers: views.map(({ buffer, byteLength }) => ({
      byteLength,
      uri: `data:;base64,${Buffer.from(buffer).toString("base64")}`,
    })),
  });
}

/** The same as a GLB, whose buffers are still in its JSON. */
export function glbOf(model: string): Buffer {
  const json = Buffer.from(model.padEnd(Math.ceil(model.length / 4) * 4));
  const header = Uint32Array.of(0x46546c67, 2, 20 + json.length, json.length, 0x4e4f534a);
  return Buffer.concat([Buffer.from(header.buffer), json]);
}

/** A box on one bone, which its clip "Aside" holds 4 m to the left. */
export function skinnedModel(paint: Triple): string {
  const model = JSON.parse(modelOf({ name: "Body", at: [0, 0, 0], size: [1, 1, 1], paint })) as Record<
    string,
    object[]
  >;
  const add = (data: Float32Array | Uint8Array, accessor: object) => {
    const uri = `data:;base64,${Buffer.from(data.buffer).toString("base64")}`;
    const buffer = (model.buffers?.push({ byteLength: data.byteLength, uri }) ?? 0) - 1;
    model.bufferViews?.push({ buffer, byteLength: data.byteLength });
    return (model.accessors?.push({ bufferView: buffer, componentType: 5126, ...accessor }) ?? 0) - 1;
  };
  const attributes = {
    POSITION: 0,
    JOINTS_0: add(new Uint8Array(32), { type: "VEC4", count: 8, componentType: 5121 }),
    WEIGHTS_0: add(
      new Float32Array(32).map((_, i) => Number(i % 4 === 0)),
      { type: "VEC4", count: 8 },
    ),
  };
  const input = add(Float32Array.of(0, 1), { type: "SCALAR", count: 2, min: [0], max: [1] });
  const output = add(Float32Array.of(-4, 0, 0, -4, 0.5, 0), { type: "VEC3", count: 2 });
  return JSON.stringify({
    ...model,
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { name: "Head" }],
    meshes: [{ primitives: [{ attributes, indices: 2, material: 0 }] }],
    skins: [{ joints: [1] }],
    animations: [
      {
        name: "Aside",
        samplers: [{ input, output }],
        channels: [{ sampler: 0, target: { node: 1, path: "translation" } }],
      },
    ],
  });
}
