import { Vector3, type PerspectiveCamera } from "three";
import type { Frame } from "../core/frame";
import type { Goal } from "../core/level";
import type { Control, Labels } from "../input/labels";
import { element, setText, textElement } from "./dom";

/** The marker keeps within this share of the way to the picture's edge. */
const edge = { x: 0.88, y: 0.6 };
/** From nearer than this, the place speaks for itself. */
const arrivedMetres = 3;
const point = new Vector3();

/** The last of a world's goals whose conditions the player meets. */
export function goalOf({ room, self, things }: Frame, keepsakes: readonly string[]): Goal | undefined {
  const carries = (id: string) => things.some(({ holder, about }) => holder === self && about.object?.id === id);
  const holds = ({ keepsake, item, seated }: Goal) =>
    (!keepsake || keepsakes.includes(keepsake)) && (!item || carries(item)) && (!seated || self?.vehicle !== undefined);
  return room?.level?.goals?.filter(holds).at(-1);
}

/** Where a point is in the picture, from -1 to 1; or if it is out of view, on the side to turn to. */
export function bearingOf(place: Vector3, lens: PerspectiveCamera): { x: number; y: number; inView: boolean } {
  const behind = place.applyMatrix4(lens.matrixWorldInverse).z > -lens.near;
  if (behind) return { x: place.x < 0 ? -edge.x : edge.x, y: 0, inView: false };
  const { x, y } = place.applyMatrix4(lens.projectionMatrix);
  const over = Math.max(1, Math.abs(x) / edge.x, Math.abs(y) / edge.y);
  return { x: x / over, y: y / over, inView: over === 1 };
}

/** Says what to do next, and points the way. */
export class Guide {
  private goal: Goal | undefined;
  private said = "";

  constructor(private readonly labels: Labels) {}

  show(goal: Goal | undefined): void {
    this.goal = goal;
    // The parts at odd places are controls.
    const parts = (goal?.text ?? "")
      .split(/\{(\w+)\}/)
      .map((part, i) => (i % 2 ? this.labels.of(part as Control) : part));
    const said = JSON.stringify(parts);
    if (said === this.said) return;
    this.said = said;
    element("goal").hidden = !goal;
    element("goal").replaceChildren(
      ...parts.flatMap<Node | string>((part) =>
        typeof part === "string" ? part : part.map((cap) => textElement("kbd", cap)),
      ),
    );
  }

  /** It is called after each picture. */
  point(lens: PerspectiveCamera, feet: Vector3): void {
    const [marker, position] = [element("marker"), this.goal?.position];
    const metres = position ? Math.hypot(position[0] - feet.x, position[2] - feet.z) : 0;
    marker.toggleAttribute("hidden", metres < arrivedMetres);
    if (!position || marker.hidden) return;
    const { x, y, inView } = bearingOf(point.set(...position), lens);
    marker.style.transform = `translate(${(50 + x * 50).toFixed(2)}vw, ${(50 - y * 50).toFixed(2)}vh) translate(-50%, -50%)`;
    marker.style.setProperty("--turn", inView ? "0deg" : `${Math.atan2(-x, -y).toFixed(2)}rad`);
    setText(marker, `${Math.round(metres)} m`);
  }
}
