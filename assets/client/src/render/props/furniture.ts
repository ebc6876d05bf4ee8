import { CylinderGeometry, ExtrudeGeometry, Matrix4, Shape, TorusGeometry, Vector2 } from "three";
import { placement } from "../art/model";
import { shadeUnder } from "../art/shade";
import { darkTimber, quarterTurn, sides, type Prop } from "./prop";

export const crate: Prop = (model, { size, paint }) => {
  model.within(new Matrix4().makeScale(...size), () => {
    model.box(paint("cedar"), [0.92, 0.92, 0.92]);
    const batten = ["timber", 0xd8c4b0] as const;
    for (let face = 0; face < 4; face++) {
      model.within(placement([0, 0, 0], [0, face * quarterTurn, 0]), () => {
        model.box(batten, [0.12, 0.76, 0.12], [0.44, 0, 0.44]);
        model.box(batten, [1.06, 0.11, 0.04], [0, 0, 0.47], [0, 0, Math.PI / 4]);
        for (const y of sides) {
          model.box(batten, [0.76, 0.12, 0.12], [0, y * 0.44, 0.44]);
          model.box(["iron"], [0.13, 0.13, 0.13], [0.44, y * 0.44, 0.44]);
        }
      });
    }
  });
};

export const barrel: Prop = (model, { size, paint, random }) => {
  const bulge = (y: number) => 0.52 - 0.4 * y * y;
  model.within(new Matrix4().makeScale(...size), () => {
    const staves = [-0.5, -0.25, 0, 0.25, 0.5].map((y) => [bulge(y), y] as const);
    model.turned(paint("cedar"), [[0, -0.5], ...staves, [0.38, 0.5], [0.38, 0.46], [0, 0.46]], undefined, [
      0,
      random.around(3),
      0,
    ]);
    for (const y of [-0.4, -0.17, 0.17, 0.4]) {
      model.turned(
        ["iron"],
        [
          [bulge(y - 0.03) + 0.012, y - 0.03],
          [bulge(y + 0.03) + 0.012, y + 0.03],
        ],
      );
    }
  });
};

/** A backless bench, as the box's top is where one stands. */
export const bench: Prop = (model, { size: [width, height, depth], tint }) => {
  for (const slat of [-1, 0, 1]) {
    model.box(["timber", tint], [width, 0.07, depth * 0.3], [0, height / 2 - 0.035, slat * depth * 0.35]);
  }
  for (const side of sides)
    model.box(["rock"], [width * 0.1, height - 0.07, depth * 0.85], [side * width * 0.35, -0.035, 0]);
  shadeUnder(model, width * 0.8, depth * 0.6, -height / 2, 0.35);
};

export const column: Prop = (model, { size: [width, height, depth], tint, paint }) => {
  const [material] = paint("stone");
  const dressed = [material === "stone" ? "rock" : material, tint] as const;
  const radius = Math.min(width, depth) / 2;
  const slab = Math.min(radius * 0.35, height / 6);
  const end = height / 2 - slab;
  model.turned(dressed, [
    [radius * 0.95, -end],
    [radius * 0.76, slab - end],
    [radius * 0.68, end - slab],
    [radius * 0.95, end],
  ]);
  for (const side of sides) model.box(dressed, [width, slab, depth], [0, side * (end + slab / 2), 0]);
  shadeUnder(model, width, depth, -height / 2, 0.3);
};

/** A swallow-tailed hanging, with a wheel for its emblem. */
export const banner: Prop = (model, { size: [width, height, depth], paint }) => {
  const [x, y] = [width / 2, height / 2];
  const corners = [
    [-x, y],
    [-x, -y],
    [0, x * 0.8 - y],
    [x, -y],
    [x, y],
  ] as const;
  const outline = new Shape(corners.map((corner) => new Vector2(...corner)));
  model.add(paint("cloth"), new ExtrudeGeometry(outline, { depth, bevelEnabled: false }), [0, 0, -depth / 2]);
  model.rod(["brass"], [0.04, 0.04, width * 1.25], [0, y, 0], [0, 0, quarterTurn]);
  const thread = ["cloth", 0xf0b84a] as const;
  for (const side of sides) {
    model.ball(["brass"], 0.07, [side * width * 0.63, y, 0]);
    model.box(thread, [width * 0.04, height * 0.9, depth + 0.01], [side * x * 0.84, height * 0.02, 0]);
    model.add(thread, new TorusGeometry(x * 0.52, x * 0.06, 4, 16), [0, y * 0.2, (side * depth) / 2]);
  }
  for (let spoke = 0; spoke < 4; spoke++) {
    model.box(thread, [x, x * 0.07, depth + 0.02], [0, y * 0.2, 0], [0, 0, (spoke * Math.PI) / 4]);
  }
};

/** The box is the well's wall. A winch and a small roof stand on it. */
export const well: Prop = (model, { size: [width, height, depth], paint }) => {
  const [radius, top] = [Math.min(width, depth) * 0.54, height / 2];
  model.add(paint("stone"), new CylinderGeometry(radius, radius, height - 0.1, 12, 1, true), [0, -0.05, 0]);
  const [outer, inner] = [radius * 1.05, radius * 0.7];
  model.turned(
    ["rock"],
    [
      [radius, top - 0.14],
      [outer, top - 0.14],
      [outer, top],
      [inner, top],
      [inner, top - 0.3],
    ],
  );
  model.rod(["matte", 0x24504c], [inner, inner, 0.02], [0, top - 0.25, 0], undefined, 12);
  model.rod(["timber"], [0.08, 0.08, radius * 1.7], [0, top + 1, 0], [0, 0, quarterTurn]);
  model.rod(["matte", 0xcdb98c], [0.015, 0.015, 0.5], [0, top + 0.75, 0]);
  model.rod(["brass"], [0.12, 0.16, 0.24], [0, top + 0.42, 0]);
  for (const side of sides) {
    model.box(darkTimber, [0.14, 2.2, 0.14], [side * radius * 0.86, top + 1.1, 0]);
    model.box(
      ["tile"],
      [radius * 2.4, 0.07, radius * 1.15],
      [0, top + 2.3 - radius * 0.3, side * radius * 0.47],
      [side * 0.6, 0, 0],
    );
  }
  shadeUnder(model, radius * 1.4, radius * 1.4, -top, 0.8);
};
