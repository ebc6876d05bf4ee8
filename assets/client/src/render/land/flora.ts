import { BufferAttribute, BufferGeometry, Color, InstancedMesh, MathUtils, Matrix4, Vector3 } from "three";
import { plantLength } from "../../core/ground";
import type { Materials } from "../art/materials";
import { colorBy, ModelBuilder, type Model } from "../art/model";
import { Random } from "../art/random";
import { foliage } from "../props/plants";
import { drift } from "./coats";
import type { Plot } from "./plots";

type Kind = Exclude<Plot["kind"], "surface">;

const tints = {
  bark: new Color(0xffffff),
  green: new Color(0x86a843),
  straw: new Color(0xc2bd5e),
  heather: new Color(0xb57cb4),
};
const crowns = [
  tints.bark,
  tints.bark,
  new Color(0.8, 0.9, 0.75),
  new Color(1.45, 1.1, 0.6),
  new Color(2.6, 1.05, 0.4),
];
const [placed, scale, tint] = [new Matrix4(), new Vector3(), new Color()];

/** Makes the meshes of scattered plants. All of one kind share a model. */
export class Flora {
  private readonly models = new Map<Kind, Model>();

  constructor(private readonly materials: Pick<Materials, "get">) {}

  /** A mesh for each material of a share of the plants in a survey. A smaller share keeps some of the same ones. */
  grow(kind: Kind, survey: Float32Array, share: number): InstancedMesh[] {
    const plants: Float32Array[] = [];
    for (let i = 0; i < survey.length; i += plantLength) {
      if (dice(survey[i + 3] ?? 0, 0) < share) plants.push(survey.subarray(i, i + plantLength));
    }
    if (plants.length === 0) return [];
    return [...this.modelOf(kind)].map(([material, geometry]) => {
      const mesh = new InstancedMesh(geometry, this.materials.get(material), plants.length);
      plants.forEach(([x = 0, y = 0, z = 0, variety = 0], i) => {
        placed.makeRotationY(dice(variety, 1) * 2 * Math.PI).scale(scale.setScalar(0.7 + 0.6 * dice(variety, 2)));
        mesh.setMatrixAt(i, placed.setPosition(x, y, z));
        const crown = crowns[Math.floor(variety * crowns.length)] ?? tints.bark;
        mesh.setColorAt(i, kind === "grass" ? tuftTint(x, z, variety) : material === "bark" ? tints.bark : crown);
      });
      mesh.receiveShadow = true;
      mesh.castShadow = kind !== "grass";
      return mesh;
    });
  }

  dispose(): void {
    for (const model of this.models.values()) for (const geometry of model.values()) geometry.dispose();
  }

  private modelOf(kind: Kind): Model {
    const model = this.models.get(kind) ?? (kind === "grass" ? tuft() : tree(kind === "trees"));
    this.models.set(kind, model);
    return model;
  }
}

/** Several numbers from 0 to 1 out of a plant's one. */
function dice(variety: number, roll: number): number {
  return (variety * (97 + roll * 214)) % 1;
}

/** Grass follows the colour of the turf, and heather grows in drifts of its own. */
function tuftTint(x: number, z: number, variety: number): Color {
  const heathery = MathUtils.smoothstep(drift(z * 2.1 + 40, x * 2.1), 0.55, 0.75) * 0.8;
  return variety < heathery ? tints.heather : tint.lerpColors(tints.green, tints.straw, drift(x, z) * variety * 1.3);
}

/** Blades that lean outwards. They are lit as the ground is, whichever way they face. */
function tuft(): Model {
  const random = new Random("tuft");
  const corners: number[] = [];
  for (let blade = 0; blade < 7; blade++) {
    const [x, z, lean] = [Math.cos(blade * 2.4), Math.sin(blade * 2.4), random.between(0.12, 0.3)];
    const left = [x * 0.06 - z * 0.045, -0.04, z * 0.06 + x * 0.045];
    const right = [x * 0.06 + z * 0.045, -0.04, z * 0.06 - x * 0.045];
    const tip = [x * lean, random.between(0.22, 0.42), z * lean];
    corners.push(...left, ...right, ...tip, ...right, ...left, ...tip);
  }
  const blades = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(corners), 3))
    .setAttribute(
      "normal",
      new BufferAttribute(
        Float32Array.from(corners, (_, i) => Number(i % 3 === 1)),
        3,
      ),
    );
  return new Map([["matte", colorBy(blades, ({ y }) => tint.setScalar(0.65 + y * 1.8))]]);
}

/** The same tree, fine or rough. Its trunk goes well down, since distant ground is drawn only roughly. */
function tree(near: boolean): Model {
  const [model, random] = [new ModelBuilder(), new Random("scattered tree")];
  model.turned(
    ["bark"],
    [
      [0.42, -1.5],
      [0.36, 0],
      [0.23, 0.6],
      [0.16, 4.4],
    ],
    undefined,
    undefined,
    near ? 8 : 4,
  );
  if (!near) {
    model.add(["leaves"], foliage([2.8, 1.6, 2.8], random), [0, 4.7, 0]);
    model.add(["leaves"], foliage([1.8, 1.3, 1.8], random), [0.2, 6.1, -0.2]);
    return model.build();
  }
  const clumps = 7;
  for (let i = 0; i < clumps; i++) {
    const rise = i / (clumps - 1);
    const [out, size] = [1.5 * Math.sqrt(1 - rise * rise), random.between(1.3, 1.7)];
    const at = [Math.cos(i * 2.4) * out, 4.1 + rise * 2.2, Math.sin(i * 2.4) * out] as const;
    model.add(["leaves"], foliage([size, size * 0.8, size], random), at);
  }
  return model.build();
}
