import { Group, Mesh, PerspectiveCamera, Scene, Vector3, type Object3D, type WebGLRenderer } from "three";
import type { Room, Thing } from "../core/frame";
import type { Doorway } from "../core/level";
import { cutAt } from "./art/cut";
import { Daylight } from "./daylight";
import type { Bodies } from "./bodies";
import type { Passage } from "./passage";
import type { Scenery } from "./scenery";
import type { Steps } from "./staging";
import { Sun } from "./sun";

/** One room, as a lens in its coordinates sees it. */
export interface Shot {
  room: Room;
  scenery: Scenery;
  lens: PerspectiveCamera;
  /** The doorways that have no veil. */
  open: readonly Doorway[];
  /** The room's own side of the window through which it is seen, if any. */
  window?: Passage;
}

const point = new Vector3();

/** Draws one room at a time. Each has its turn in the same scene, so all use the same shaders. */
export class Painter {
  /** Where `Bodies` puts its batches. */
  readonly moving = new Group();
  private readonly scene = new Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly suns = new Map<Room, Sun>();
  private readonly rehearsal = { sun: new Sun(true, 16), lens: new PerspectiveCamera() };

  constructor(
    private readonly renderer: WebGLRenderer,
    private liveShadows: boolean,
  ) {}

  paint({ room, scenery, lens, open, window }: Shot, bodies: Bodies, hidden: Thing | undefined, seconds: number): void {
    const sun = this.suns.get(room) ?? new Sun(this.liveShadows);
    this.suns.set(room, sun);
    // Through a window, the lens may be far outside the room.
    sun.follow(window ? point.set(...window.near.position) : lens.position);
    scenery.face(lens.position, open, seconds);
    this.daylight.follow(lens.position);
    this.daylight.submerge(scenery.isUnderWater(lens.position));
    bodies.show(room, hidden);
    cutAt(window?.cut);
    this.render(lens, sun.group, scenery.group, this.moving);
  }

  /** Frees the shadows of all rooms but these. */
  keepOnly(rooms: readonly Room[]): void {
    for (const [room, sun] of this.suns) {
      if (rooms.includes(room)) continue;
      sun.dispose();
      this.suns.delete(room);
    }
  }

  /** From now on, only scenery casts shadows. */
  stillShadows(): void {
    this.liveShadows = false;
    this.keepOnly([]);
  }

  /** Compiles a scenery's shaders, and then draws one mesh in each step, on one pixel, which uploads all that it needs. */
  *warm({ group }: Scenery): Steps {
    const { renderer, scene, rehearsal } = this;
    const meshes: Object3D[] = [];
    group.traverse((part) => part instanceof Mesh && meshes.push(part));
    let compiling = meshes.length;
    for (const mesh of meshes) {
      scene.add(rehearsal.sun.group);
      void renderer.compileAsync(mesh, rehearsal.lens, scene).finally(() => compiling--);
      scene.remove(rehearsal.sun.group);
      yield;
    }
    while (compiling > 0) yield "waiting";
    for (const mesh of meshes) {
      this.rehearse(group, mesh, meshes);
      yield;
    }
  }

  private rehearse(group: Group, mesh: Object3D, meshes: readonly Object3D[]): void {
    const { renderer, rehearsal } = this;
    const { frustumCulled } = mesh;
    for (const other of meshes) other.visible = other === mesh;
    mesh.frustumCulled = false;
    renderer.setScissor(0, 0, 1, 1);
    renderer.setScissorTest(true);
    this.render(rehearsal.lens, rehearsal.sun.group, group);
    renderer.setScissorTest(false);
    mesh.frustumCulled = frustumCulled;
    for (const other of meshes) other.visible = true;
  }

  private render(lens: PerspectiveCamera, ...parts: Object3D[]): void {
    this.renderer.render(this.scene.add(...parts), lens);
    this.scene.remove(...parts);
  }
}
