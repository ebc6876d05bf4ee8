import type { CoreEvent } from "../core/events";
import type { Frame, Thing } from "../core/frame";
import type { Person } from "../core/menu";
import { nameOf, seatText } from "../hud/words";
import type { Choices } from "../settings";
import type { Situation } from "./rows";

const personOf = (thing: Thing): Person => ({ key: thing.about.key, name: nameOf(thing) });

/** Keeps the menu's situation, from the client's events and its frames. */
export class Knowledge {
  readonly situation: Situation;

  constructor(choices: Choices) {
    this.situation = {
      ...{ self: "", selfName: "", hold: "", party: { members: [] }, purse: { resources: [], keepsakes: [] } },
      ...{ vehicles: [], others: [], items: [], invitation: "", guest: true, doings: {}, choices, keys: {} },
    };
  }

  hear(event: CoreEvent): void {
    if (event.type === "held") this.situation.hold = event.text;
    if (event.type === "party") this.situation.party = event;
    if (event.type === "listing") this.situation.listing = event;
    if (event.type === "purse") this.situation.purse = event;
    if (event.type === "vehicles") this.situation.vehicles = event.away;
  }

  look({ self, things }: Frame): void {
    if (!self) return;
    const distance = (thing: Thing) => thing.position.distanceTo(self.position);
    const others = things.filter((thing) => !thing.about.object && thing !== self);
    this.situation.self = self.about.key;
    this.situation.selfName = self.about.name;
    this.situation.doings = Object.fromEntries([self, ...others].map((thing) => [thing.about.key, seatText(thing)]));
    this.situation.others = others.sort((a, b) => distance(a) - distance(b)).map(personOf);
    this.situation.items = things.filter((thing) => thing.holder === self).map(personOf);
  }

  forgetListing(): void {
    delete this.situation.listing;
  }
}
