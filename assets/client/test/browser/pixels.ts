import type { Page } from "playwright-core";

/** Red, green and blue, each strong (1) or weak (0). */
type Color = readonly [0 | 1, 0 | 1, 0 | 1];

/** Where a colour is in a picture, in shares of its area and width. */
export interface Patch {
  share: number;
  left: number;
  right: number;
}

/** Finds the pixels of some colours, all in one picture. */
export async function patchesOf<Name extends string>(
  page: Page,
  colors: Record<Name, Color>,
): Promise<Record<Name, Patch>> {
  await page.locator("#curtain").waitFor({ state: "hidden" });
  const png = (await page.screenshot()).toString("base64");
  const found = await page.evaluate(
    async ([png, colors]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const { width, height } = image;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      if (!pen) throw new Error("no canvas");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, width, height);
      return colors.map(([name, color]) => {
        const patch = { share: 0, left: 1, right: 0 };
        for (let pixel = 0; pixel < width * height; pixel++) {
          if (
            !color.every((strong, i) => (strong ? (data[4 * pixel + i] ?? 0) > 120 : (data[4 * pixel + i] ?? 0) < 50))
          )
            continue;
          patch.share += 1 / (width * height);
          patch.left = Math.min(patch.left, (pixel % width) / width);
          patch.right = Math.max(patch.right, (pixel % width) / width);
        }
        return [name, patch] as const;
      });
    },
    [png, Object.entries<Color>(colors)] as const,
  );
  return Object.fromEntries(found) as Record<Name, Patch>;
}

export async function patchOf(page: Page, color: Color): Promise<Patch> {
  return (await patchesOf(page, { color })).color;
}
