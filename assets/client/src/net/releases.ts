import { reasonOf } from "./backoff";
import { fetchRelease } from "./http";

/** Fetches the levels that the client asks for. It asks again until it has one, so nothing is retried here. */
export class Releases {
  private readonly fetching = new Set<string>();
  private readonly loaded = new Set<string>();

  constructor(
    private readonly load: (encoded: Uint8Array) => void,
    private readonly failed: (release: string, reason: string) => void,
  ) {}

  /** Fetches a release, unless it is on its way. */
  async fetch(release: string): Promise<void> {
    if (this.fetching.has(release)) return;
    this.fetching.add(release);
    // If the client wants again what it was given, the cache's copy may be bad.
    const cache = this.loaded.has(release) ? "reload" : "default";
    const encoded = await fetchRelease(release, cache).catch((error: unknown) => {
      this.failed(release, reasonOf(error));
    });
    this.fetching.delete(release);
    if (!encoded) return;
    this.loaded.add(release);
    this.load(encoded);
  }
}
