/** Something that is being tried. */
export interface Attempt<Result> {
  opened: Promise<Result>;
  /** Gives it up, whether or not it has opened. */
  abandon(): void;
}

/** How long each attempt runs alone, and how long all of them may take. */
export interface Pace {
  headStartMs: number;
  timeoutMs: number;
}

/** Starts each attempt once the one before has failed or had its head start. It keeps the first that opens. */
export async function race<Result>(starters: (() => Attempt<Result>)[], pace: Pace): Promise<Result | undefined> {
  const running = new Set<Attempt<Result>>();
  const started: Attempt<Result>[] = [];
  const timers: ReturnType<typeof setTimeout>[] = [];
  const winner = await new Promise<{ attempt: Attempt<Result>; result: Result } | undefined>((finish) => {
    const startNext = () => {
      const attempt = starters.shift()?.();
      if (!attempt) return;
      started.push(attempt);
      running.add(attempt);
      timers.push(setTimeout(startNext, pace.headStartMs));
      attempt.opened.then(
        (result) => finish({ attempt, result }),
        () => {
          running.delete(attempt);
          startNext();
          if (running.size === 0) finish(undefined);
        },
      );
    };
    timers.push(setTimeout(() => finish(undefined), pace.timeoutMs));
    startNext();
  });
  starters.length = 0;
  for (const timer of timers) clearTimeout(timer);
  for (const attempt of started) if (attempt !== winner?.attempt) attempt.abandon();
  return winner?.result;
}
