import { CanvasTexture, SRGBColorSpace } from "three";

/** Paints a square texture. The painter's coordinates run from 0 to 1. */
export function paintTexture(pixels: number, paint: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = pixels;
  // Thousands of small strokes are quicker on the CPU, which this hint selects.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.scale(pixels, pixels);
  paint(pen);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** Fills the canvas with rings of colour around a point, given as [distance, colour]. */
export function paintRings(pen: CanvasRenderingContext2D, x: number, y: number, rings: [number, string][]): void {
  const gradient = pen.createRadialGradient(x, y, 0, 0.5, 0.5, 0.5);
  for (const [distance, color] of rings) gradient.addColorStop(distance, color);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 1, 1);
}
