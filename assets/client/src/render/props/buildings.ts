import { ExtrudeGeometry, Shape, Vector2 } from "three";
import type { Triple } from "../../core/level";
import { placement, type ModelBuilder, type Paint } from "../art/model";
import type { Random } from "../art/random";
import { shadeUnder } from "../art/shade";
import { flowers, foliage } from "./plants";
import { bays, darkTimber, quarterTurn, sides, type Fit, type Prop } from "./prop";

const storeyHeight = 3;
const shutter: Paint = ["matte", 0x3f6f52];

/** Draws with the origin on the ground and x along the box's longer side. */
function lengthwise(
  model: ModelBuilder,
  [width, height, depth]: Triple,
  draw: (length: number, breadth: number) => void,
): void {
  const frame = placement([0, -height / 2, 0], [0, depth > width ? quarterTurn : 0, 0]);
  model.within(frame, () => draw(Math.max(width, depth), Math.min(width, depth)));
}

/** A garden wall with a plinth, shallow buttresses, a coping and some ivy. */
export const wall: Prop = (model, { size, paint, random }) => {
  const height = size[1];
  lengthwise(model, size, (length, breadth) => {
    model.box(paint("stone"), [length, height - 0.1, breadth], [0, height / 2 - 0.05, 0]);
    model.box(["stone", 0xc8c8bc], [length + 0.1, height * 0.1, breadth + 0.1], [0, height * 0.05, 0]);
    model.box(["rock"], [length + 0.24, 0.22, breadth + 0.3], [0, height - 0.11, 0]);
    for (const side of sides) {
      const x = side * (length / 2 - 0.4);
      model.box(paint("stone"), [0.84, height + 0.3, breadth + 0.2], [x, height / 2 + 0.15, 0]);
      model.box(["rock"], [1.05, 0.16, breadth + 0.4], [x, height + 0.38, 0]);
    }
    for (const x of bays(length - 2, 4)) ivy(model, [x + random.around(1), height, 0], breadth, random);
    shadeUnder(model, length, breadth, 0, 1);
  });
};

function ivy(model: ModelBuilder, [x, top]: Triple, breadth: number, random: Random): void {
  for (let i = 0; i < 5; i++) {
    const hang = random.between(0.3, 0.9) * Math.min(1, top / 4);
    const clump = foliage([random.between(0.3, 0.5), hang, breadth / 2 + 0.28], random);
    model.add(["leaves"], clump, [x + (i - 2) * 0.36, top + 0.25 - hang * 0.8, 0]);
  }
}

/** The box is the walls, timber-framed if they are plaster. The roof stands above it. */
export const house: Prop = (model, fit) => {
  const height = fit.size[1];
  lengthwise(model, fit.size, (length, breadth) => {
    model.box(fit.paint("plaster"), [length, height, breadth], [0, height / 2, 0]);
    model.box(["stone", 0xd8d8cc], [length + 0.14, 0.8, breadth + 0.14], [0, 0.4, 0]);
    for (let face = 0; face < 4; face++) {
      const [width, out] = face % 2 === 0 ? [length, breadth / 2] : [breadth, length / 2];
      const frame = placement([0, 0, 0], [0, face * quarterTurn, 0]).multiply(placement([0, 0, out]));
      model.within(frame, () => facade(model, width, fit, face % 2 === 0));
    }
    model.within(placement([0, height, 0]), () => roof(model, length, breadth, fit));
    shadeUnder(model, length, breadth, 0, 1.1);
  });
};

