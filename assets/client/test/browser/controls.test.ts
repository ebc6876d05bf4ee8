import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { openProfile, phone } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";
import { cartOf, distance } from "./steering";

/** Chromium cannot be given a gamepad, so the page is given one where it looks for them. */
const fakeGamepad = `{
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  globalThis.pad = { mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0], buttons, readings: 0 };
  navigator.getGamepads = () => (pad.readings++, [null, pad]);
}`;

const buttons = { A: 0, B: 1, X: 2, RT: 7, Start: 9, Up: 12, Down: 13 };

function gamepadOf(page: Page) {
  const hold = (name: keyof typeof buttons, down: boolean) =>
    page.evaluate(`new Promise((resolve) => {
      pad.buttons[${buttons[name]}] = { pressed: ${String(down)}, value: ${Number(down)} };
      const { readings } = pad, timer = setInterval(() => pad.readings > readings && resolve(clearInterval(timer)), 5);
    })`);
  return {
    hold,
    tilt: (...axes: number[]) => page.evaluate(`pad.axes = ${JSON.stringify(axes)}`),
    async press(...names: (keyof typeof buttons)[]) {
      for (const name of names) for (const down of [true, false]) await hold(name, down);
    },
  };
}

test("a journey needs neither keyboard nor mouse", async (t) => {
  const server = await Server.start(t, "SQLite");

  await t.test("by gamepad, from the lobby through the arch", async (t) => {
    const page = await (await openProfile(t)).newPage();
    await page.addInitScript(fakeGamepad);
    const [ada, pad] = [await Player.visit(page, server.address, { room: "alder-court:1" }), gamepadOf(page)];
    await pad.press("Down", "Up", "A");
    await ada.reads("goal", "Walk with Left stick, and look round with Right stick.");
    await ada.reads("hints", "AJump");
    await pad.tilt(0, -0.575, 0, 0);
    await ada.until("to walk at half speed", ({ self }) => Math.abs(self.speed - 2) < 0.05);
    await pad.tilt(0, 0, 1, 0);
    await ada.until("to turn right", ({ self }) => self.yaw < -0.3);
    await pad.tilt(0.1, 0, 0, 0);
    await server.carry(await ada.until("to stand", ({ self }) => self.speed === 0), [1.5, 0, 4]);
    await ada.reads("prompt", "XDrive the cedar cart");
    await pad.press("X");
    await ada.reads("hints", "RTLTDrive");
    await pad.hold("RT", true);
    const { sounds } = await ada.until("to cross", ({ room }) => room.endsWith(":2"));
    await pad.hold("RT", false);
    await page.waitForURL(/alder-court:2/); // The menu closes as the server confirms a crossing.
    assert.ok(sounds.wheels && sounds.wind);

    await pad.press("Start", "Down", "Down", "Down", "A");
    await ada.reads("menu-rows", "You carry nothing.");
    await pad.press("B");
    await ada.reads("seat", "Driving");
    assert.deepEqual(ada.errors, []);
  });

  await t.test("by touch, on a narrow phone", async (t) => {
    const page = await (await openProfile(t, phone.size, "seldom", phone.device)).newPage();
    const bo = await Player.visit(page, server.address, { room: "alder-court:2" });
    const tools = await page.context().newCDPSession(page);
    const fingers = (type: "touchStart" | "touchMove" | "touchEnd", ...points: [number, number][]) =>
      tools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    const centreOf = async (selector: string): Promise<[number, number]> => {
      const box = await page.locator(selector).boundingBox();
      assert.ok(box, `${selector} is not shown`);
      return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const tap = async (selector: string) => page.touchscreen.tap(...(await centreOf(selector)));
    await tap("#start .offer");
    await bo.reads("goal", "Walk with the stick");

    const [[x, y], start] = [await centreOf("#stick"), await bo.sight()];
    await fingers("touchStart", [x, y - 60], [250, 300]);
    await fingers("touchMove", [x, y - 60], [300, 300]);
    await bo.until(
      "to walk and turn at once",
      ({ self }) => self.speed > 3 && Math.abs(self.yaw - start.self.yaw + 0.3) < 0.05,
    );
    await fingers("touchEnd");
    await server.carry(await bo.until("to stand", ({ self }) => self.speed === 0), [4.6, 0, 8.8]);
    await bo.reads("prompt", "UseRead the notice");
    await tap("#prompt");
    await bo.reads("goal", "Board the cart with Use.");

    await server.carry(await bo.sight(), [1.5, 0, 4]);
    await bo.reads("prompt", "Drive");
    await tap("#prompt");
    await bo.reads("goal", "through the arch");
    await tap("#chat-open");
    await page.keyboard.type("Off we go\n");
    await bo.reads("chat-log", "Off we go");
    const parts = [
      "#room",
      "#goal",
      "#stick",
      "#prompt",
      "#chat-log p",
      "#touch-jump",
      "#touch-brake",
      "#touch-view",
      "#chat-open",
      "#menu-open",
    ];
    const boxes = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
    boxes.forEach((a, i) => {
      assert.ok(a && a.x >= 0 && a.x + a.width <= phone.size.width, `${parts[i] ?? ""} does not fit`);
      const under = boxes.findIndex(
        (b) =>
          b && b !== a && b.x < a.x + a.width && a.x < b.x + b.width && b.y < a.y + a.height && a.y < b.y + b.height,
      );
      assert.equal(parts[under], undefined, `it overlaps ${parts[i] ?? ""}`);
    });
    await fingers("touchStart", [x, y - 64]);
    await bo.until("to drive", (sight) => distance(cartOf(sight), [0, 4]) > 3);
    await fingers("touchMove", [x, y - 64], await centreOf("#touch-brake"));
    await bo.until("to brake", (sight) => cartOf(sight).locked);
    await fingers("touchEnd");
    await sleep(100);
    await tap("#touch-jump");
    await bo.until("to jump off", ({ self }) => self.seat === null);
    assert.deepEqual(bo.errors, []);
  });
});
