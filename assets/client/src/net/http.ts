/** Where the game is, and the certificates that it may show. */
export interface Address {
  url: string;
  /** SHA-256, in hex. Empty when the certificate is publicly trusted. */
  certificateHashes?: string[] | null;
}

const addressTimeoutMs = 4000;
const levelTimeoutMs = 60_000;

async function get(path: string, timeoutMs: number, cache: RequestCache): Promise<Response> {
  const response = await fetch(path, { cache, signal: AbortSignal.timeout(timeoutMs) }).catch(() => {
    throw new Error("The server is not answering.");
  });
  if (!response.ok) throw new Error(`The server answered ${path} with status ${response.status}.`);
  return response;
}

/** Asks anew each time, because a restarted server has another certificate. */
export async function fetchAddress(): Promise<Address> {
  return (await (await get("/connect", addressTimeoutMs, "no-store")).json()) as Address;
}

/** Fetches an encoded level. */
export async function fetchRelease(hash: string, cache: RequestCache): Promise<Uint8Array> {
  const response = await get(`/releases/${encodeURIComponent(hash)}`, levelTimeoutMs, cache);
  return new Uint8Array(await response.arrayBuffer());
}
