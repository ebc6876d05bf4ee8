// A browser profile keeps numbered visitors. A tab holds a lock on one number for its life,
// so two tabs are two visitors, and remembers the number, so a reload keeps its own.
import type { Invitation } from "./invitation";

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

/** How many codes that recovery codes have replaced are kept. */
export const maxFormerCodes = 32;

/** A guest credential that is not in use, and the traveler whom it is known by. */
export interface FormerCode {
  code: string;
  name: string;
}

/** The journey that a tab is on, and the invitation in its address. */
export interface Bookmark extends Required<Invitation> {
  journey: string;
}

/** This tab's visitor. */
export class Identity {
  /** A game's own sign-in, if it has one. */
  signIn: (() => Promise<string>) | undefined;
  /** Its last answer, which is never stored. */
  lent = "";
  /** What has been written, in case storage does not keep it. */
  private readonly written = new Map<string, string>();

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

  /** A guest's, which is also their recovery code. Empty before their first journey. */
  get credential(): string {
    return this.read("shared", "");
  }

  set credential(credential: string) {
    this.write("shared", "", credential);
  }

  /** An account's, or empty. Signing in leaves the guest's credential as it is. */
  get token(): string {
    return this.read("shared", ".token");
  }

  set token(token: string) {
    this.write("shared", ".token", token);
  }

  /** Whom the tab plays as. */
  get bearer(): string {
    return this.lent || this.token || this.credential;
  }

  /** The bearer, once the game's sign-in has had the chance to renew it. */
  async freshBearer(): Promise<string> {
    this.lent = (await this.signIn?.()) ?? "";
    return this.bearer;
  }

  get bookmark(): Bookmark | undefined {
    return ifAllowed(() => JSON.parse(this.read("tab", ".bookmark")) as Bookmark);
  }

  set bookmark(bookmark: Bookmark | undefined) {
    this.write("tab", ".bookmark", bookmark ? JSON.stringify(bookmark) : "");
  }

  /** The newest first. */
  get formerCodes(): FormerCode[] {
    return ifAllowed(() => JSON.parse(this.read("shared", ".former")) as FormerCode[]) ?? [];
  }

  /** Takes a recovery code. The present one is kept under `name`, if it has a traveler, so that nobody is lost. */
  recover(code: string, name: string | undefined): void {
    const present = name === undefined ? [] : [{ code: this.credential, name }];
    const former = [...present, ...this.formerCodes].filter((other) => bare(other.code) !== bare(code));
    this.write("shared", ".former", JSON.stringify(former.slice(0, maxFormerCodes)));
    this.credential = code;
  }

  private read(store: "shared" | "tab", part: string): string {
    return this.written.get(part) ?? ifAllowed(() => this.profile[store]().getItem(this.key + part)) ?? "";
  }

  private write(store: "shared" | "tab", part: string, value: string): void {
    this.written.set(part, value);
    ifAllowed(() => this.profile[store]().setItem(this.key + part, value));
  }
}

/** A recovery code without what does not matter: case, spaces and hyphens. */
export function bare(code: string): string {
  return code.replace(/[\s\p{Dash}]/gu, "").toUpperCase();
}

/** With storage turned off or full one can still play, as a new traveler on each visit. */
export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
