// A browser profile keeps numbered travelers. A tab holds a lock on one number for its life,
// so two tabs are two travelers, and remembers the number, so a reload keeps its traveler.

type Store = Pick<Storage, "getItem" | "setItem">;

/** The parts of the browser that an identity lives in. */
export interface Profile {
  /** Shared by all tabs, and kept when the browser closes. */
  shared: () => Store;
  /** This tab's own, kept over a reload. */
  tab: () => Store;
  /** Takes a lock for the life of the page, if it is free within `waitMs`. */
  lock: (name: string, waitMs: number) => Promise<boolean>;
}

export const maxTabs = 256;
/** The page before a reload may hold its lock a moment longer. A duplicated tab waits this long in vain. */
const reloadWaitMs = 2000;
const choiceKey = "wayfare.tab";

/** This tab's traveler. */
export class Identity {
  private constructor(
    private readonly profile: Profile,
    private readonly key: string,
  ) {}

  static async claim(profile: Profile): Promise<Identity> {
    const before = ifAllowed(() => profile.tab().getItem(choiceKey));
    if (before && (await profile.lock(before, reloadWaitMs))) return new Identity(profile, before);
    for (let number = 1; number <= maxTabs; number++) {
      const key = `wayfare.traveler.${number}`;
      if (!(await profile.lock(key, 0))) continue;
      ifAllowed(() => profile.tab().setItem(choiceKey, key));
      return new Identity(profile, key);
    }
    throw new Error(`This browser already has ${maxTabs} tabs in the game. Close one.`);
  }

  /** Empty for a new traveler. */
  get credential(): string {
    return ifAllowed(() => this.profile.shared().getItem(this.key)) ?? "";
  }

  keep(credential: string): void {
    ifAllowed(() => this.profile.shared().setItem(this.key, credential));
  }
}

/** With storage turned off or full one can still play, as a new traveler on each visit. */
export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
