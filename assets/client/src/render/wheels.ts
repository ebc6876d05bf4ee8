import { Euler, Matrix4, Vector3 } from "three";
import type { Thing } from "../core/frame";
import type { Triple, Vehicle } from "../core/level";
import type { ModelWheel } from "../core/model";
import { shadeUnder } from "./art/shade";
import { Batch, type Layer } from "./batch";
import { drawWheel, placeWheels, wheelRadius, type WheelPlace } from "./props/wheel";

const part = new Matrix4();
const [scale, hub] = [new Vector3(), new Vector3()];
const angles = new Euler(0, 0, 0, "YXZ");

/** How far a vehicle's wheels have rolled forward, in metres. */
export class Odometer {
  front = 0;
  /** Stands still while the handbrake is on. */
  rear = 0;

  advance({ wheelSpeed, locked }: Thing, seconds: number): void {
    this.front += wheelSpeed * seconds;
    if (!locked) this.rear += wheelSpeed * seconds;
  }
}

/** Sets `motion` to how a wheel of a vehicle's model has moved: it follows the spring that is nearest. */
export function moveWheel(
  motion: Matrix4,
  wheel: ModelWheel,
  cart: Thing,
  vehicle: Vehicle,
  odometer: Odometer,
): Matrix4 {
  const [x, y, z] = wheel.hub;
  let [nearest, least, top] = [0, Infinity, y];
  vehicle.mounts.forEach((mount, index) => {
    const gap = Math.hypot(mount[0] - x, mount[2] - z);
    if (gap < least) [nearest, least, top] = [index, gap, mount[1]];
  });
  // Of three axles, the middle one does not steer.
  const front = nearest < 2 && Math.abs(z - (vehicle.mounts[nearest]?.[2] ?? z)) < Math.abs(z);
  angles.set(-(front ? odometer.front : odometer.rear) / wheel.radius, front ? cart.steer : 0, 0);
  hub.set(-x, -y, -z).applyMatrix4(motion.makeRotationFromEuler(angles));
  const tread = top - (cart.drops[nearest] ?? 0) - vehicle.probeRadius;
  return motion.setPosition(hub.x + x, hub.y + tread + wheel.radius, hub.z + z);
}

/** Draws the wheels of every cart and trailer, and the shade between them. */
export class Wheels {
  private readonly odometers = new WeakMap<Thing, Odometer>();
  private readonly places = new WeakMap<Vehicle, WheelPlace[]>();
  private readonly wheels: Batch;
  private readonly shades: Batch;

  constructor(private readonly layer: Layer) {
    this.wheels = Batch.drawn(layer, drawWheel);
    this.shades = Batch.drawn(layer, (model) => shadeUnder(model, 0.8, 0.8, 0, 0.28));
  }

  odometerOf(cart: Thing): Odometer {
    let odometer = this.odometers.get(cart);
    if (!odometer) this.odometers.set(cart, (odometer = new Odometer()));
    return odometer;
  }

  /** Adds those of a cart, which `body` places, to the next picture. */
  add(cart: Thing, body: Matrix4, deck: Triple, vehicle: Vehicle): void {
    const odometer = this.odometerOf(cart);
    const places = this.places.get(vehicle) ?? placeWheels(deck, vehicle);
    this.places.set(vehicle, places);
    let ground = 0;
    places.forEach(({ x, y, z, radius }, wheel) => {
      const tread = y - (cart.drops[wheel] ?? 0) - vehicle.probeRadius;
      if (wheel < 2) angles.set(-odometer.front / radius, cart.steer, 0);
      else angles.set(-odometer.rear / radius, 0, 0);
      part.makeRotationFromEuler(angles).scale(scale.set(1, radius / wheelRadius, radius / wheelRadius));
      this.wheels.add(part.setPosition(x, tread + radius, z).premultiply(body));
      ground += tread / places.length;
    });
    if (!this.layer.castShadows)
      this.shades.add(part.makeScale(deck[0], 1, deck[2]).setPosition(0, ground, 0).premultiply(body));
  }

  /** Shows the wheels added since the last call. */
  finish(): void {
    this.wheels.finish();
    this.shades.finish();
  }
}
