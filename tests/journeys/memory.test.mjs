import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/site.mjs";
import { harness, navigate, stats } from "./harness.mjs";

const site = harness();
const BOSS = readFileSync(join(ROOT, "tests/fixtures/format-1/bell-warden.json"), "utf8");
const TABS = ["frames", "rig", "cost", "checks", "source"];

test("long: loading and disposing 200 monsters returns GPU resources, and wasm memory stops growing", async (t) => {
  const show = (link) => `${link}&t=700&dpr=0.25`;
  const page = await site.open(show("monster=warden"));
  const rest = async () => {
    assert.equal(await navigate(page, show("monster=warden")), undefined);
    const { buffers, textures, gpu_bytes, wasm_bytes } = await stats(page);
    return { gpu: { buffers, textures, gpu_bytes }, wasm_bytes };
  };
  const round = async (from) => {
    for (let index = from; index < from + 50; index++) {
      // Each has a shape of its own, so that none can take over the meshes of the one before.
      site.extra.set("boss.json", BOSS.replace('"size": 0.15', `"size": ${0.15 + index / 10_000}`));
      const subject = { 10: "monster=ghoul", 20: "monster=slime", 30: "monster=carrion-moth" }[index % 50] ?? "src=boss.json";
      assert.equal(await navigate(page, show(`${subject}&tab=${TABS[index % TABS.length]}`)), undefined);
    }
    return rest();
  };
  const start = await rest();
  const rounds = [await round(0), await round(50), await round(100), await round(150)];
  t.diagnostic(JSON.stringify([start, ...rounds]));
  for (const { gpu } of rounds) assert.deepEqual(gpu, start.gpu);
  // The allocator may take one more block as its free space shifts. A leak would add to both rounds.
  const growth = [2, 3].map((round) => rounds[round].wasm_bytes - rounds[round - 1].wasm_bytes);
  assert.ok(Math.min(...growth) === 0 && Math.max(...growth) < 4 << 20, `${growth}`);
  await navigate(page, show("monster=ghoul"));
  assert.notEqual((await stats(page)).gpu_bytes, start.gpu.gpu_bytes);
});
