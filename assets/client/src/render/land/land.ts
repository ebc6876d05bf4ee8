import { Vector3, type Mesh } from "three";
import type { Ground } from "../../core/ground";
import type { Sea, Terrain } from "../../core/level";
import type { Materials } from "../art/materials";
import { nameOf, seamsOf, surfacesAround, touches, type Plot } from "./plots";
import { Quilt } from "./quilt";
import { standsAround } from "./stands";
import { Workshop, type Piece } from "./workshop";

/** The plots are chosen anew after this many cells of travel, or metres if that is less. */
const replanAfter = 4;
/** After an edit, this many plots are seen to whatever the budget, so that a crater shows with its impact. */
const urgentPlots = 16;

interface Built {
  plot: Plot;
  survey: Float32Array;
  piece: Piece;
  /** Whether the ground has changed near it since it was surveyed. */
  suspect: boolean;
}

/**
 * One room's ground, water and plants, around a place. What must change, for travel or for an edit, is built
 * aside a little in each frame and then shown all at once, so that no frame has a crack or half an edit.
 */
export class Land {
  readonly quilt = new Quilt();
  /** How many plots have been built, and how many of those took the place of one that an edit had changed. */
  readonly counts = { built: 0, rebuilt: 0 };
  /** The version of the ground that is drawn. There is none at first. */
  revision: number | undefined;
  readonly width: number;
  private readonly workshop: Workshop;
  private shown = new Map<string, Built>();
  private readonly prepared = new Map<string, Built>();
  private plan: Plot[] | undefined;
  private readonly plannedAt = new Vector3(Infinity, 0, 0);

  constructor(
    private readonly ground: Ground,
    private readonly terrain: Terrain,
    sea: Sea | undefined,
    private readonly materials: Materials,
  ) {
    this.workshop = new Workshop(terrain, sea, materials);
    this.width = (Math.max(terrain.samplesX, terrain.samplesZ) - 1) * terrain.cell;
  }

  /** How many plots are drawn. */
  get size(): number {
    return this.shown.size;
  }

  /** Those of the plots that are shown. They are in no scene: the quilt draws copies of them. */
  get meshes(): Mesh[] {
    return [...this.shown.values()].flatMap(({ piece }) => piece.meshes);
  }

  /** Works towards showing the ground as it is, around `focus`, until `spent`. It always does at least one plot. */
  update(focus: Vector3, spent: () => boolean): void {
    const edited = this.noteChanges();
    const moved = this.plannedAt.distanceTo(focus) > replanAfter * Math.min(1, this.terrain.cell);
    if (!this.plan && (edited || moved)) {
      const { x, z } = this.plannedAt.copy(focus);
      this.plan = [surfacesAround, standsAround].flatMap((around) => around(this.terrain, x, z, this.materials.fine));
    }
    if (!this.plan) {
      this.revision = this.ground.version;
      return;
    }
    let owed = edited ? urgentPlots : 1;
    for (const plot of this.plan) {
      if (this.newest(plot)?.suspect === false) continue;
      if (owed-- <= 0 && spent()) return;
      this.prepare(plot);
    }
    this.show(this.plan);
  }

  ripple(seconds: number): void {
    this.workshop.seconds.value = seconds;
  }

  dispose(): void {
    for (const { piece } of [...this.shown.values(), ...this.prepared.values()]) piece.dispose();
    this.quilt.dispose();
    this.workshop.dispose();
  }

  /** Returns whether any plot may have changed. */
  private noteChanges(): boolean {
    const changes = this.ground.takeChanges();
    if (changes.length === 0) return false;
    const all = [...this.shown.values(), ...this.prepared.values()];
    const touched = all.filter(({ plot }) => changes.some((changed) => touches(plot, changed)));
    for (const built of touched) built.suspect = true;
    return touched.length > 0;
  }

  private newest(plot: Plot): Built | undefined {
    return this.prepared.get(nameOf(plot)) ?? this.shown.get(nameOf(plot));
  }

  /** A plot that is near an edit may yet be just as it was, and is then kept. */
  private prepare(plot: Plot): void {
    const survey = this.ground.survey(plot.kind === "far trees" ? "trees" : plot.kind, plot);
    const before = this.newest(plot);
    if (before?.survey.length === survey.length && before.survey.every((value, i) => value === survey[i])) {
      before.suspect = false;
      return;
    }
    this.prepared.get(nameOf(plot))?.piece.dispose();
    this.prepared.set(nameOf(plot), { plot, survey, piece: this.workshop.make(plot, survey), suspect: false });
    this.counts.built++;
    if (before) this.counts.rebuilt++;
  }

  private show(plan: readonly Plot[]): void {
    const next = new Map(plan.flatMap((plot) => this.newest(plot) ?? []).map((built) => [nameOf(built.plot), built]));
    for (const [name, built] of this.shown) if (next.get(name) !== built) built.piece.dispose();
    for (const { plot, piece } of next.values()) piece.stitch?.(seamsOf(plot, (name) => next.has(name)));
    this.prepared.clear();
    [this.shown, this.plan, this.revision] = [next, undefined, this.ground.version];
    this.quilt.show(this.meshes);
  }
}
