import {
  MathUtils,
  NeutralToneMapping,
  Vector2,
  Vector3,
  Vector4,
  WebGLRenderer,
  type Box2,
  type Group,
  type PerspectiveCamera,
} from "three";
import type { Frame, Room, Thing } from "../core/frame";
import type { Triple } from "../core/level";
import { Aperture } from "./aperture";
import { Materials } from "./art/materials";
import type { Layer } from "./batch";
import { Bodies } from "./bodies";
import { Camera, fov } from "./camera";
import { compose, type Composition } from "./composition";
import { trimLayer } from "./culling";
import { Lands, type LandStats } from "./land/lands";
import { Models } from "./models/shelf";
import { placeNames, Sightings } from "./names";
import { Pacer } from "./pacer";
import { Painter, type Shot } from "./painter";
import { Passages, type Passage } from "./passage";
import { Governor, pixelRatio, rendersInSoftware, type Grade, type Quality } from "./quality";
import type { Scenery } from "./scenery";
import { Fireworks } from "./skills/fireworks";
import { Staging } from "./staging";
import { Tags } from "./tags";

/** Staging takes this share of the time between frames, within these bounds. */
const stagingTime = { share: 0.2, leastMs: 3, mostMs: 40 };

/** Through a window that is further off than this, only scenery casts shadows, and trim is left out. */
const livelyMetres = 14;
const [local, size] = [new Vector3(), new Vector2()];

/** What the last frame cost, and what the GPU holds. */
export interface PictureStats {
  quality: Quality;
  /** The share of that quality's width and height that is drawn. */
  scale: number;
  frames: number;
  drawCalls: number;
  triangles: number;
  geometries: number;
  textures: number;
  programs: number;
  /** How many times scenery has been built. */
  builds: number;
  land: LandStats;
  models: ReturnType<Models["stats"]>;
  /** How many windows were drawn. */
  windows: number;
  /** The room that the camera was in, and where. */
  camera: { room: string; position: Triple } | null;
}

/** Something else that has a hand in each picture. */
export interface Extra {
  /** Comes once the lens has followed the player, and may move it. */
  frame(lens: PerspectiveCamera, seconds: number): void;
  /** Fills its group for the room that is painted next. `hidden` is the player, if the lens is in their head. */
  show(room: Room, now: number, hidden: Thing | undefined): void;
  readonly group: Group;
}

/** Draws the traveler's room, and those that are seen through its doorways. */
export class Picture {
  readonly staging: Staging;
  readonly fireworks: Fireworks;
  readonly models = new Models();
  readonly camera = new Camera();
  readonly moving: Layer;
  private readonly lands: Lands;
  private readonly renderer: WebGLRenderer;
  private readonly passages = new Passages();
  private readonly painter: Painter;
  private readonly aperture: Aperture;
  private readonly extras: Extra[] = [];
  private readonly bodies: Bodies;
  private readonly tags: Tags;
  private readonly sightings = new Sightings();
  /** Only software rendering is paced: a GPU keeps up, and does better with a frame in hand. */
  private pacer: Pacer | undefined;
  private readonly governor: Governor;
  private grade: Grade;
  private shown: Composition | undefined;
  /** What was last drawn. */
  private was: { room?: Room; release?: string; camera?: string } = {};
  private cuts = 0;
  private drawnAt = 0;
  private frames = 0;
  private resized = true;

