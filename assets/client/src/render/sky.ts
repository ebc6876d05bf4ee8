import { Color, Group, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { colorBy } from "./art/model";
import { Random } from "./art/random";

/** Towards the sun: afternoon, over the left shoulder of someone who faces -Z. */
export const sunDirection = new Vector3(-0.52, 0.66, 0.54).normalize();
/** The colour of the horizon, which distant things fade into. */
export const haze = new Color(0xf6e3ba);

export const skyRadius = 500;

/** The sky, with its sun and clouds, to be kept centred on the camera. */
export function makeSky(): Group {
  const paint = { vertexColors: true, fog: false, toneMapped: false };
  const sun = new SphereGeometry(13, 24, 12).translate(
    ...sunDirection
      .clone()
      .multiplyScalar(skyRadius * 0.95)
      .toArray(),
  );
  const dome = colorBy(new SphereGeometry(skyRadius, 24, 24).scale(-1, 1, 1), skyColor);
  const shapes = [colorBy(sun, () => new Color(0xfffdf0)), ...clouds(), dome];
  const sky = new Group().add(new Mesh(mergeGeometries(shapes), new MeshBasicMaterial(paint)));
  // Drawn after the world, so that only the pixels still empty are filled.
  sky.renderOrder = 1;
  return sky;
}

function skyColor(point: Vector3): Color {
  const direction = point.clone().normalize();
  return haze
    .clone()
    .lerp(new Color(0xa9d3d8), MathUtils.smoothstep(direction.y, 0, 0.26))
    .lerp(new Color(0x589fcf), MathUtils.smoothstep(direction.y, 0.12, 0.7))
    .lerp(new Color(0xfff2c8), Math.max(0, direction.dot(sunDirection)) ** 14);
}

function clouds(): SphereGeometry[] {
  const random = new Random("clouds");
  const [belly, top] = [new Color(0xe9dccf), new Color(0xfffcf2)];
  const count = 13;
  return Array.from({ length: count }, (_, cloud) => {
    const [bearing, height, size] = [
      ((cloud + random.around(0.3)) * 2 * Math.PI) / count,
      random.between(70, 190),
      random.between(11, 19),
    ];
    return [0.5, 0.85, 1.15, 0.8, 0.55].map((share, i) => {
      const puff = new SphereGeometry(size * share * random.between(0.85, 1.15), 12, 6);
      const positions = puff.getAttribute("position");
      for (let v = 0; v < positions.count; v++) positions.setY(v, Math.max(positions.getY(v), positions.getY(v) * 0.2));
      colorBy(puff, ({ y }) => belly.clone().lerp(top, MathUtils.smoothstep(y, -size * 0.2, size * 0.5)));
      return puff
        .scale(1.35, 0.8, 0.7)
        .translate((i - 2) * size * 1.2, height, -390)
        .rotateY(bearing);
    });
  }).flat();
}
