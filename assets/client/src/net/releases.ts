import { reasonOf } from "./backoff";
import { fetchRelease } from "./http";

/** Fetches the levels that the client asks for. It asks again until it has one, so nothing is retried here. */
export class Releases {
  private readonly fetching = new Set<string>();
  private lastLoaded = "";

  constructor(
    private readonly load: (encoded: Uint8Array) => void,
    private readonly failed: (reason: string) => void,
  ) {}

  /** Fetches a release, unless it is on its way. */
  async fetch(release: string): Promise<void> {
    if (this.fetching.has(release)) return;
    this.fetching.add(release);
    // If the client wants again what it was just given, the cache's copy is bad.
    const cache = release === this.lastLoaded ? "reload" : "default";
    const encoded = await fetchRelease(release, cache).catch((error: unknown) => {
      this.failed(reasonOf(error));
    });
    this.fetching.delete(release);
    if (!encoded) return;
    this.lastLoaded = release;
    this.load(encoded);
  }
}
