/** A module's types are not checked by its build. What it gets wrong must throw in its own hook, not later in the page's. */
export function requireFinite(member: string, ...numbers: unknown[]): void {
  if (!numbers.every(Number.isFinite)) {
    throw new Error(`${member} takes finite numbers, not ${numbers.map(String).join(", ")}.`);
  }
}
