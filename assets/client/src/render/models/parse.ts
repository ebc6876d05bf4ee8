import { InstancedMesh, LoadingManager, Matrix4, Mesh, TextureLoader, type Object3D } from "three";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { bake } from "./bake";
import { Palette } from "./palette";
import { Puppet } from "./puppet";
import type { LoadedModel, Piece } from "./shelf";
import { TriangleTree } from "./tree";

/** As much of a glTF's JSON as is changed before it is loaded. */
interface Document {
  scene: number;
  scenes: unknown[];
  nodes: { extras?: unknown; skin?: number }[];
  animations?: unknown;
  skins?: unknown;
}

/** Reads a GLB that the server has packed, so that it names no other file. */
export async function parseModel(bytes: ArrayBuffer): Promise<LoadedModel> {
  let textured = true;
  const manager = new LoadingManager(undefined, undefined, () => (textured = false));
  const load = (moving: boolean) =>
    new GLTFLoader(manager).register((parser) => prepare(parser, manager, moving)).parseAsync(bytes, "");
  // A model whose bones or clips are damaged is still good at rest.
  const { scene, animations } = await load(true).catch(() => load(false));
  const palette = new Palette();
  const pieces = piecesOf(scene, palette);
  let tree: TriangleTree | undefined;
  return {
    pieces,
    textured,
    tree: () => (tree ??= new TriangleTree(pieces.map(({ geometry }) => geometry))),
    puppet: (color) => new Puppet(scene, animations, color),
    dispose() {
      palette.dispose();
      scene.traverse((part) => part instanceof Mesh && (part as Mesh).geometry.dispose());
    },
  };
}

/** Makes the loader build the default scene alone. */
function prepare(parser: GLTFParser, manager: LoadingManager, moving: boolean) {
  // The usual loader fetches blob: URLs, which the page's content security policy allows only to images.
  parser.textureLoader = new TextureLoader(manager);
  const document = parser.json as Document;
  document.scenes = [document.scenes[document.scene]];
  document.scene = 0;
  if (!moving) document.animations = document.skins = undefined;
  document.nodes.forEach((node, index) =>
    Object.assign(node, { extras: { node: index } }, moving || { skin: undefined }),
  );
  return { name: "rest" };
}

/** Bakes a scene at rest, as the server measured it, and leaves it with the materials that its puppets use. */
function piecesOf(scene: Object3D, palette: Palette): Piece[] {
  const pieces: Piece[] = [];
  scene.updateMatrixWorld(true);
  scene.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    const { geometry: source, material } = part as Mesh;
    if (!source.hasAttribute("position") || Array.isArray(material)) return;
    const nodes = nodesAbove(part);
    for (const placement of placementsOf(part)) {
      const geometry = bake(source, placement);
      pieces.push({
        geometry,
        material: palette.materialFor(material, geometry, source.hasAttribute("tangent")),
        nodes,
      });
    }
    (part as Mesh).material = palette.materialFor(material, source, false);
  });
  return pieces;
}

function nodesAbove(part: Object3D | null): number[] {
  const nodes: number[] = [];
  for (; part; part = part.parent) if (typeof part.userData.node === "number") nodes.push(part.userData.node);
  return nodes;
}

function placementsOf(mesh: Object3D): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, i) =>
    new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
  );
}
