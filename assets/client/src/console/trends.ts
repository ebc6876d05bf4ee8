import type { Detail, Overview } from "./api";

/** How far back a rate or a quantile looks. */
const spanSeconds = 5;

/** What has happened lately in a region, from its nodes' running totals. */
export class Trends {
  private readonly readings: { seconds: number; nodes: Map<number, Detail> }[] = [];
  private bounds: number[] = [];

  add(overview: Overview, seconds: number): void {
    const nodes = new Map(overview.nodes.flatMap((n) => (n.detail ? [[n.number, n.detail] as const] : [])));
    this.bounds = overview.bounds;
    this.readings.push({ seconds, nodes });
    while ((this.readings[1]?.seconds ?? seconds) <= seconds - spanSeconds) this.readings.shift();
  }

  /** Adds up a figure of each node, as it is now. */
  sum(read: (node: Detail) => number): number {
    return [...(this.readings.at(-1)?.nodes.values() ?? [])].reduce((total, node) => total + read(node), 0);
  }

  /** How fast a total grows, in a second. */
  rate(read: (node: Detail) => number | undefined): number | null {
    const seconds = (this.readings.at(-1)?.seconds ?? 0) - (this.readings[0]?.seconds ?? 0);
    return seconds > 0 ? this.growth(read) / seconds : null;
  }

  /** In milliseconds, or null if nothing has been measured. Within a bucket it is a straight line, as in Prometheus. */
  quantile(histogram: string, share: number): number | null {
    const within = (bucket: number) => this.growth((node) => node.histograms[`wayfare_${histogram}_seconds`]?.[bucket]);
    const rank = share * within(this.bounds.length);
    if (rank === 0) return null;
    let [floor, below] = [0, 0];
    for (const [bucket, bound] of this.bounds.entries()) {
      const count = within(bucket);
      if (count >= rank) return 1000 * (floor + ((bound - floor) * (rank - below)) / (count - below));
      [floor, below] = [bound, count];
    }
    return 1000 * floor;
  }

  /** A node that has come or gone meanwhile is left out, or its whole past would seem to be news. */
  private growth(read: (node: Detail) => number | undefined): number {
    let growth = 0;
    for (const [number, now] of this.readings.at(-1)?.nodes ?? []) {
      const before = this.readings[0]?.nodes.get(number);
      if (before) growth += (read(now) ?? 0) - (read(before) ?? 0);
    }
    return growth;
  }
}
