import uPlot from "uplot";
import { textElement } from "../hud/dom";
import type { Trends } from "./trends";

const shownSeconds = 120;
const colours = ["#f0b84a", "#8fd0a0", "#f08a6a"];
const height = 130;

type Lines = Record<string, (trends: Trends) => number | null>;

function spread(histogram: string): Lines {
  return { p99: (t) => t.quantile(histogram, 0.99), median: (t) => t.quantile(histogram, 0.5) };
}

function outcome(name: string): Lines {
  return { [name]: (t) => t.rate((node) => node.crossings[name]) };
}

const plots: Record<string, Lines> = {
  "Players and rooms": {
    players: (t) => t.sum((node) => node.rooms.reduce((players, room) => players + room.players, 0)),
    rooms: (t) => t.sum((node) => node.rooms.length),
  },
  "Tick, ms": spread("tick"),
  "Round trip, ms": spread("round_trip"),
  "Memory, MiB": { "all nodes": (t) => t.sum((node) => node.memoryBytes / 2 ** 20) },
  "Crossings a second": { ...outcome("crossed"), ...outcome("refused"), ...outcome("aborted") },
  "Crossing, ms": spread("crossing"),
  "Staging, ms": spread("staging"),
  "Commit, ms": spread("commit"),
};

/** Three digits are enough to read at a glance. */
export function figure(value: number | null | undefined): string {
  return value === null || value === undefined
    ? "–"
    : String(value < 100 ? Number(value.toPrecision(3)) : Math.round(value));
}

class Plot {
  private readonly times: number[] = [];
  private readonly values: (number | null)[][];
  private readonly chart: uPlot;

  constructor(
    parent: HTMLElement,
    title: string,
    private readonly lines: Lines,
  ) {
    const card = parent.appendChild(document.createElement("figure"));
    card.className = "card";
    card.append(textElement("figcaption", title));
    this.values = Object.keys(lines).map(() => []);
    const axis = { stroke: "#b9c4a8", grid: { stroke: "#ffffff12" }, ticks: { show: false }, font: "11px Georgia" };
    const clock = (seconds: number) => new Date(seconds * 1000).toTimeString().slice(0, 8);
    const options: uPlot.Options = {
      width: 100,
      height,
      scales: {
        x: { range: (_, __, last) => [last - shownSeconds, last] },
        y: { range: (_, __, most) => [0, most > 0 ? most * 1.15 : 1] },
      },
      axes: [
        { ...axis, size: 22, space: 80, values: (_, times) => times.map(clock) },
        { ...axis, size: 40, values: (_, values) => values.map(figure) },
      ],
      series: [
        {},
        ...Object.keys(lines).map((label, i): uPlot.Series => {
          const value = (_: uPlot, pointed: number, __: number, at: number | null) =>
            figure(at === null ? this.values[i]?.at(-1) : pointed);
          return { label, value, stroke: colours[i], width: 1.5, points: { show: false } };
        }),
      ],
    };
    this.chart = new uPlot(options, undefined, card);
    new ResizeObserver(([box]) => this.chart.setSize({ width: box?.contentRect.width ?? 0, height })).observe(card);
  }

  add(trends: Trends, seconds: number): void {
    this.times.push(seconds);
    Object.values(this.lines).forEach((read, i) => this.values[i]?.push(read(trends)));
    const gone = this.times.findIndex((time) => time >= seconds - shownSeconds);
    for (const list of [this.times, ...this.values]) list.splice(0, gone);
    this.chart.setData([this.times, ...this.values]);
  }
}

/** Makes the plots, and returns what adds a moment to them. */
export function makePlots(parent: HTMLElement): (trends: Trends, seconds: number) => void {
  const made = Object.entries(plots).map(([title, lines]) => new Plot(parent, title, lines));
  return (trends, seconds) => made.forEach((plot) => plot.add(trends, seconds));
}
