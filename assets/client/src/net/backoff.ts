export const shortDelayMs = 300;
/** A dead node's rooms reopen within about 4 s, so this many waits are short. */
export const shortDelays = 20;
export const longestDelayMs = 3000;

/**
 * The wait before an attempt, after so many others in a row: none before the first. It is spread
 * out, so that a restarted server's players do not return as one.
 */
export function retryDelay(attempts: number, chance = Math.random()): number {
  if (attempts === 0) return 0;
  return Math.min(longestDelayMs, shortDelayMs * 2 ** Math.max(0, attempts - shortDelays)) * (1 - chance / 2);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The text of whatever was thrown. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
