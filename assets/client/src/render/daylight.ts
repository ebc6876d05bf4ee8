import { BackSide, Color, Fog, HemisphereLight, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry } from "three";
import type { Scene, Vector3 } from "three";
import { haze, makeSky, skyRadius } from "./sky";

/** How far one sees: in a court, and at most over open land. */
const visibility = { least: 190, most: 330 };
const air = new Fog(haze, 24, visibility.least);
/** It starts behind the camera, so that even what is nearest is tinted. */
const murk = new Fog(new Color(0x2b8494), -9, 20);

/** The sky, its light and the haze, which serve each room in turn. */
export class Daylight {
  private readonly sky = makeSky();
  /** A mesh, since a background colour would be cleared over the other rooms in the picture. */
  private readonly depths = new Mesh(
    new SphereGeometry(skyRadius, 8, 6),
    new MeshBasicMaterial({ color: murk.color, side: BackSide, fog: false, toneMapped: false }),
  );

  constructor(private readonly scene: Scene) {
    this.depths.renderOrder = 5;
    this.submerge(false);
    scene.add(this.sky, this.depths, new HemisphereLight(0xd8e4f4, 0xe6cca4, 1.9));
  }

  /** Under water, murk takes the place of the haze and the sky. */
  submerge(under: boolean): void {
    this.scene.fog = under ? murk : air;
    this.sky.visible = !under;
    this.depths.visible = under;
  }

  /** Thins the haze for a room whose terrain is this wide. */
  reach(metres: number): void {
    air.far = MathUtils.clamp(metres, visibility.least, visibility.most);
  }

  follow(camera: Vector3): void {
    this.sky.position.copy(camera);
    this.depths.position.copy(camera);
  }
}
