import type { Page } from "playwright-core";

/** Where a colour is in a picture, in shares of its area and width. */
export interface Patch {
  share: number;
  left: number;
  right: number;
}

/** Finds the pixels whose red, green and blue are each strong (1) or weak (0), as given. */
export async function patchOf(page: Page, color: readonly [0 | 1, 0 | 1, 0 | 1]): Promise<Patch> {
  const png = (await page.screenshot()).toString("base64");
  return page.evaluate(
    async ([png, color]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const { width, height } = image;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      if (!pen) throw new Error("no canvas");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, width, height);
      const patch = { share: 0, left: 1, right: 0 };
      for (let pixel = 0; pixel < width * height; pixel++) {
        const channels = [...data.subarray(4 * pixel, 4 * pixel + 3)];
        if (!channels.every((value, i) => (color[i] ? value > 120 : value < 50))) continue;
        patch.share += 1 / (width * height);
        patch.left = Math.min(patch.left, (pixel % width) / width);
        patch.right = Math.max(patch.right, (pixel % width) / width);
      }
      return patch;
    },
    [png, color] as const,
  );
}
