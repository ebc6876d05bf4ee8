import type { BufferGeometry, Material } from "three";
import { reasonOf, sleep } from "../../net/backoff";
import { download } from "../../net/http";
import type { Puppet } from "./puppet";
import type { TriangleTree } from "./tree";

/** Some of a model's triangles, in its scene's coordinates. */
export interface Piece {
  geometry: BufferGeometry;
  /** Pieces that share one also have the same attributes. */
  material: Material;
  /** The indices of its node and of that node's ancestors. */
  nodes: readonly number[];
}

/** A model that is ready to draw. */
export interface LoadedModel {
  pieces: readonly Piece[];
  /** False if one of its images could not be decoded. */
  textured: boolean;
  tree(): TriangleTree;
  /** Makes a copy that can be posed, with a tint. */
  puppet(color: number): Puppet;
  dispose(): void;
}

/** A model is kept this long after it was last wanted, for a player who goes to and fro. */
const keepMs = 30_000;
/** A node that dies takes a few seconds to be replaced. */
const retryDelaysMs = [500, 1500, 4000];

async function parse(bytes: ArrayBuffer): Promise<LoadedModel> {
  // A chunk of its own, which worlds without models never download.
  const { parseModel } = await import("./parse");
  return parseModel(bytes);
}

interface Entry {
  state: LoadedModel | "loading" | "failed";
  wantedAt: number;
}

/** Loads the models that are wanted, and frees those that no longer are. */
export class Models {
  /** The node to fetch from. */
  origin: () => string = () => "";
  /** Hears, in words for the player, of a model that cannot be shown as it should be. */
  failed: (reason: string) => void = () => undefined;
  private readonly entries = new Map<string, Entry>();
  private now = 0;

  constructor(private readonly tools = { parse, sleep }) {}

  /** Returns a model, and starts to load it if need be. Whoever draws it asks again in every frame. */
  want(asset: string): Entry["state"] {
    let entry = this.entries.get(asset);
    if (!entry) {
      this.entries.set(asset, (entry = { state: "loading", wantedAt: 0 }));
      void this.load(asset, entry);
    }
    entry.wantedAt = this.now;
    return entry.state;
  }

  /** Frees what has not been wanted for a while. One that failed is then tried again. It comes after a frame's wants. */
  sweep(now: number): void {
    for (const [asset, { state, wantedAt }] of this.entries) {
      if (state === "loading" || this.now - wantedAt < keepMs) continue;
      if (state !== "failed") state.dispose();
      this.entries.delete(asset);
    }
    this.now = now;
  }

  /** How many are in each state. */
  stats(): Record<"loading" | "loaded" | "failed", number> {
    const counts = { loading: 0, loaded: 0, failed: 0 };
    for (const { state } of this.entries.values()) counts[typeof state === "string" ? state : "loaded"]++;
    return counts;
  }

  /** Fetches an image that a world names. If that fails, the player is told. */
  async image(asset: string): Promise<ImageBitmap | undefined> {
    try {
      const options = { imageOrientation: "flipY", premultiplyAlpha: "none" } as const;
      return await createImageBitmap(new Blob([await this.fetch(asset)]), options);
    } catch (error) {
      this.failed(`The image ${asset.slice(0, 12)} cannot be loaded: ${reasonOf(error)}`);
      return undefined;
    }
  }

  private async load(asset: string, entry: Entry): Promise<void> {
    const name = `The model ${asset.slice(0, 12)}`;
    try {
      entry.state = await this.tools.parse(await this.fetch(asset));
      if (!entry.state.textured) this.failed(`${name} has a texture that cannot be read.`);
    } catch (error) {
      entry.state = "failed";
      this.failed(`${name} cannot be loaded, so its shape is shown instead: ${reasonOf(error)}`);
    }
  }

  private async fetch(asset: string, attempt = 0): Promise<ArrayBuffer> {
    let hopeless = false;
    try {
      const response = await download(`${this.origin()}/assets/${asset}`);
      if (response.ok) return await response.arrayBuffer();
      hopeless = response.status === 404;
      throw new Error(`The server answered with status ${response.status}.`);
    } catch (error) {
      const delay = retryDelaysMs[attempt];
      if (hopeless || delay === undefined) throw error;
      await this.tools.sleep(delay);
      return this.fetch(asset, attempt + 1);
    }
  }
}
