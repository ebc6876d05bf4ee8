import type { Profile } from "../../src/net/identity";

export function storage(items = new Map<string, string>()) {
  return () => ({
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
  });
}

/** A browser profile, whose tabs share storage and locks. */
export class Browser {
  readonly locks = new Set<string>();
  private readonly shared = storage();

  tab(tab = storage()): Profile {
    const lock = (name: string) => Promise.resolve(!this.locks.has(name) && Boolean(this.locks.add(name)));
    return { shared: this.shared, tab, lock };
  }
}
