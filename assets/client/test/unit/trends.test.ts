import assert from "node:assert/strict";
import { test } from "node:test";
import type { Overview } from "../../src/console/api";
import { Trends } from "../../src/console/trends";

/** Each node's ticks within 1 ms, within 2 ms, and in all. */
function overview(nodes: Record<number, number[]>): Overview {
  const detail = (ticks: number[]) => ({
    histograms: { wayfare_tick_seconds: ticks },
    crossings: { crossed: ticks[2] },
  });
  const views = Object.entries(nodes).map(([number, ticks]) => ({ number: Number(number), detail: detail(ticks) }));
  return { region: "west", bounds: [0.001, 0.002], nodes: views } as unknown as Overview;
}

test("the console's trends are of the last few seconds, whatever nodes come and go", () => {
  const trends = new Trends();
  const figures = () =>
    [trends.quantile("tick", 0.5), trends.quantile("tick", 0.99), trends.rate((node) => node.crossings.crossed)].map(
      (figure) => figure && Number(figure.toFixed(6)),
    );
  trends.add(overview({ 1: [1000, 1000, 1000], 2: [0, 0, 9000] }), 0);
  assert.deepEqual(figures(), [null, null, null]);
  trends.add(overview({ 1: [1000, 1080, 1100], 3: [0, 0, 7000] }), 2);
  assert.deepEqual(figures(), [1.625, 2, 50]);
  trends.add(overview({ 1: [1070, 1150, 1170], 3: [0, 0, 7000] }), 9);
  assert.deepEqual(figures(), [0.5, 0.99, 10]);
  assert.equal(trends.quantile("commit", 0.5), null);
});
