import { BoxGeometry, ConeGeometry, CylinderGeometry, Mesh, MeshBasicMaterial, MeshStandardMaterial } from "three";
import type { Client } from "wayfare";
import "./hud.css";

// These mirror shared/rules.go.
interface Components {
  boost: { used: number; burning: boolean };
  job: { ticks: number };
}
interface Messages {
  board: { best: { name: string; seconds: number }[] };
}
type Game = Client<Components, Messages>;

export default function (game: Game): void {
  showHud(game);
  markGoal(game);
  dressVans(game);
}

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), properties);
}

const ticksOf = (game: Game) => game.self?.get("job")?.ticks ?? 0;

function adviceFor(game: Game): string {
  const atDepot = game.room?.world === "depot";
  if (ticksOf(game) > 0) return atDepot ? "Through the gate!" : "To the market!";
  if (!atDepot) return "Go back to the depot for a parcel";
  return game.self?.vehicle ? "Load at the golden light" : "Take a van";
}

function showHud(game: Game): void {
  const [clock, advice] = [element("output", { id: "clock" }), element("p", { id: "advice" })];
  const [tank, board] = [element("meter", { id: "tank", ariaLabel: "Boost" }), element("ol", { id: "best" })];
  const panel = element("section", { id: "delivery", className: "plate" });
  panel.append(clock, advice, tank, board);
  game.hud.element.append(panel);

  game.onFrame(() => {
    clock.textContent = (ticksOf(game) / 60).toFixed(1);
    advice.textContent = adviceFor(game);
    tank.value = 1 - (game.self?.get("boost")?.used ?? 0);
  });
  game.onMessage("board", ({ best }) => {
    // Players choose their names, so those go in as text.
    board.replaceChildren(...best.map((s) => element("li", { textContent: `${s.name} ${s.seconds.toFixed(2)} s` })));
  });
}

function markGoal(game: Game): void {
  const light = new Mesh(
    new CylinderGeometry(3, 3, 12, 32, 1, true),
    new MeshBasicMaterial({ color: "gold", transparent: true, opacity: 0.3, depthWrite: false }),
  );
  game.scene.add(light);
  game.onFrame(() => {
    const place = game.room?.placeOf(ticksOf(game) > 0 ? "market" : "bay");
    light.visible = place !== undefined;
    if (place) light.position.copy(place);
  });
}

/** Gives every van a parcel and a flame, which show what its driver's components say. */
function dressVans(game: Game): void {
  const parcel = new Mesh(new BoxGeometry(0.7, 0.5, 0.6), new MeshStandardMaterial({ color: "peru" }));
  const flame = new Mesh(new ConeGeometry(0.25, 1.4).rotateX(Math.PI / 2), new MeshBasicMaterial({ color: "orange" }));
  parcel.position.set(0, 0.5, 0.8);
  flame.position.set(0, 0, 1.9);

  const vans = new Map<string, { parcel: Mesh; flame: Mesh }>();
  game.onThing((thing, present) => {
    if (!present) vans.delete(thing.key);
    if (!present || thing.kind !== "vehicle") return;
    const dress = { parcel: parcel.clone(), flame: flame.clone() };
    thing.object.add(dress.parcel, dress.flame);
    vans.set(thing.key, dress);
  });
  game.onFrame(() => {
    for (const dress of vans.values()) dress.parcel.visible = dress.flame.visible = false;
    for (const driver of game.things) {
      const dress = driver.vehicle && vans.get(driver.vehicle.key);
      if (!dress) continue;
      dress.parcel.visible = (driver.get("job")?.ticks ?? 0) > 0;
      dress.flame.visible = driver.get("boost")?.burning ?? false;
    }
  });
}
