import { Color, DirectionalLight, Fog, HemisphereLight, Vector3, type Scene } from "three";
import { haze, makeSky, sunDirection } from "./sky";

/** Shadows are drawn this far from a point near the camera, which moves in steps so that they do not shimmer. */
const shadowReach = 40;
const shadowStep = 10;

const air = new Fog(haze, 24, 190);
/** It starts behind the camera, so that even what is nearest is tinted. */
const murk = new Fog(new Color(0x2b8494), -9, 20);

/** The sky, the sun and its shadows, and the haze. */
export class Daylight {
  private readonly sky = makeSky();
  private readonly sun = new DirectionalLight(0xffe4bc, 2.5);
  private readonly centre = new Vector3();

  constructor(private readonly scene: Scene) {
    const { camera } = this.sun.shadow;
    camera.left = camera.bottom = -shadowReach;
    camera.right = camera.top = shadowReach;
    camera.far = shadowReach * 4;
    this.sun.castShadow = true;
    this.submerge(false);
    scene.add(this.sky, this.sun, this.sun.target, new HemisphereLight(0xd8e4f4, 0xe6cca4, 1.9));
  }

  /** Live shadows are drawn for each frame. Others are drawn only when `redrawShadows` asks. */
  setShadows(live: boolean): void {
    const { shadow } = this.sun;
    shadow.autoUpdate = live;
    shadow.mapSize.setScalar(live ? 4096 : 2048);
    shadow.radius = live ? 2.5 : 1.2;
    shadow.normalBias = live ? 0.04 : 0.07;
    shadow.bias = -0.0003;
    shadow.dispose();
    shadow.map = null;
    this.redrawShadows();
  }

  redrawShadows(): void {
    this.sun.shadow.needsUpdate = true;
  }

  /** Under water, murk takes the place of the haze and the sky. */
  submerge(under: boolean): void {
    this.scene.fog = under ? murk : air;
    this.scene.background = under ? murk.color : null;
    this.sky.visible = !under;
  }

  follow(camera: Vector3): void {
    this.sky.position.copy(camera);
    if (this.centre.distanceTo(camera) > shadowStep) {
      this.centre.copy(camera).divideScalar(shadowStep).round().multiplyScalar(shadowStep);
      this.redrawShadows();
    }
    this.sun.target.position.copy(this.centre);
    this.sun.position.copy(this.centre).addScaledVector(sunDirection, shadowReach * 2);
  }
}