/** One face of a house, in the plane z = 0. */
function facade(model: ModelBuilder, width: number, { size: [, height], paint, random }: Fit, front: boolean): void {
  const framed = paint("plaster")[0] === "plaster";
  const [storeys, columns] = [bays(height, storeyHeight), bays(width, 2.8)];
  const [storey, bay] = [height / storeys.length, width / columns.length];
  storeys.forEach((middle, floor) => {
    const base = middle + height / 2 - storey / 2;
    model.box(framed ? darkTimber : ["rock"], [width + 0.16, 0.22, 0.16], [0, base + storey - 0.11, 0]);
    columns.forEach((x, column) => {
      if (framed) model.box(darkTimber, [0.2, storey, 0.13], [x - bay / 2 + 0.04, base + storey / 2, 0]);
      if (floor === 0 && !framed) return;
      if (floor === 0 && front && column === columns.length >> 1) door(model, x);
      else if (front || column % 2 === 0)
        shutteredWindow(model, [x, base + storey * 0.55, 0], front && floor > 0, random);
    });
  });
  if (framed) model.box(darkTimber, [0.2, height, 0.13], [width / 2 - 0.04, height / 2, 0]);
}

function shutteredWindow(model: ModelBuilder, [x, y]: Triple, blooming: boolean, random: Random): void {
  model.box(darkTimber, [0.96, 1.26, 0.08], [x, y, 0]);
  model.box(random.between(0, 1) < 0.25 ? ["flame", 0xf2bd62] : ["matte", 0x2f4a50], [0.78, 1.08, 0.1], [x, y, 0]);
  model.box(["matte", 0xe9dcbc], [0.05, 1.08, 0.13], [x, y, 0]);
  model.box(["matte", 0xe9dcbc], [0.78, 0.05, 0.12], [x, y + 0.12, 0]);
  for (const side of sides) model.box(shutter, [0.4, 1.2, 0.12], [x + side * 0.7, y, 0]);
  model.box(["rock"], [1.16, 0.1, 0.26], [x, y - 0.68, 0]);
  if (!blooming || random.between(0, 1) < 0.4) return;
  model.box(["timber"], [1.1, 0.2, 0.3], [x, y - 0.72, 0.2]);
  for (const side of sides) flowers(model, [x + side * 0.26, y - 0.56, 0.22], 0.28, random);
}

function door(model: ModelBuilder, x: number): void {
  model.box(["rock"], [1.6, 2.45, 0.18], [x, 1.225, 0]);
  model.box(["cedar", 0xc8b8a8], [1.2, 2.2, 0.22], [x, 1.1, 0]);
  for (const y of [0.5, 1.7]) model.box(["iron"], [1.1, 0.08, 0.25], [x, y, 0]);
  model.ball(["brass"], 0.06, [x + 0.42, 1.1, 0.15]);
  model.box(["tile"], [2, 0.08, 0.9], [x, 2.68, 0.38], [0.4, 0, 0]);
}

/** A pitched roof whose eaves are at y = 0. */
function roof(model: ModelBuilder, length: number, breadth: number, { paint, random }: Fit): void {
  const [pitch, overhang] = [0.7, 0.55];
  const rise = (breadth / 2) * Math.tan(pitch);
  const gable = new Shape([new Vector2(-breadth / 2, 0), new Vector2(breadth / 2, 0), new Vector2(0, rise)]);
  model.add(
    paint("plaster"),
    new ExtrudeGeometry(gable, { depth: length, bevelEnabled: false }),
    [-length / 2, 0, 0],
    [0, quarterTurn, 0],
  );
  const slope = breadth / 2 / Math.cos(pitch) + overhang;
  for (const side of sides) {
    model.within(placement([0, rise + 0.08, 0], [pitch, side * quarterTurn + quarterTurn, 0]), () => {
      model.box(["tile"], [length + 2 * overhang, 0.14, slope], [0, 0, slope / 2]);
      for (const end of sides)
        model.box(darkTimber, [0.14, 0.24, slope], [end * (length / 2 + overhang), -0.04, slope / 2]);
    });
  }
  model.rod(["tile", 0xd0c0b8], [0.14, 0.14, length + 2 * overhang], [0, rise + 0.14, 0], [0, 0, quarterTurn], 6);
  if (length < 6) return;
  const x = random.around(length * 0.35);
  model.box(["brick"], [0.8, 2, 0.8], [x, rise + 0.2, breadth * 0.12]);
  model.box(["rock"], [1, 0.16, 1], [x, rise + 1.25, breadth * 0.12]);
}
