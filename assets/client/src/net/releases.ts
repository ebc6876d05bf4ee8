import { reasonOf } from "./backoff";
import { fetchRelease } from "./http";
import type { Nodes } from "./nodes";

/** Fetches the levels that the client asks for. It asks again until it has one, so nothing is retried here. */
export class Releases {
  /** The node that each is coming from. */
  private readonly fetching = new Map<string, string>();
  private readonly loaded = new Set<string>();

  constructor(
    private readonly nodes: Pick<Nodes, "current">,
    private readonly load: (encoded: Uint8Array) => void,
    private readonly failed: (release: string, reason: string) => void,
  ) {}

  /** Fetches a release, unless it is on its way from the node in use. One that has frozen would never say so. */
  async fetch(release: string, failed = this.failed): Promise<void> {
    const origin = this.nodes.current;
    if (this.fetching.get(release) === origin) return;
    this.fetching.set(release, origin);
    // If the client wants again what it was given, the cache's copy may be bad.
    const cache = this.loaded.has(release) ? "reload" : "default";
    const outcome = await fetchRelease(origin, release, cache).catch(reasonOf);
    if (this.fetching.get(release) !== origin) return;
    this.fetching.delete(release);
    if (typeof outcome === "string") {
      failed(release, outcome);
    } else {
      this.loaded.add(release);
      this.load(outcome);
    }
  }

  /** Fetches a release that the player is likely to want. If that fails, the client will ask in its own time. */
  async anticipate(release: string): Promise<void> {
    if (!this.loaded.has(release)) await this.fetch(release, () => undefined);
  }
}
