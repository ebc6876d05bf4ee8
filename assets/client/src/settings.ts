import { ifAllowed } from "./net/identity";

/** What a player has chosen. */
export interface Choices {
  quality: "auto" | "high" | "low";
  /** Multiplies how far the view turns. */
  sensitivity: number;
  invertLook: boolean;
  volume: number;
  silent: boolean;
  goals: boolean;
  chat: boolean;
  /** The keys of the travelers whose chat is hidden. */
  muted: string[];
  /** The physical key of each action that has been given another. */
  keys: Partial<Record<string, string>>;
}

export const ranges = { sensitivity: { least: 0.2, most: 3, step: 0.2 }, volume: { least: 0, most: 1, step: 0.1 } };

const storageKey = "wayfare.settings";
const maxMuted = 500;

/** Takes what is sound of stored text, which may be from any version. */
function read(text: string | null | undefined): Choices {
  const stored = Object(ifAllowed(() => JSON.parse(text ?? "") as unknown)) as Record<string, unknown>;
  const flag = (name: string, usual: boolean) => (typeof stored[name] === "boolean" ? stored[name] : usual);
  const number = (name: keyof typeof ranges, usual: number) => {
    const [value, { least, most }] = [stored[name], ranges[name]];
    return typeof value === "number" && value >= least && value <= most ? value : usual;
  };
  const isText = (value: unknown) => typeof value === "string";
  const keys = Object.entries(Object(stored.keys) as Record<string, unknown>);
  return {
    quality: stored.quality === "high" || stored.quality === "low" ? stored.quality : "auto",
    sensitivity: number("sensitivity", 1),
    invertLook: flag("invertLook", false),
    volume: number("volume", 0.7),
    silent: flag("silent", false),
    goals: flag("goals", true),
    chat: flag("chat", true),
    muted: Array.isArray(stored.muted) ? stored.muted.filter(isText) : [],
    keys: Object.fromEntries(keys.filter((entry): entry is [string, string] => isText(entry[1]))),
  };
}

/** Keeps a player's choices in their browser. With storage turned off, they last for the visit. */
export class Settings {
  now: Readonly<Choices>;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly storage: () => Pick<Storage, "getItem" | "setItem"> = () => localStorage) {
    this.now = read(ifAllowed(() => storage().getItem(storageKey)));
  }

  /** Calls a function now, and after each change. */
  follow(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  change(changes: Partial<Choices>): void {
    this.now = { ...this.now, ...changes };
    ifAllowed(() => this.storage().setItem(storageKey, JSON.stringify(this.now)));
    for (const listener of this.listeners) listener();
  }

  nudge(name: keyof typeof ranges, steps: number): void {
    const { least, most, step } = ranges[name];
    this.change({ [name]: Math.min(most, Math.max(least, Math.round((this.now[name] + steps * step) * 10) / 10)) });
  }

  switchMute(traveler: string): void {
    const others = this.now.muted.filter((key) => key !== traveler);
    this.change({ muted: others.length < this.now.muted.length ? others : [...others, traveler].slice(-maxMuted) });
  }
}
