import { Color, Matrix4, Vector3, type PerspectiveCamera } from "three";
import type { Room } from "../core/frame";
import type { Level, Light, WorldObject } from "../core/level";
import { lamps as uniforms, maxLamps, maxRoofs } from "./art/lamps";
import { frameOf } from "./art/model";

/** What a lantern with no light of its own gives, indoors. Under the sun it would not be seen. */
const lanternLight: Light = { color: 0xffdcb0, range: 4.5, strength: 0.6 };
/** A light fades out between these distances from the lens, beyond its range. */
const fade = { from: 40, to: 60 };
const handHeight = 1.1;

interface Roof {
  position: Vector3;
  /** From the world's coordinates to its own. */
  inward: Matrix4;
  half: Vector3;
}

interface Lamp {
  position: Vector3;
  light: Light;
  indoors: boolean;
}

const fittings = new WeakMap<Level, { roofs: Roof[]; lamps: Lamp[] }>();
const [local, tint] = [new Vector3(), new Color()];

function isUnder(roofs: readonly Roof[], point: Vector3): boolean {
  return roofs.some(({ inward, half }) => {
    const { x, y, z } = local.copy(point).applyMatrix4(inward);
    return Math.abs(x) < half.x && y < half.y && Math.abs(z) < half.z;
  });
}

function isLantern({ look, slot }: WorldObject): boolean {
  return (look.prop || slot) === "lantern" || look.prop === "lamp";
}

function lampOf(object: WorldObject, position: Vector3, roofs: readonly Roof[]): Lamp[] {
  const [own, indoors] = [object.decor?.light, isUnder(roofs, position)];
  const light = own?.range ? own : indoors && lanternLight;
  return light ? [{ position, light, indoors }] : [];
}

const mayShine = (object: WorldObject) => Boolean(object.decor?.light.range) || isLantern(object);

function fittingsOf(level: Level) {
  let found = fittings.get(level);
  if (!found) {
    const roofs = level.objects
      .filter(({ decor }) => decor?.roof)
      .map((object) => ({
        position: new Vector3(...object.position),
        inward: frameOf(object).invert(),
        half: new Vector3(...object.box).divideScalar(2),
      }));
    const lamps = level.objects
      .filter(mayShine)
      .flatMap((object) => lampOf(object, new Vector3(...object.position), roofs));
    fittings.set(level, (found = { roofs, lamps }));
  }
  return found;
}

export function isIndoors(level: Level, point: Vector3): boolean {
  return isUnder(fittingsOf(level).roofs, point);
}

/** Has all materials lit by a room's nearest lamps, and shaded by its nearest roofs. */
export function lightRoom({ level, things }: Room, lens: PerspectiveCamera): void {
  const { roofs = [], lamps = [] } = level ? fittingsOf(level) : {};
  const lit = [...lamps];
  for (const { about, position, holder } of things) {
    if (!about.object || !mayShine(about.object)) continue;
    lit.push(...lampOf(about.object, position.clone().setY(position.y + (holder ? handHeight : 0)), roofs));
  }
  const gapOf = ({ position, light }: Lamp) => position.distanceTo(lens.position) - light.range;
  const nearest = lit.filter((lamp) => gapOf(lamp) < fade.to).sort((a, b) => gapOf(a) - gapOf(b));
  uniforms.lampCount.value = Math.min(maxLamps, nearest.length);
  nearest.slice(0, maxLamps).forEach((lamp, i) => {
    const { x, y, z } = local.copy(lamp.position).applyMatrix4(lens.matrixWorldInverse);
    const share = Math.min(1, (fade.to - gapOf(lamp)) / (fade.to - fade.from));
    const { r, g, b } = tint.setHex(lamp.light.color).multiplyScalar(lamp.light.strength * share);
    uniforms.lampPlaces.value[i]?.set(x, y, z, lamp.light.range);
    uniforms.lampTints.value[i]?.set(r, g, b, Number(lamp.indoors));
  });
  const reach = ({ position, half }: Roof) => position.distanceTo(lens.position) - half.length();
  roofs.sort((a, b) => reach(a) - reach(b));
  uniforms.roofCount.value = Math.min(maxRoofs, roofs.length);
  roofs.slice(0, maxRoofs).forEach(({ inward, half }, i) => {
    uniforms.roofFrames.value[i]?.multiplyMatrices(inward, lens.matrixWorld);
    uniforms.roofHalves.value[i]?.copy(half);
  });
}