  /** `wanted` gives the quality that the player has fixed, if any. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    names: HTMLElement,
    private readonly wanted: () => Quality | "auto",
  ) {
    const software = rendersInSoftware();
    this.governor = new Governor(software ? "low" : "high");
    this.grade = this.gradeDue();
    const high = this.grade.quality === "high";
    const context = canvas.getContext("webgl2", { antialias: high, alpha: false, powerPreference: "high-performance" });
    if (!context) throw new Error("This browser has no WebGL 2, or it is turned off.");
    // Resting leaves some of the CPU to the page, and to a server on the same machine.
    this.pacer = software ? new Pacer(context, 0.5) : undefined;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.renderer.autoClear = this.renderer.info.autoReset = false;
    this.painter = new Painter(this.renderer, high);
    this.aperture = new Aperture(this.renderer);
    this.renderer.compile(this.aperture.mesh, this.camera.lens);
    this.moving = { parent: this.painter.moving, materials: new Materials(high), castShadows: high };
    this.bodies = new Bodies(this.moving, this.models);
    this.staging = new Staging(this.moving.materials, (scenery) => this.painter.warm(scenery.group));
    this.lands = new Lands(this.moving.materials, (group) => this.painter.warm(group));
    this.fireworks = new Fireworks({ ...this.moving, castShadows: false });
    this.tags = new Tags(names);
    window.addEventListener("resize", () => (this.resized = true));
    this.moving.materials.loadImage = (asset) => this.models.image(asset);
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter.keepOnly([]);
      this.pacer &&= new Pacer(context, 0.5);
      this.resized = true;
    });
  }

  /** Whether the browser has taken the graphics away, for now. */
  get lost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  include(extra: Extra): void {
    this.extras.push(extra);
    this.painter.moving.add(extra.group);
  }

  switchView(): void {
    this.camera.firstPerson = !this.camera.firstPerson;
  }

  /** Whether the renderer is ready for another frame. */
  isDue(now: number): boolean {
    return !this.lost && (this.pacer?.isDue(now) ?? true);
  }

  /** Draws a frame, and returns false if there is nothing to show yet. The last picture then stays. */
  draw(frame: Frame, now: number): boolean {
    const { self, room, rooms } = frame;
    if (!self || !room?.level || (room.level.terrain && !room.ground)) return false;
    const elapsedMs = now - this.drawnAt;
    if (this.wanted() === "auto") this.governor.observe(elapsedMs);
    this.regrade(this.gradeDue());
    if (this.resized) this.fitWindow();
    if (frame.cuts !== this.cuts) this.camera.cut();
    const [{ was }, view] = [this, room.level.camera];
    const isNewWorld = room.release !== was.release && (room !== was.room || view !== was.camera);
    if (view && isNewWorld) this.camera.firstPerson = view !== "chase";
    [this.drawnAt, this.cuts, this.was] = [now, frame.cuts, { room, release: room.release, camera: view }];
    this.frames++;

    const { staging, lands, bodies, camera } = this;
    const own = staging.demand(room, room.level);
    const budgetMs = MathUtils.clamp(elapsedMs * stagingTime.share, stagingTime.leastMs, stagingTime.mostMs);
    staging.update(rooms, budgetMs - lands.update(rooms, self.position, frame.openings, budgetMs));
    staging.dress(this.models);
    this.painter.keepOnly(rooms);
    const sceneryOf = (other: Room) => staging.ready(other) ?? own;
    const staged = frame.openings.filter(({ beyond }) => staging.ready(beyond) && lands.ready(beyond));
    const passages = this.passages.of(room, self, staged, camera.beyond !== undefined);
    bodies.advance(rooms, passages, elapsedMs / 1000, (other) => sceneryOf(other).obstaclesIn(other));
    camera.follow(self, frame.gaze, own.obstaclesIn(room), elapsedMs / 1000, this.threshold(self, passages, sceneryOf));
    for (const extra of this.extras) extra.frame(camera.lens, elapsedMs / 1000);
    this.fireworks.aimFrom(room, camera.lens, self.position);
    this.shown = compose(room, passages, camera, sceneryOf);
    this.sightings.now = now;
    this.tags.draw(placeNames(this.shown, bodies, self, this.sightings), this.renderer.getSize(size));
    this.paint(this.shown, camera.hidesSelf ? self : undefined, now);
    this.models.sweep(now);
    this.pacer?.drawn(now);
    return true;
  }

  stats(): PictureStats {
    const { render, memory, programs } = this.renderer.info;
    const shot = this.shown?.shot;
    return {
      ...this.grade,
      frames: this.frames,
      drawCalls: render.calls,
      triangles: render.triangles,
      ...memory,
      programs: programs?.length ?? 0,
      builds: this.staging.builds,
      land: this.lands.stats(),
      models: this.models.stats(),
      windows: this.shown?.windows.length ?? 0,
      camera: shot ? { room: shot.room.id, position: shot.lens.position.toArray() } : null,
    };
  }

