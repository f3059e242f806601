// The first visit, and later ones with no network.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, serve, settled } from "../../scripts/lib/site.mjs";
import { SMALL, STRIKE, alerts, canvas, difference, harness, stats } from "./harness.mjs";

const site = harness();

test("the bar fills as the program arrives", async () => {
  const init = () => {
    window.filled = [];
    new MutationObserver((all) => all.forEach((change) => change.target.matches("#boot progress") && window.filled.push(change.target.value))).observe(document, { subtree: true, attributeFilter: ["value"] });
  };
  const page = await site.open(`${STRIKE}&ui=0`, { ...SMALL, init });
  const filled = await page.evaluate(() => window.filled);
  assert.ok(filled.some((share) => share > 0 && share < 1) && Math.max(...filled) > 0.95, `${filled}`);
  assert.ok((await stats(page)).first_frame_ms > 0);
});

test("a page that is opened from a folder, or lacks a file, says so", async () => {
  site.expectFault();
  const page = await site.open(`${STRIKE}&ui=0`, SMALL);
  for (const [lost, url, said] of [
    ["**/none", `${pathToFileURL(ROOT)}dist/index.html`, /from a folder/],
    ["**/*.wasm", site.url, /could not start: .*all of its files/],
    ["**/menagerie-site*.js", site.url, /did not arrive/],
  ]) {
    await page.route(lost, (route) => route.abort());
    await page.goto(url);
    assert.equal(await settled(page), "error");
    assert.match((await alerts(page)).join(), said);
  }
});

for (const [serviceWorkers, works] of [["allow", true], ["block", false]]) {
  test(`after one visit, with the server gone, any link ${works ? "opens" : "fails without the worker"}`, async () => {
    const host = await serve();
    const page = await site.open(`${host.url}?${STRIKE}&ui=0`, { ...SMALL, serviceWorkers });
    if (works) await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.close();
    if (!works) return assert.rejects(page.goto(`${host.url}?monster=slime`));
    for (const link of ["?play=gambit&seed=1&dpr=0.25", "index.html?monster=croupier&t=0"]) {
      await page.goto(host.url + link);
      assert.equal(await settled(page), "ready");
    }
    assert.ok(await page.evaluate(async () => (await fetch("portraits/dragon.webp")).ok));
  });
}

test("a second visit takes its meshes from the browser's cache, and builds again any that are damaged", async () => {
  const page = await site.open(`${STRIKE}&ui=0`, SMALL);
  const first = await canvas(page);
  const marks = () =>
    page.evaluate(async () => (await (await caches.open("menagerie-meshes")).matchAll()).map((kept) => kept.headers.get("mark")));
  while ((await marks()).length < 2) await page.waitForTimeout(50);
  // Meshes that are built again lose their mark.
  await page.evaluate(async () => {
    const cache = await caches.open("menagerie-meshes");
    for (const [index, key] of (await cache.keys()).entries()) {
      const whole = await (await cache.match(key)).blob();
      await cache.put(key, new Response(index ? whole : whole.slice(0, 999), { headers: { mark: index ? "whole" : "cut" } }));
    }
  });
  await page.reload();
  assert.equal(await settled(page), "ready");
  assert.equal(difference(await canvas(page), first).mean, 0);
  while ((await marks()).includes("cut")) await page.waitForTimeout(50);
  assert.deepEqual(await marks(), ["whole", null]);
});
