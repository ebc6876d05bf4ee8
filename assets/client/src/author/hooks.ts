export type Report = (where: string, error: unknown) => void;

/** A game's hooks of one kind. One that throws or rejects is reported and dropped, and the others go on. */
export class Hooks<Arguments extends unknown[]> {
  private hooks: { run: (...args: Arguments) => unknown }[] = [];

  constructor(
    private readonly name: string,
    private readonly report: Report,
  ) {}

  /** Returns what removes it. */
  add(run: (...args: Arguments) => unknown): () => void {
    const hook = { run };
    this.hooks = [...this.hooks, hook];
    return () => this.remove(hook);
  }

  call(...args: Arguments): void {
    for (const hook of this.hooks) {
      const fail = (error: unknown) => {
        this.remove(hook);
        this.report(this.name, error);
      };
      try {
        const result = hook.run(...args);
        if (result instanceof Promise) result.catch(fail);
      } catch (error) {
        fail(error);
      }
    }
  }

  private remove(hook: object): void {
    this.hooks = this.hooks.filter((other) => other !== hook);
  }
}
