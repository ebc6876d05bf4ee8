/** How the connection is doing: netcode.Stats, as netcode/browser/internal/page/stats.go lays it out. */
export interface Stats {
  roundTripMs: number;
  /** The share of snapshots that have lately not come. */
  loss: number;
  /** How long there has been no snapshot. */
  silenceMs: number;
  bytesReceived: number;
  bytesSent: number;
  /** How many things the client simulates. */
  predicted: number;
  /** How far the last snapshot moved the traveler, in metres. */
  correction: number;
  corrections: number;
  /** The room's longest tick of late. */
  tickMs: number;
  /** The correction on coming through the last aperture, in metres, and how many were predicted on both sides. */
  arrival: number;
  arrivals: number;
  /** The part of the silence that the server has not put down to a crossing. */
  unexplainedMs: number;
}

/** Reads the figures that start at an index. */
export function readStats(numbers: Float64Array, start: number): Stats {
  const next = () => numbers[start++] ?? 0;
  return {
    roundTripMs: next(),
    loss: next(),
    silenceMs: next(),
    bytesReceived: next(),
    bytesSent: next(),
    predicted: next(),
    correction: next(),
    corrections: next(),
    tickMs: next(),
    arrival: next(),
    arrivals: next(),
    unexplainedMs: next(),
  };
}
