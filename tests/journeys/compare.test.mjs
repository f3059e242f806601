import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { alerts, harness, parameter, snapshot } from "./harness.mjs";

const site = harness();
const packed = (keys) => deflateSync(JSON.stringify({ format: 1, id: "mine", extends: "slime", ...keys })).toString("base64url");

test("long: two versions are compared from a link, a change leads to its frame, and the track is saved as a GIF", async () => {
  const before = packed({});
  const after = packed({ attacks: [{ id: "lash", startup_ms: 250 }] });
  const page = await site.open(`tab=changes&t=0#def=${after}&before=${before}`);
  await page.getByRole("button", { name: /^attacks\.lash\.startup_ms/ }).click();
  await page.waitForURL(/fixture=attack\.lash\.startup\.end/);
  assert.equal((await snapshot(page)).t_ms, 249);
  await page.getByRole("button", { name: "Ghost", exact: true }).click();
  assert.equal(await parameter(page, "compare"), "ghost");
  assert.ok(page.url().includes(`before=${before}`));
  assert.deepEqual(await alerts(page), []);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save GIF" }).click()]);
  assert.equal(download.suggestedFilename(), "mine.attack.lash.gif");
  const size = await page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    return [picture.width, picture.height];
  }, [...readFileSync(await download.path())]);
  assert.deepEqual(size, [320, 366]);
});
