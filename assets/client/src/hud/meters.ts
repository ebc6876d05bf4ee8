import type { Stats } from "../core/stats";
import type { Transport } from "../net/connection";

/** One line of what F3 shows. */
export type Row = readonly [name: string, value: string];

/** Rates are over about this long. */
const windowMs = 1000;

/** Turns the client's running counts into what F3 shows. */
export class Meters {
  private readonly readings: { now: number; stats: Stats }[] = [];

  /** Takes a reading, and returns the rows. */
  read(now: number, stats: Stats, transport: Transport | undefined): Row[] {
    const { readings } = this;
    readings.push({ now, stats });
    while (readings[1] && now - readings[1].now >= windowMs) readings.shift();
    const first = readings[0] ?? { now, stats };
    const rate = (count: "bytesReceived" | "bytesSent" | "corrections") =>
      now > first.now ? ((stats[count] - first.stats[count]) * 1000) / (now - first.now) : 0;
    // These would be the last connection's.
    const ifOpen = (value: string) => (transport ? value : "–");
    return [
      ["Transport", transport ?? "None"],
      ["Round trip", ifOpen(`${stats.roundTripMs.toFixed(0)} ms`)],
      ["Loss", ifOpen(`${(stats.loss * 100).toFixed(1)}%`)],
      ["Received", `${rate("bytesReceived").toFixed(0)} B/s`],
      ["Sent", `${rate("bytesSent").toFixed(0)} B/s`],
      ["Corrections", `${rate("corrections").toFixed(0)}/s, ${stats.corrections} in all`],
      ["Room's tick", ifOpen(`${stats.tickMs.toFixed(2)} ms`)],
    ];
  }
}
