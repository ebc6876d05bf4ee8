/** A room as the lobby names it: `room` is like `court:1`. */
export interface Place {
  room: string;
  title: string;
}

/** What the server says when it will not do something. docs/protocol.md lists the codes. */
export interface Refused {
  error: string;
  code: string;
  /** The same request may succeed later. */
  retry: boolean;
  /** In seconds. */
  retryAfter?: number;
  /** Another room, where the one that was asked for is full. */
  offer?: Place;
  nodes?: string[] | null;
}

/** A request that the server refused, or never answered. */
export class Refusal extends Error {
  readonly code: string;
  readonly offer: Place | undefined;
  readonly nodes: string[] | undefined;
  /** Whether the page should try again by itself. A full room is for the player to decide about. */
  readonly passing: boolean;
  /** The least time to leave before that. Only a rate limit sets one, since a room may be back at any moment. */
  readonly waitMs: number;

  constructor({ error, code, retry, retryAfter = 1, offer, nodes }: Refused) {
    super(error);
    [this.code, this.offer, this.nodes] = [code, offer, nodes ?? undefined];
    this.passing = retry && code !== "full";
    this.waitMs = code === "rate" ? retryAfter * 1000 : 0;
  }

  /** No Wayfare server has answered. */
  static unreachable(error = "The server is not answering."): Refusal {
    return new Refusal({ error, code: "unreachable", retry: true });
  }
}

/** Reads a refusal. What is not one comes from a proxy, or from a server that is starting. */
export async function refusalIn(response: Response, path: string): Promise<Refusal> {
  const said = (await response.json().catch(() => null)) as Partial<Refused> | null;
  if (typeof said?.error !== "string" || typeof said.code !== "string") {
    return Refusal.unreachable(`The server answered ${path} with status ${response.status}.`);
  }
  return new Refusal({ ...said, error: said.error, code: said.code, retry: said.retry === true });
}
