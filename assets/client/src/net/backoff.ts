const firstDelayMs = 250;
export const longestDelayMs = 3000;

/** The wait after some failures in a row. It is spread out, so that a restarted server's players do not return as one. */
export function retryDelay(failures: number, chance = Math.random()): number {
  return Math.min(longestDelayMs, firstDelayMs * 2 ** failures) * (1 - chance / 2);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The text of whatever was thrown. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
