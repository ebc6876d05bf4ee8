import { CylinderGeometry, TorusGeometry } from "three";
import type { Vehicle } from "../../core/level";
import type { ModelBuilder, Paint } from "../art/model";
import { bays, darkTimber, quarterTurn, sides, type Fit } from "./prop";
import { placeWheels } from "./wheel";

/** What a prop adds to a cart, in the cart's own frame. */
type Coachwork = (model: ModelBuilder, fit: Fit, vehicle: Vehicle) => void;

/** A bonnet with lamps, mudguards and a roll bar. */
const buggy: Coachwork = (model, { size, tint }, vehicle) => {
  const [width, thickness, length] = size;
  const [deck, lacquer]: [number, Paint] = [thickness / 2, ["matte", tint]];
  model.ball(lacquer, [width * 0.42, 0.42, 0.36], [0, deck + 0.08, -length / 2], 2);
  for (const { x, y, z, radius } of placeWheels(size, vehicle)) {
    const guard = new TorusGeometry(radius + 0.12, 0.05, 4, 8, Math.PI * 0.7).rotateZ(Math.PI * 0.15).scale(1, 1, 2.4);
    model.add(lacquer, guard, [x, y + 0.05, z], [0, quarterTurn, 0]);
  }
  const [half, back] = [width / 2 - 0.08, length / 2 - 0.05];
  model.add(["brass"], new TorusGeometry(half, 0.035, 6, 14, Math.PI), [0, deck + 0.95, back]);
  for (const side of sides) {
    model.strut(["brass"], 0.035, [side * half, deck, back], [side * half, deck + 0.95, back]);
    model.strut(["brass"], 0.025, [side * half, deck + 0.25, 0], [side * half, deck + 0.95, back]);
    model.ball(["flame", 0xffe9b0], 0.09, [side * width * 0.25, deck + 0.25, -length / 2 - 0.24]);
  }
};

/** High boards, and a canvas tilt over the part behind the seats. */
const wagon: Coachwork = (model, { size: [width, thickness, length], tint }, { seats }) => {
  const front = Math.min(length / 2 - 0.5, Math.max(...seats.map(([, z]) => z + 0.55), -length / 2));
  const [long, middle] = [length / 2 - front, (length / 2 + front) / 2];
  const [radius, eaves] = [width / 2 - 0.03, thickness / 2 + 0.65];
  for (const side of sides) model.box(["cedar", tint], [0.05, 0.4, long], [side * radius, eaves - 0.2, middle]);
  const tilt = new CylinderGeometry(radius, radius, long, 12, 1, true, quarterTurn, Math.PI).rotateX(quarterTurn);
  // Mirrored, it faces inwards.
  const lining = tilt.clone().scale(-0.99, 0.99, 1);
  for (const canvas of [tilt, lining]) model.add(["cloth", 0xf3e3bd], canvas, [0, eaves, middle]);
  for (const z of [-long / 2, ...bays(long * 0.66, 0.8), long / 2]) {
    model.add(darkTimber, new TorusGeometry(radius, 0.035, 4, 12, Math.PI), [0, eaves, middle + z]);
  }
};

/** By the name of the prop. */
export const coachwork = new Map(Object.entries({ buggy, wagon }));
