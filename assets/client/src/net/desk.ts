// The routes of the lobby and of accounts, as docs/protocol.md describes them.
import { ask, type Question } from "./http";
import type { Identity } from "./identity";
import type { Invitation } from "./invitation";
import type { Nodes } from "./nodes";
import { Refusal, type Place } from "./refusal";

/** A traveler of the visitor's, and where they are. */
export interface SavedJourney extends Place {
  id: string;
  name: string;
  /** False while the region does not hold the room. */
  served: boolean;
  release?: string;
}

/** The region, as one visitor finds it. */
export interface Overview {
  region: string;
  /** Whether starting a journey needs one. */
  passphrase: boolean;
  worlds: { id: string; name: string; locked: boolean; release?: string }[];
  /** The last played first. */
  journeys?: SavedJourney[] | null;
  invitation?: Place & { release?: string };
  account?: string;
}

/** A room that is open to an account. `room` is its whole id. */
export interface OpenRoom extends Place {
  /** Whether the account has a traveler there. */
  traveler: boolean;
}

/** What a visitor asks to be let in for. */
export type Wish =
  | { route: "continue"; region?: string; journey: string }
  | {
      route: "enter";
      region?: string;
      journey?: string;
      name?: string;
      passphrase?: string;
      world?: string;
      room?: string;
    };

/** A place in a room, for one connection. */
export interface Admission {
  ticket: string;
  journey: string;
  /** A new guest's. */
  credential?: string;
}

/** Puts a visitor's requests to the region, and learns of its nodes from every answer. */
export class Desk {
  constructor(
    readonly nodes: Nodes,
    private readonly identity: Identity,
  ) {}

  async overview(invitation?: Invitation, bearer?: string): Promise<Overview> {
    const query = invitation ? `?${new URLSearchParams({ ...invitation }).toString()}` : "";
    return this.ask(`/lobby${query}`, { bearer: bearer ?? (await this.identity.freshBearer()) });
  }

  async admit({ route, ...body }: Wish, origin?: string, signal?: AbortSignal): Promise<Admission> {
    const question = { bearer: await this.identity.freshBearer(), body, signal };
    const admission = await this.ask<Admission>(`/lobby/${route}`, question, origin);
    if (admission.credential) this.identity.credential = admission.credential;
    return admission;
  }

  async signIn(key: string): Promise<void> {
    this.identity.token = (await this.ask<{ token: string }>("/account/sign-in", { body: { key } })).token;
  }

  async openRooms(): Promise<OpenRoom[]> {
    const question = { bearer: this.identity.token, body: {} };
    return (await this.ask<{ rooms: OpenRoom[] | null }>("/account/rooms", question)).rooms ?? [];
  }

  async signOut(): Promise<void> {
    await this.ask("/account/sign-out", { bearer: this.identity.token, body: {} });
    this.identity.token = "";
  }

  /** Learns which nodes have come and gone. If this one does not answer, the game will soon find out. */
  async refreshNodes(): Promise<void> {
    await this.ask("/lobby", {}, this.nodes.current).catch(() => undefined);
  }

  /** Without an origin, it asks whichever node answers. */
  private async ask<Answer>(path: string, question: Question, origin?: string): Promise<Answer> {
    origin ??= (await this.nodes.reach()).origin;
    try {
      const answer = await ask<Answer & { nodes?: string[] | null }>(origin, path, question);
      if (answer.nodes) this.nodes.learn(origin, answer.nodes);
      return answer;
    } catch (error) {
      // A node that is cut off may know of no other, and those that the page knows are then its way out.
      if (error instanceof Refusal && error.nodes?.length) this.nodes.learn(origin, error.nodes);
      if (error instanceof Refusal && error.passing) this.nodes.passOver(origin);
      throw error;
    }
  }
}
