import { NeutralToneMapping, Scene, WebGLRenderer } from "three";
import type { Frame } from "../core/frame";
import type { Level } from "../core/level";
import { Materials } from "./art/materials";
import type { Layer } from "./batch";
import { Camera } from "./camera";
import { Daylight } from "./daylight";
import { Names } from "./names";
import { MovingObjects } from "./objects";
import { Pacer } from "./pacer";
import { FrameWatch, pixelRatio, rendersInSoftware, type Quality } from "./quality";
import { Scenery } from "./scenery";
import { Travelers } from "./travelers";

/** What the last frame cost, and what the GPU holds. */
export interface PictureStats {
  quality: Quality;
  frames: number;
  drawCalls: number;
  triangles: number;
  geometries: number;
  textures: number;
}

/** Draws the room. */
export class Picture {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new Camera();
  private readonly daylight = new Daylight(this.scene);
  private readonly moving: Layer;
  private readonly travelers: Travelers;
  private readonly objects: MovingObjects;
  private readonly names: Names;
  /** Only software rendering is paced: a GPU keeps up, and does better with a frame in hand. */
  private readonly pacer: Pacer | undefined;
  /** Absent when the player has chosen a quality. */
  private readonly watch: FrameWatch | undefined;
  private quality: Quality;
  private shown: { release: string; scenery: Scenery } | undefined;
  private drawnAt = 0;
  private frames = 0;
  private resized = true;

  /** `wanted` is "high" or "low" to fix the quality; anything else leaves it to be chosen. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    names: HTMLElement,
    wanted: string | null,
  ) {
    const software = rendersInSoftware();
    const chosen = wanted === "high" || wanted === "low" ? wanted : undefined;
    this.quality = chosen ?? (software ? "low" : "high");
    this.watch = chosen ? undefined : new FrameWatch();
    const high = this.quality === "high";
    const context = canvas.getContext("webgl2", { antialias: high, alpha: false, powerPreference: "high-performance" });
    if (!context) throw new Error("This browser has no WebGL 2, or it is turned off.");
    // Resting leaves some of the CPU to the page, and to a server on the same machine.
    this.pacer = software ? new Pacer(context, 0.5) : undefined;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.daylight.setShadows(high);
    this.moving = { parent: this.scene, materials: new Materials(high), castShadows: high };
    this.travelers = new Travelers(this.moving);
    this.objects = new MovingObjects(this.moving);
    this.names = new Names(names);
    window.addEventListener("resize", () => (this.resized = true));
    canvas.addEventListener("webglcontextrestored", () => this.daylight.redrawShadows());
  }

  /** That of the scenery, if there is any. */
  get release(): string | undefined {
    return this.shown?.release;
  }

  /** Leaves the last room, and frees its scenery unless the next is of the same release. */
  enter(release: string): void {
    this.camera.cut();
    this.keepOnly(release);
  }

  /** Shows a room's scenery, in place of any other release's. */
  showLevel(release: string, level: Level): void {
    this.keepOnly(release);
    this.shown ??= { release, scenery: new Scenery({ ...this.moving, castShadows: true }, level) };
    this.daylight.redrawShadows();
  }

  switchView(): void {
    this.camera.firstPerson = !this.camera.firstPerson;
  }

  /** Whether the renderer is ready for another frame. */
  isDue(now: number): boolean {
    return this.pacer?.isDue(now) ?? true;
  }

  /** Draws a frame, and returns false if there is nothing to show yet. The last picture then stays. */
  draw(frame: Frame, now: number): boolean {
    const { self, things } = frame;
    if (!self || !this.shown) return false;
    const { scenery } = this.shown;
    const seconds = (now - this.drawnAt) / 1000;
    if (this.quality === "high" && this.watch?.tooSlow(now - this.drawnAt)) this.lowerQuality();
    if (this.resized) this.fitWindow();
    this.drawnAt = now;
    this.frames++;

    scenery.obstacles.things = things;
    this.camera.follow(self, frame.gaze, scenery.obstacles, seconds);
    const eye = this.camera.lens.position;
    scenery.advance(seconds, eye);
    this.daylight.follow(eye);
    this.daylight.submerge(scenery.isUnderWater(eye));
    this.travelers.draw(things, this.camera.hidesSelf ? self : undefined, seconds);
    this.objects.draw(things, this.travelers, seconds);
    this.names.draw(frame, this.camera.lens, scenery.obstacles);
    this.renderer.render(this.scene, this.camera.lens);
    this.pacer?.drawn(now);
    return true;
  }

  stats(): PictureStats {
    const { render, memory } = this.renderer.info;
    return {
      quality: this.quality,
      frames: this.frames,
      drawCalls: render.calls,
      triangles: render.triangles,
      ...memory,
    };
  }

  private keepOnly(release: string): void {
    if (this.shown?.release === release) return;
    this.shown?.scenery.dispose();
    this.shown = undefined;
  }

  private lowerQuality(): void {
    this.quality = "low";
    this.moving.castShadows = false;
    this.moving.materials.coarsen();
    this.daylight.setShadows(false);
    this.resized = true;
  }

  private fitWindow(): void {
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    this.renderer.setDrawingBufferSize(width, height, pixelRatio(this.quality, width, height, devicePixelRatio));
    this.camera.lens.aspect = width / height;
    this.camera.lens.updateProjectionMatrix();
    this.resized = false;
  }
}
