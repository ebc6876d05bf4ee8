import { Vector3 } from "three";
import type { Triple } from "../core/level";
import { download } from "../operator/download";
import type { Description, Document, Edit, State } from "./api";
import { Draft } from "./draft";
import { Gizmo } from "./gizmo";
import type { God } from "./god";
import { isFields, listAt, pointerOf, rounded, tripleAt, valueAt, type Json } from "./json";
import type { Schema } from "./schema";
import {
  find,
  followed,
  freeId,
  lists,
  nameOf,
  parentFrameOf,
  pathOf,
  poseOf,
  type Kind,
  type Selection,
} from "./selection";
import { entryOf, stock } from "./stock";
import type { Spot } from "./viewport";

const middle: Spot = [0.5, 0.5];
/** What is added with no surface in sight goes this far ahead. */
const aheadMetres = 10;

/** What an author does to the draft, by whichever button, key or gesture. */
export class Workbench {
  readonly draft: Draft;
  readonly gizmo: Gizmo;
  selection: Selection | undefined;
  /** Whether the author sees the draft in place of what the room has. */
  previewing = true;
  /** What the last Publish gave. */
  published = "";
  private world: Json;
  /** What the picture has been given, or "" for no preview. */
  private previewed = "";

  constructor(
    readonly god: God,
    document: Document,
    readonly schema: Schema,
  ) {
    this.draft = new Draft(god.api, document, (trouble) => god.complain(trouble));
    this.world = document.world;
    this.gizmo = new Gizmo(god.stage.picture.camera.lens, god.viewport.surface);
    this.gizmo.snap = 0.25;
    this.gizmo.finished = (label, edits, revision) =>
      void this.draft.edit(label, edits, revision).then(() => this.outline());
    god.group.add(this.gizmo.group);
    this.draft.changed = () => {
      const { world } = this.draft.now;
      this.select(this.selection && followed(this.selection, this.world, world));
      this.world = world;
      this.updatePreview();
    };
  }

  /** Whether the player flies in the world that is being edited. */
  get atWork(): boolean {
    return this.god.flying && this.god.room.startsWith(`${this.draft.now.playtest}:`);
  }

  /** Follows a change of mode or of room. */
  review(): void {
    this.outline();
    this.updatePreview();
  }

  select(selection: Selection | undefined): void {
    this.selection = selection;
    this.outline();
    this.god.redraw();
  }

  /** Selects the nearest entry among what a click has met. Clicking again takes the one behind it. */
  async pick(spot: Spot, live: readonly Description[]): Promise<void> {
    const { world } = this.draft.now;
    const met = await this.alsoInDraft(spot, live);
    const land = met.findIndex(({ kind }) => kind === "terrain");
    const entries = met.slice(0, land < 0 ? undefined : land).flatMap(({ id, kind }) => {
      // A copy from another room is known by its id and its home.
      return find(world, kind === "doorway" ? "doorway" : "object", id.replace(/@.*/, "")) ?? [];
    });
    const names = [...new Set(entries.map((entry) => pointerOf(pathOf(entry))))];
    const next = names[(names.indexOf(pointerOf(this.selection ? pathOf(this.selection) : [])) + 1) % names.length];
    this.select(entries.find((entry) => pointerOf(pathOf(entry)) === next));
  }

  edit(label: string, edits: Edit[]): void {
    void this.draft.edit(label, edits);
  }

  /** Adds an entry at the end of its list, and selects it. */
  async append(kind: Kind, label: string, value: Json): Promise<void> {
    if (await this.draft.edit(label, [{ set: pointerOf([...lists[kind], "-"]), value }])) {
      this.select({ kind, index: listAt(this.draft.now.world, lists[kind]).length - 1 });
    }
  }

  async add(name: string): Promise<void> {
    const piece = stock[name];
    if (!piece) return;
    const on = await this.surfaceAt(middle);
    const id = freeId(this.draft.now.world, piece.kind, name);
    await this.append(piece.kind, `Add ${id}`, entryOf(piece, id, on, this.god.stage.frame.gaze.yaw));
  }

  async import(file: File, spot = middle): Promise<void> {
    const on = (await this.surfaceAt(spot)).join(",");
    const query = (revision: number) => new URLSearchParams({ name: file.name, on, revision: String(revision) });
    const state = await this.draft.send((revision) => this.god.api.post<State>(`models?${query(revision)}`, file));
    if (state?.added) this.select(find(this.draft.now.world, "object", state.added));
  }

