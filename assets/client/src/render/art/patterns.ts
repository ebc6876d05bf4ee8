// Painters of patterns that repeat without a seam, on a canvas that runs from 0 to 1.
import type { Random } from "./random";

export type Painter = (pen: CanvasRenderingContext2D, random: Random) => void;
type Palette = readonly [string, ...string[]];

/** One colour all over. */
export function wash(color: string): Painter {
  return (pen) => {
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
  };
}

/** Translucent ovals: mottling when large, grit when small, grain when long. */
export function flecks(count: number, width: number, height: number, palette: Palette, tilt = 0): Painter {
  return (pen, random) => {
    const reach = Math.max(width, height);
    const copies = (at: number) => [at - 1, at, at + 1].filter((copy) => copy > -reach && copy < 1 + reach);
    for (let i = 0; i < count; i++) {
      const [xs, ys] = [copies(random.between(0, 1)), copies(random.between(0, 1))];
      const [scale, angle] = [random.between(0.35, 1), random.around(tilt)];
      pen.fillStyle = random.pick(palette);
      for (const x of xs) {
        for (const y of ys) {
          pen.beginPath();
          pen.ellipse(x, y, width * scale, height * scale, angle, 0, 2 * Math.PI);
          pen.fill();
        }
      }
    }
  };
}

interface Courses {
  rows: number;
  /** Blocks in a row. */
  columns: number;
  /** How much blocks differ in length, from 0 to 0.5. */
  uneven: number;
  joint: number;
  rounding: number;
  palette: Palette;
}

/** Staggered rows of blocks, each lit along its top: masonry, paving, tiles and planks. */
export function courses({ rows, columns, uneven, joint, rounding, palette }: Courses): Painter {
  return (pen, random) => {
    const block = (x: number, y: number, length: number, color: string) => {
      const shade = pen.createLinearGradient(0, y, 0, y + 1 / rows);
      shade.addColorStop(0, "#fff6e040");
      shade.addColorStop(0.18, "#fff6e000");
      shade.addColorStop(0.75, "#3a281400");
      shade.addColorStop(1, "#3a281438");
      pen.beginPath();
      for (const left of [x, x - 1]) pen.roundRect(left, y + joint / 2, length - joint, 1 / rows - joint, rounding);
      for (const fill of [color, shade]) {
        pen.fillStyle = fill;
        pen.fill();
      }
    };
    for (let row = 0; row < rows; row++) {
      const first = (0.25 + (row % 2) / 2 + random.around(uneven / 2)) / columns;
      let start = first;
      for (let column = 1; column <= columns; column++) {
        const end = first + (column + (column < columns ? random.around(uneven) : 0)) / columns;
        block(start, row / rows, end - start, random.pick(palette));
        start = end;
      }
    }
  };
}