  /** The doorway that the camera may have to pass. */
  private threshold(self: Thing, passages: readonly Passage[], sceneryOf: (room: Room) => Scenery) {
    const threaded = this.bodies.threading.of(self);
    const passage = threaded ?? passages.find(({ behind }) => behind);
    if (!passage) return undefined;
    return {
      passage,
      obstacles: sceneryOf(passage.beyond).obstaclesIn(passage.beyond),
      threaded: passage === threaded,
    };
  }

  /** The rooms beyond go first, so that what is clear in this one, such as water, is blended over them. */
  private paint({ shot, windows }: Composition, hidden: Thing | undefined, now: number): void {
    const { renderer, aperture } = this;
    const paint = (shot: Shot) => {
      const far = shot.window && shot.window.toDoorway(shot.lens.position, local).length() > livelyMetres;
      if (far) shot.lens.layers.disable(trimLayer);
      else shot.lens.layers.enable(trimLayer);
      const lively = (this.moving.castShadows = this.grade.quality === "high" && !far);
      this.bodies.show(shot.room, hidden, shot.lens);
      this.fireworks.show(shot.room, now);
      for (const extra of this.extras) extra.show(shot.room, now, hidden);
      this.painter.paint(shot, this.lands.of(shot.room), now / 1000, lively);
    };
    const whole = renderer.getViewport(new Vector4());
    renderer.info.reset();
    renderer.clear();
    renderer.setScissorTest(true);
    for (const window of windows) {
      const part = this.scissor(window.bounds);
      aperture.open(window.passage, shot.lens);
      this.narrow(window.shot.lens, part);
      paint(window.shot);
      renderer.setViewport(whole);
      renderer.clearDepth();
    }
    for (const { passage, bounds } of windows) {
      this.scissor(bounds);
      aperture.seal(passage, shot.lens);
    }
    renderer.setScissorTest(false);
    paint(shot);
  }

  /** Returns the part, in whole pixels from the lower left. */
  private scissor({ min, max }: Box2): Vector4 {
    const [{ width, height }, spare] = [this.canvas, 2];
    const pixel = (at: number, size: number, more: number) =>
      MathUtils.clamp(Math.round(((at + 1) * size) / 2) + more, 0, size);
    const [x, y] = [pixel(min.x, width, -spare), pixel(min.y, height, -spare)];
    const part = new Vector4(x, y, pixel(max.x, width, spare) - x, pixel(max.y, height, spare) - y);
    this.renderer.setScissor(part.clone().divideScalar(this.renderer.getPixelRatio()));
    return part;
  }

  /** Has a lens take in only a part of the picture, so that all else is culled. */
  private narrow(lens: PerspectiveCamera, part: Vector4): void {
    const [{ width, height }, { aspect }] = [this.canvas, lens];
    lens.setViewOffset(width, height, part.x, height - part.y - part.w, part.z, part.w);
    Object.assign(lens, { aspect }).updateProjectionMatrix();
    this.renderer.setViewport(part.divideScalar(this.renderer.getPixelRatio()));
  }

  private gradeDue(): Grade {
    const quality = this.wanted();
    return quality === "auto" ? this.governor.grade : { quality, scale: 1 };
  }

  private regrade(grade: Grade): void {
    const [was, high] = [this.grade, grade.quality === "high"];
    this.grade = grade;
    this.resized ||= grade.scale !== was.scale || grade.quality !== was.quality;
    if (grade.quality === was.quality) return;
    this.moving.materials.refine(high);
    this.painter.refineShadows(high);
  }

  private fitWindow(): void {
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    this.renderer.setDrawingBufferSize(width, height, pixelRatio(this.grade, width, height, devicePixelRatio));
    const { lens } = this.camera;
    const [upright, wasUpright] = [width < height, lens.aspect < 1];
    // An upright phone would show little to either side. A game's own field of view lasts until the window is turned.
    if (upright !== wasUpright) lens.fov = upright ? fov.upright : fov.usual;
    lens.aspect = width / height;
    lens.updateProjectionMatrix();
    this.resized = false;
  }
}
