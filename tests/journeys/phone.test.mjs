import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, STRIKE, frames, harness, parameter, snapshot, stats } from "./harness.mjs";

const site = harness();

async function assertOnScreen(locator, leastHeight) {
  const { x, y, width, height } = await locator.boundingBox();
  assert.ok(x >= 0 && y >= 0 && x + width <= 390.5 && y + height <= 844.5 && height >= leastHeight, `${locator}`);
}

test("long: on a phone the ratio is capped and shown, and each sheet leaves the stage and timeline in view", async () => {
  const page = await site.open(STRIKE, PHONE);
  assert.equal((await stats(page)).pixel_ratio, 2);
  assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width), 780);
  await assertOnScreen(page.getByText("pixel ratio 2 (capped from 3)"), 10);
  for (const button of await page.locator("button:visible, select:visible").all()) await assertOnScreen(button, 36);
  const sheets = { Monsters: ".gallery", View: ".controls", Frames: ".move", Rig: ".tree li", Cost: ".budget", Checks: ".verdict", Balance: ".balance", Source: "#source", Ring: ".ring" };
  for (const [name, content] of Object.entries(sheets)) {
    await page.getByRole("navigation", { name: "Sheets" }).getByRole("button", { name, exact: true }).tap();
    await frames(page);
    assert.ok(await page.locator(content).first().isVisible(), name);
    await assertOnScreen(page.locator("canvas"), 240);
    await assertOnScreen(page.getByRole("slider"), 44);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});

test("touch scrubs, orbits and pinches", async () => {
  const page = await site.open(`${STRIKE}&dpr=0.5`, PHONE);
  const session = await page.context().newCDPSession(page);
  const gesture = async (from, to) => {
    for (const [type, points] of [["touchStart", from], ["touchMove", to], ["touchEnd", []]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
      await frames(page);
    }
    return (await parameter(page, "camera"))?.split(",").map(Number);
  };
  const { y } = await page.getByRole("slider").boundingBox();
  await gesture([[200, y + 30]], [[340, y + 30]]);
  assert.equal((await snapshot(page)).sample.phase, "recovery");
  const [yaw] = await gesture([[200, 300]], [[120, 300]]);
  assert.ok(yaw > -20);
  const [, , distance] = await gesture([[160, 300], [220, 300]], [[130, 300], [250, 300]]);
  assert.ok(Math.abs(distance - 3.5) < 0.1);
});
