import { fetchAddress, type Address } from "./http";
import { race, type Attempt } from "./race";
import { Refusal } from "./refusal";

/** A node that has just answered. */
export interface Reached {
  origin: string;
  address: Address;
}

/** A frozen node gives no sign, so the next is asked too after this long. */
export const pace = { headStartMs: 200, timeoutMs: 4000 };
/** How many nodes one search asks, besides the page's own origin, which may be a balancer's. */
export const maxAsked = 3;

/** The region's nodes, in the order in which to try them. */
export class Nodes {
  /** The origin that last answered. */
  current: string;
  private order: string[];

  /** `home` is the page's own origin. */
  constructor(private readonly home: string) {
    this.current = home;
    this.order = [home];
  }

  /** Takes a node's list of the others. New ones are shuffled, so that a dead node's players spread out. */
  learn(from: string, others: readonly string[]): void {
    const known = new Set([this.home, from, ...others.flatMap(originOf)]);
    const fresh = [...known].filter((origin) => !this.order.includes(origin));
    this.order = this.order.filter((origin) => known.has(origin));
    for (const origin of fresh) this.order.splice(1 + Math.floor(Math.random() * this.order.length), 0, origin);
  }

  /** Leaves a node until the others have been tried. */
  passOver(origin = this.current): void {
    if (this.order.includes(origin)) this.order = [...this.order.filter((other) => other !== origin), origin];
  }

  /** Finds a node that answers. */
  async reach(): Promise<Reached> {
    const asked = [...new Set([...this.order.slice(0, maxAsked), this.home])];
    const reached = await race(
      asked.map((origin) => () => knock(origin)),
      pace,
    );
    for (const origin of asked) {
      if (origin === reached?.origin) break;
      this.passOver(origin);
    }
    if (!reached) throw Refusal.unreachable();
    this.current = reached.origin;
    return reached;
  }
}

function knock(origin: string): Attempt<Reached> {
  const control = new AbortController();
  const opened = fetchAddress(origin, control.signal).then((address) => ({ origin, address }));
  return { opened, abandon: () => control.abort() };
}

function originOf(address: string): string[] {
  return /^https?:/.test(address) && URL.canParse(address) ? [new URL(address).origin] : [];
}
