import { DirectionalLight, Group, Vector3 } from "three";
import { shadowFrusta } from "./culling";
import { sunDirection } from "./sky";

/** Shadows are drawn this far from a point near the camera, which moves in steps so that they do not shimmer. */
const shadowReach = 40;
const shadowStep = 10;

/** One room's sunlight, with its shadows. */
export class Sun {
  readonly group = new Group();
  private readonly light = new DirectionalLight(0xffe4bc, 2.5);
  private readonly centre = new Vector3();
  private revision = 0;

  constructor(fine: boolean, pixels = fine ? 4096 : 2048) {
    const { shadow } = this.light;
    shadow.camera.left = shadow.camera.bottom = -shadowReach;
    shadow.camera.right = shadow.camera.top = shadowReach;
    shadow.camera.far = shadowReach * 4;
    shadow.autoUpdate = fine;
    shadowFrusta.add(shadow.getFrustum());
    shadow.needsUpdate = true;
    shadow.mapSize.setScalar(pixels);
    shadow.radius = fine ? 2.5 : 1.2;
    shadow.normalBias = fine ? 0.04 : 0.07;
    shadow.bias = -0.0003;
    this.light.castShadow = true;
    this.group.add(this.light, this.light.target);
  }

  /** `revision` changes whenever what casts still shadows does. `live` ones are drawn for each frame. */
  follow(point: Vector3, revision: number, live: boolean): void {
    const { shadow } = this.light;
    if (revision !== this.revision || live !== shadow.autoUpdate) shadow.needsUpdate = true;
    [this.revision, shadow.autoUpdate] = [revision, live];
    if (this.centre.distanceTo(point) > shadowStep) {
      this.centre.copy(point).divideScalar(shadowStep).round().multiplyScalar(shadowStep);
      this.light.shadow.needsUpdate = true;
    }
    this.light.target.position.copy(this.centre);
    this.light.position.copy(this.centre).addScaledVector(sunDirection, shadowReach * 2);
  }

  dispose(): void {
    this.light.dispose();
  }
}
