// What is asked of a screen as a whole: that axe-core passes it, and that its panels fit.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { frame, paint } from "./player.mjs";

/** The serious and critical faults that axe-core finds. */
export async function faults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => {
    // Text that is fading has no one colour.
    for (const animation of document.getAnimations()) if (animation.playState === "running" && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    return window.axe.run({ resultTypes: ["violations"] });
  });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}: ${node.failureSummary}`));
}

/** Gives a function that holds a game's screen to axe-core, and keeps a picture if MENAGERIE_SHOTS names a folder. */
export const looker = (prefix) => async (page, name) => {
  await frame(page, 200);
  if (process.env.MENAGERIE_SHOTS) {
    mkdirSync(process.env.MENAGERIE_SHOTS, { recursive: true });
    await paint(page);
    await page.screenshot({ path: join(process.env.MENAGERIE_SHOTS, `${prefix}-${name}.png`) });
  }
  assert.deepEqual(await faults(page), [], name);
};

/** Those of some elements that leave the window, or overlap another of them. */
export const clashes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => {
    const boxes = all.map((box) => ({ name: box.className, ...box.getBoundingClientRect().toJSON() })).filter((box) => box.height > 0);
    const overlaps = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight || boxes.some((b) => overlaps(a, b)));
  });
