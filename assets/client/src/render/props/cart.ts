import { MathUtils } from "three";
import type { Triple, Vehicle } from "../../core/level";
import { placement, type ModelBuilder, type Paint } from "../art/model";
import { coachwork } from "./coachwork";
import { alongX, bays, darkTimber, sides, type Fit } from "./prop";
import { placeWheels } from "./wheel";

/** The height of a seat's cushion above the deck. */
export const seatHeight = 0.42;

const green: Paint = ["matte", 0x2f6549];

/** Everything of a cart or a trailer but its wheels. It faces -Z. */
export function drawCart(model: ModelBuilder, fit: Fit, vehicle: Vehicle, prop = ""): void {
  const [width, thickness, length] = fit.size;
  const planks = bays(width - 0.1, 0.2);
  for (const x of planks) {
    const tone = fit.random.pick([0xffffff, 0xf2e6dc, 0xe6d8cc]);
    model.box(
      ["timber", tone],
      [(width - 0.1) / planks.length - 0.012, 0.06, length - 0.06],
      [x, thickness / 2 - 0.03, 0],
    );
  }
  model.box(darkTimber, [width - 0.14, thickness * 0.6, length - 0.14], [0, thickness * 0.2 - 0.06, 0]);
  drawAxles(model, fit, vehicle);
  coachwork.get(prop)?.(model, fit, vehicle);
  if (vehicle.hitch) drawDrawbar(model, fit, vehicle.hitch);
  model.within(placement([0, thickness / 2, 0]), () => {
    drawRails(model, fit);
    drawSeats(model, fit, vehicle);
  });
}

/** An axle for each pair of wheels, and a beam to any that is beyond the deck's end. */
function drawAxles(model: ModelBuilder, { size }: Fit, vehicle: Vehicle): void {
  const hubs = placeWheels(size, vehicle).map(({ x, y, z }): Triple => [x, y + 0.03, z]);
  hubs.forEach((hub, wheel) => {
    if (wheel % 2 === 1) model.strut(["iron"], 0.045, hubs[wheel - 1] ?? hub, hub);
    const [x, y, z] = hub;
    const inboard = MathUtils.clamp(x, -size[0] * 0.3, size[0] * 0.3);
    if (Math.abs(z) > size[2] / 2) model.strut(darkTimber, 0.05, [inboard, y, 0], [inboard, y, z]);
  });
}

/** Two bars that meet at the hitch. */
function drawDrawbar(model: ModelBuilder, { size: [width, thickness, length] }: Fit, hitch: Triple): void {
  const end = MathUtils.clamp(hitch[2], 0.1 - length / 2, length / 2 - 0.1);
  for (const side of sides) model.strut(darkTimber, 0.045, [side * width * 0.3, -thickness * 0.2, end], hitch);
  model.ball(["brass"], 0.09, hitch);
  model.rod(["iron"], [0.025, 0.025, 0.3], hitch);
}

/** Low boards round the deck, whose top is y = 0. */
function drawRails(model: ModelBuilder, { size: [width, thickness, length], tint }: Fit): void {
  const board: Paint = ["timber", tint];
  for (const side of sides) {
    const [x, z] = [side * (width / 2 - 0.03), side * (length / 2 - 0.03)];
    model.box(board, [0.06, thickness * 0.75, length], [x, -thickness * 0.375 + 0.01, 0]);
    model.box(board, [width - 0.12, thickness * 0.75, 0.06], [0, -thickness * 0.375 + 0.01, z]);
    model.box(green, [0.04, 0.12, length - 0.1], [x, 0.11, 0]);
    model.box(green, [width - 0.1, 0.12, 0.04], [0, 0.11, z]);
    model.box(board, [0.07, 0.05, length - 0.1], [x, 0.25, 0]);
    model.box(board, [width - 0.1, 0.05, 0.07], [0, 0.25, z]);
    for (const along of bays(length, 0.7)) {
      model.box(["iron"], [0.085, thickness * 0.7 + 0.22, 0.045], [x, 0.11 - thickness * 0.35, along]);
      model.ball(["brass"], 0.024, [x + side * 0.04, -0.1, along], 0);
    }
    for (const end of sides) {
      model.box(darkTimber, [0.1, thickness + 0.3, 0.1], [x, 0.17 - thickness / 2, end * (length / 2 - 0.03)]);
      model.ball(["brass"], 0.062, [x, 0.37, end * (length / 2 - 0.03)]);
    }
  }
}

/** The seats, on a deck whose top is y = 0. */
export function drawSeats(model: ModelBuilder, fit: Fit, { seats }: Vehicle): void {
  seats.forEach(([x, z], index) => model.within(placement([x, 0, z]), () => drawSeat(model, fit, index === 0)));
}

/** A seat for a traveler whose hips are above the origin. The driver's has a tiller. */
function drawSeat(model: ModelBuilder, { tint }: Fit, drives: boolean): void {
  model.box(["timber", tint], [0.66, 0.05, 0.44], [0, seatHeight - 0.085, 0.04]);
  model.box(["cloth", drives ? 0xd9952f : 0x3d7656], [0.58, 0.06, 0.38], [0, seatHeight - 0.03, 0.03]);
  for (const y of [0.15, 0.29])
    model.box(["timber", tint], [0.66, 0.1, 0.035], [0, seatHeight + y, 0.27 + y * 0.14], [0.14, 0, 0]);
  for (const side of sides) {
    model.box(darkTimber, [0.05, seatHeight - 0.1, 0.36], [side * 0.27, seatHeight / 2 - 0.05, 0.04]);
    model.box(["iron"], [0.035, 0.46, 0.025], [side * 0.27, seatHeight + 0.11, 0.315], [0.14, 0, 0]);
  }
  if (!drives) return;
  model.rod(["iron"], [0.028, 0.022, 0.8], [0, 0.38, -0.56], [0.25, 0, 0]);
  model.rod(["brass"], [0.024, 0.024, 0.5], [0, 0.77, -0.46], alongX);
}
