import {
  AnimationMixer,
  Euler,
  Group,
  Mesh,
  Quaternion,
  SkinnedMesh,
  Vector3,
  type AnimationClip,
  type Color,
  type Material,
  type Matrix4,
  type Object3D,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { HeldGaze } from "../../core/model";
import { makeCuttable } from "../art/cut";
import { anglesOf } from "../gaze";

/** glTF's models face +Z, and the world's things -Z. */
const halfTurn = new Quaternion(0, 1, 0, 0);
const [body, turn, parent] = [new Quaternion(), new Quaternion(), new Quaternion()];
const [point, angles] = [new Vector3(), new Euler(0, 0, 0, "YXZ")];

/** One copy of a model, whose nodes move. Its pose follows from the clock alone, whenever it was loaded. */
export class Puppet {
  readonly group = Object.assign(new Group(), { matrixAutoUpdate: false });
  private readonly mixer: AnimationMixer;
  /** With how it is turned in the model at rest, and how the clip last had it. */
  private readonly head: { node: Object3D; rest: Quaternion; animated: Quaternion } | undefined;
  private readonly owned: { dispose(): void }[] = [];
  private clip = "";

  constructor(
    scene: Object3D,
    private readonly clips: readonly AnimationClip[],
    color: number,
  ) {
    const copy = clone(scene);
    this.group.add(copy);
    this.mixer = new AnimationMixer(copy);
    const heads: Object3D[] = [];
    copy.traverse((part) => {
      if (/head/i.test(part.name) && !(part instanceof SkinnedMesh)) heads.push(part);
      if (part instanceof SkinnedMesh) this.owned.push(part.skeleton);
      if (part instanceof Mesh) this.dress(part as Mesh, color);
    });
    const node = heads.find((head) => "isBone" in head) ?? heads[0];
    this.head = node && { node, rest: node.getWorldQuaternion(new Quaternion()), animated: node.quaternion.clone() };
  }

  /** Reports whether the model has the clip. With none, or one that it lacks, it is at rest. */
  pose(placement: Matrix4, seconds: number, clip: string, gaze: HeldGaze | undefined): boolean {
    const [{ mixer, head, group }, found] = [this, this.clips.find(({ name }) => name === clip)];
    // The mixer writes only what has changed since it last did.
    head?.node.quaternion.copy(head.animated);
    if (clip !== this.clip) mixer.stopAllAction();
    if (clip !== this.clip && found) mixer.clipAction(found).play();
    this.clip = clip;
    mixer.setTime(found?.duration ? seconds % found.duration : 0);
    head?.animated.copy(head.node.quaternion);
    group.matrix.copy(placement);
    group.matrixWorldNeedsUpdate = true;
    if (head?.node.parent && gaze) {
      head.node.parent.getWorldQuaternion(parent);
      group.getWorldQuaternion(body).multiply(halfTurn);
      const { yaw, pitch } = anglesOf(gaze, head.node.getWorldPosition(point), body);
      body
        .multiply(turn.setFromEuler(angles.set(pitch, yaw, 0)))
        .multiply(halfTurn)
        .multiply(head.rest);
      head.node.quaternion.multiplyQuaternions(parent.invert(), body);
    }
    return found !== undefined || clip === "";
  }

  set castShadows(casts: boolean) {
    this.group.traverse((part) => (part.castShadow = casts && part.receiveShadow));
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const owned of this.owned) owned.dispose();
  }

  private dress(mesh: Mesh, color: number): void {
    const material = mesh.material as Material;
    // Its bounds are those of one pose.
    Object.assign(mesh, { frustumCulled: false, receiveShadow: !material.transparent });
    if (color === 0xffffff || !("color" in material)) return;
    const tinted = makeCuttable(material.clone()) as Material & { color: Color };
    tinted.color.multiply(tinted.color.clone().setHex(color));
    this.owned.push((mesh.material = tinted));
  }
}
