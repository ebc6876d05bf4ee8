import { Refusal, refusalIn } from "./refusal";

/** Where the game is, and the certificates that it may show. */
export interface Address {
  url: string;
  /** SHA-256, in hex. Empty when the certificate is publicly trusted. */
  certificateHashes?: string[] | null;
}

/** A request that is answered in JSON. It is a POST if it has a body. */
export interface Question {
  bearer?: string;
  body?: object;
  signal?: AbortSignal;
  timeoutMs?: number;
}

const addressTimeoutMs = 4000;
/** Longer than the lobby waits for a room, so that the player hears why. */
const answerTimeoutMs = 20_000;
/** A large level or model may take any time over a slow link, so long as it does not stall for this long. */
export const downloadStallMs = 30_000;

function unanswered(): never {
  throw Refusal.unreachable();
}

/** Asks a node. It rejects only with a `Refusal`. */
export async function ask<Answer>(origin: string, path: string, question: Question = {}): Promise<Answer> {
  const { bearer, body, signal, timeoutMs = answerTimeoutMs } = question;
  const response = await fetch(origin + path, {
    cache: "no-store",
    signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
    headers: {
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  }).catch(unanswered);
  if (!response.ok) throw await refusalIn(response, path);
  return (await response.json().catch(unanswered)) as Answer;
}

/** Asks anew each time, because a restarted server has another certificate. */
export function fetchAddress(origin: string, signal: AbortSignal): Promise<Address> {
  return ask(origin, "/connect", { signal, timeoutMs: addressTimeoutMs });
}

/** Fetches an encoded level. */
export async function fetchRelease(origin: string, hash: string, cache: RequestCache): Promise<Uint8Array> {
  const path = `/releases/${encodeURIComponent(hash)}`;
  const response = await download(origin + path, cache);
  if (!response.ok) throw await refusalIn(response, path);
  return new Uint8Array(await response.arrayBuffer());
}

/** Resolves once the whole of an answer has come, and rejects with a `Refusal` if it stalls. */
export async function download(url: string, cache: RequestCache = "default"): Promise<Response> {
  const control = new AbortController();
  const watch = () => setTimeout(() => control.abort(), downloadStallMs);
  let stall = watch();
  try {
    const { body, status } = await fetch(url, { cache, signal: control.signal }).catch(unanswered);
    const [reader, pieces] = [body?.getReader(), [] as BlobPart[]];
    for (;;) {
      const piece = await reader?.read().catch(unanswered);
      if (!piece?.value) return new Response(body && new Blob(pieces), { status });
      pieces.push(piece.value);
      clearTimeout(stall);
      stall = watch();
    }
  } finally {
    clearTimeout(stall);
  }
}
