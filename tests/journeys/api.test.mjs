import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL, STRIKE, command, harness, navigate, snapshot, stats } from "./harness.mjs";

const site = harness();

test("long: the page and the native command give the same monsters, fixtures and samples", async () => {
  const page = await site.open(`${STRIKE}&ui=0`, SMALL);
  const ids = await page.evaluate(() => window.menagerie.monsters());
  assert.deepEqual(ids, command("list").map(({ id }) => id));
  for (const id of ids) {
    await navigate(page, `monster=${id}&t=0&ui=0`);
    const fixtures = command("fixtures", id);
    assert.deepEqual(await page.evaluate((id) => window.menagerie.fixtures(id), id), fixtures.map(({ id }) => id));
    const edges = fixtures.flatMap(({ t_ms }) => [-1, 0, 1].map((ms) => t_ms + ms));
    const times = [...edges, ...edges.map((ms) => ms + 86_400_000), Number.MAX_SAFE_INTEGER];
    for (const { id: moveset } of command("show", id).movesets) {
      const inWasm = await page.evaluate((asked) => asked.times.map((ms) => window.menagerie.sample(asked.id, asked.moveset, ms)), { id, moveset, times });
      assert.deepEqual(inWasm, command("sample", id, moveset, ...times.map(String)));
      assert.notDeepEqual(inWasm, command("sample", id, moveset, ...times.map((ms) => String(ms - 1))));
    }
  }
});

test("snapshot() and stats() describe the frame that a link asks for", async () => {
  const page = await site.open("monster=ghoul&moveset=hunt&t=1900&lod=mid&dpr=0.5&ui=0", SMALL);
  const { monster, t_ms, lod, sample, joints, sockets } = await snapshot(page);
  assert.deepEqual([monster, t_ms, lod], ["ghoul", 1900, "mid"]);
  assert.deepEqual(sample, await page.evaluate(() => window.menagerie.sample("ghoul", "hunt", 1900)));
  assert.deepEqual(joints.root, [0, 0, 0]);
  assert.ok(sockets["attack-claw-r"][2] > 1);
  const cost = await stats(page);
  assert.equal(cost.pixel_ratio, 0.5);
  assert.equal(await page.locator("#view canvas").evaluate((canvas) => canvas.width), 160);
  for (const key of ["frames", "draw_calls", "triangles", "cpu_ms", "frame_ms", "textures", "gpu_bytes"]) assert.ok(cost[key] > 0, key);
  await navigate(page, "monster=ghoul&moveset=hunt&t=1900&lod=far&ui=0");
  assert.deepEqual((await snapshot(page)).sockets, sockets);
});

test("wrong arguments throw with the cause, and the page goes on", async () => {
  const page = await site.open(`${STRIKE}&ui=0`, SMALL);
  await assert.rejects(page.evaluate(() => window.menagerie.sample("goul", "hunt", 0)), /nearest: ghoul/);
  await assert.rejects(page.evaluate(() => window.menagerie.sample("ghoul", "hunt", NaN)), /finite number/);
  await assert.rejects(page.evaluate(() => window.menagerie.fixtures()), /must be a string/);
  assert.equal((await page.evaluate(() => window.menagerie.sample("slime", "engulf", 0))).state, "pursue");
});

test("of two navigations at once, the later one is shown", async () => {
  const page = await site.open(`${STRIKE}&ui=0`, SMALL);
  await page.evaluate(() => Promise.all(["slime", "carrion-moth"].map((id) => window.menagerie.navigate(`monster=${id}&t=0&ui=0`))));
  assert.equal((await snapshot(page)).monster, "carrion-moth");
  assert.match(page.url(), /monster=carrion-moth/);
});