  copy(): void {
    const [{ selection }, { world }] = [this, this.draft.now];
    const entry = selection && valueAt(world, pathOf(selection));
    if (!selection || !isFields(entry)) return;
    const [name, copy] = [nameOf(world, selection), { ...entry }];
    const beside = (point: Json | undefined) =>
      tripleAt(point, []).map((value, axis) => rounded(axis === 0 ? value + 1 : value));
    if (selection.kind === "object" || selection.kind === "doorway") copy.id = freeId(world, selection.kind, name);
    if (Array.isArray(entry.points)) copy.points = entry.points.map(beside);
    else copy.position = beside(entry.position);
    void this.append(selection.kind, `Copy ${name}`, copy);
  }

  /** Takes out the selected point of a road that has some to spare, and otherwise the whole entry. */
  delete(): void {
    const [{ selection }, { world }] = [this, this.draft.now];
    if (!selection) return;
    const path = pathOf(selection);
    const spare = selection.point !== undefined && listAt(world, [...path, "points"]).length > 2;
    this.select(undefined);
    this.edit(`Delete ${nameOf(world, selection)}`, [
      { remove: pointerOf(spare ? [...path, "points", selection.point ?? 0] : path) },
    ]);
  }

  async visitSelection(): Promise<void> {
    const [{ selection }, { world }] = [this, this.draft.now];
    if (!selection) return;
    const at = poseOf(world, selection).position.applyMatrix4(parentFrameOf(world, selection));
    const around = (metres: number) => at.clone().add(new Vector3().setScalar(metres)).toArray();
    this.god.visit((await this.boundsOf(selection)) ?? { min: around(-4), max: around(4) });
  }

  async export(): Promise<void> {
    const archive = await this.draft.send(async () => (await this.god.api.request("export")).blob());
    if (archive) download(`${this.draft.now.playtest}.zip`, archive);
  }

  async publish(): Promise<void> {
    const stored = await this.draft.send((revision) =>
      this.god.api.post<{ id: string; release: string }>("publish", { revision }),
    );
    if (stored) this.published = JSON.stringify(stored);
    this.god.redraw();
  }

  switchPreview(): void {
    this.previewing = !this.previewing;
    this.updatePreview();
    this.god.redraw();
  }

  private updatePreview(): void {
    const { applied, edition } = this.draft.now;
    const wanted = this.previewing && this.atWork && !applied ? String(edition) : "";
    if (wanted === this.previewed) return;
    this.previewed = wanted;
    this.god.attempt(async () => {
      const encoded = wanted ? await (await this.god.api.request("preview")).arrayBuffer() : new ArrayBuffer(0);
      if (wanted === this.previewed) this.god.stage.core.preview(new Uint8Array(encoded));
    });
  }

  private outline(): void {
    const [selection, { world, revision }] = [this.atWork ? this.selection : undefined, this.draft.now];
    this.gizmo.show(world, selection, revision);
    if (selection?.kind !== "object") return;
    const measure = async () => {
      const bounds = await this.boundsOf(selection);
      if (!bounds || selection !== this.selection || revision !== this.draft.now.revision) return;
      this.gizmo.enclose(bounds);
      if (bounds.pending) await measure();
    };
    if (!valueAt(world, [...pathOf(selection), "box"])) void measure();
  }

  /** There are none for a road, or for an entry that the last sound draft lacks. */
  private async boundsOf(selection: Selection): Promise<Description["bounds"] | undefined> {
    if (selection.kind !== "object" && selection.kind !== "doorway") return undefined;
    const name = nameOf(this.draft.now.world, selection);
    const found = await this.god.api.identify("draft", { name }).catch(() => []);
    return found.find(({ id, kind }) => id === name && (kind === "doorway") === (selection.kind === "doorway"))?.bounds;
  }

  /** What the author sees at a spot, the nearest first: in a preview, the draft and the room's moving things. */
  private async alsoInDraft(spot: Spot, live: readonly Description[]): Promise<Description[]> {
    if (!this.previewed) return [...live];
    const drafted = await this.god.api.identify("draft", this.god.viewport.questionAt(spot));
    const moving = live.filter(({ body, kind }) => body !== "static" && kind !== "doorway");
    return [...drafted, ...moving].sort((a, b) => (a.hit?.distance ?? 0) - (b.hit?.distance ?? 0));
  }

  private async surfaceAt(spot: Spot): Promise<Triple> {
    const { api, viewport } = this.god;
    const met = await api.identify("draft", viewport.questionAt(spot));
    const surface = met.find(({ body }) => body === "static" || body === "kinematic")?.hit?.point;
    return surface ?? viewport.ahead(spot, aheadMetres).toArray();
  }
}
