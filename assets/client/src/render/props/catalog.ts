import type { WorldObject } from "../../core/level";
import { materialNamed, type MaterialName } from "../art/materials";
import type { ModelBuilder } from "../art/model";
import { Random } from "../art/random";
import { bell } from "./bell";
import { house, wall } from "./buildings";
import { drawSign, drawSprite } from "./decor";
import { door } from "./door";
import { banner, barrel, bench, column, crate, well } from "./furniture";
import { lamp, lantern } from "./lights";
import { hedge, planter, tree } from "./plants";
import type { Fit, Prop } from "./prop";
import { drawParts } from "./shapes";

const plainBox: Prop = (model, { size, paint }) => model.box(paint("stone"), size);

/** An item with no drawing of its own: a tied bundle, so that it can be seen and found. */
const bundle: Prop = (model, { size, paint }) => {
  const radius = Math.max(...size) / 2 || 0.17;
  model.ball(paint("cloth"), [radius, radius * 0.85, radius]);
  model.rod(paint("cloth"), [radius * 0.2, radius * 0.45, radius * 0.5], [0, radius, 0]);
  model.rod(["brass"], [radius * 0.3, radius * 0.3, radius * 0.14], [0, radius * 0.87, 0]);
};

const props = new Map(
  Object.entries({
    banner,
    barrel,
    bell,
    bench,
    column,
    crate,
    door,
    hedge,
    house,
    lamp,
    lantern,
    planter,
    tree,
    wall,
    well,
  }),
);

/** What a prop needs to know of an object. */
export function fitOf({ id, box, look, decor }: WorldObject): Fit {
  const texture: MaterialName | undefined = decor?.repeat ? `image ${decor.repeat} ${decor.image}` : undefined;
  const paint = (usual: MaterialName) => [texture ?? materialNamed(look.material, usual), look.color] as const;
  return { size: box, tint: look.color, paint, random: new Random(id) };
}

/** Draws an object about its own centre. */
export function drawObject(model: ModelBuilder, object: WorldObject): void {
  drawSign(model, object);
  if (object.look.prop === "none") return;
  if (object.decor?.image && !object.decor.repeat) {
    drawSprite(model, object, object.decor.image);
    return;
  }
  if (object.parts) {
    drawParts(model, fitOf(object), object.parts);
    return;
  }
  const prop =
    props.get(object.look.prop || (object.slot ?? "")) ??
    (object.slot === undefined || object.decor?.sign ? plainBox : bundle);
  prop(model, fitOf(object));
}
