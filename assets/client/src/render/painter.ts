import { Group, Mesh, PerspectiveCamera, Scene, Vector3, type Object3D, type WebGLRenderer } from "three";
import type { Room } from "../core/frame";
import type { Doorway } from "../core/level";
import { cutAt } from "./art/cut";
import { Daylight } from "./daylight";
import { lightRoom } from "./lamplight";
import type { Land } from "./land/land";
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
  /** Where bodies and effects put their batches. */
  readonly moving = new Group();
  private readonly scene = new Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly suns = new Map<Room, Sun>();
  private readonly rehearsal = { sun: new Sun(true, 16), lens: new PerspectiveCamera() };

  constructor(
    private readonly renderer: WebGLRenderer,
    private fine: boolean,
  ) {
    this.rehearsal.lens.layers.enableAll();
  }

  /** `moving` must have been filled for the shot's room. Unless it is `lively`, shadows are drawn again only if the scenery changes. */
  paint({ room, scenery, lens, open, window }: Shot, land: Land | undefined, seconds: number, lively: boolean): void {
    const sun = this.suns.get(room) ?? new Sun(this.fine);
    this.suns.set(room, sun);
    // Through a window, the lens may be far outside the room.
    sun.follow(
      window ? point.set(...window.near.position) : lens.position,
      (land?.revision ?? 0) + (land?.counts.rebuilt ?? 0) + scenery.revision,
      lively,
    );
    land?.ripple(seconds);
    this.daylight.reach(land?.width ?? 0);
    scenery.face(lens.position, open, seconds);
    this.daylight.follow(lens.position);
    this.daylight.submerge(scenery.isUnderWater(lens.position));
    lightRoom(room, lens);
    cutAt(window?.cut);
    this.render(lens, sun.group, scenery.group, this.moving, ...(land ? [land.quilt.group] : []));
  }

  /** Frees the shadows of all rooms but these. */
  keepOnly(rooms: readonly Room[]): void {
    for (const [room, sun] of this.suns) {
      if (rooms.includes(room)) continue;
      sun.dispose();
      this.suns.delete(room);
    }
  }

  refineShadows(fine: boolean): void {
    this.fine = fine;
    this.keepOnly([]);
  }

  /** Compiles a group's shaders, and then draws a mesh of each material, a step each, on one pixel, which uploads all that it needs. */
  *warm(group: Group): Steps {
    const { renderer, scene, rehearsal } = this;
    const meshes: Mesh[] = [];
    group.traverse((part) => part instanceof Mesh && meshes.push(part as Mesh));
    const samples = [...new Map(meshes.map((mesh) => [mesh.material, mesh])).values()];
    let compiling = samples.length;
    for (const mesh of samples) {
      scene.add(rehearsal.sun.group);
      void renderer.compileAsync(mesh, rehearsal.lens, scene).finally(() => compiling--);
      scene.remove(rehearsal.sun.group);
      yield;
    }
    while (compiling > 0) yield "waiting";
    for (const mesh of samples) {
      this.rehearse(group, mesh, meshes);
      yield;
    }
  }

  private rehearse(group: Group, mesh: Object3D, meshes: readonly Object3D[]): void {
    const { renderer, rehearsal } = this;
    const [{ frustumCulled }, shown] = [mesh, meshes.filter(({ visible }) => visible)];
    for (const other of meshes) other.visible = other === mesh;
    mesh.frustumCulled = false;
    renderer.setScissor(0, 0, 1, 1);
    renderer.setScissorTest(true);
    this.render(rehearsal.lens, rehearsal.sun.group, group);
    renderer.setScissorTest(false);
    mesh.frustumCulled = frustumCulled;
    mesh.visible = false;
    for (const other of shown) other.visible = true;
  }

  private render(lens: PerspectiveCamera, ...parts: Object3D[]): void {
    this.renderer.render(this.scene.add(...parts), lens);
    this.scene.remove(...parts);
  }
}
