import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, picture, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, SMALL, STRIKE, alerts, canvas, command, difference, harness, navigate, parameter, snapshot, stats } from "./harness.mjs";

const site = harness();
const BOSS = join(ROOT, "tests/fixtures/format-1/bell-warden.json");
const BROKEN = join(ROOT, "tests/fixtures/broken/zero-startup.json");
const variant = (keys) => JSON.stringify({ format: 1, id: "mine", extends: "ghoul", ...keys });

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent("#view", "drop", { dataTransfer });
  return settled(page);
}

async function pick(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Open file" }).click()]);
  await chooser.setFiles(path);
  return settled(page);
}

test("long: a dropped definition opens, travels in the link, and keeps its frame when dropped again", async () => {
  const page = await site.open(STRIKE);
  assert.equal(await drop(page, "mine.json", variant({ name: "<img src=x> & co" })), "ready");
  assert.match(await page.locator("h1").textContent(), /^<img src=x> & co/);
  await page.getByRole("button", { name: "Freeze attack.rake.active.start" }).click();
  await page.waitForURL(/active\.start/);
  await drop(page, "mine.json", variant({ attacks: [{ id: "rake", startup_ms: 333 }] }));
  const shown = await snapshot(page);
  assert.deepEqual([shown.monster, shown.t_ms], ["mine", 333]);
  assert.deepEqual(await snapshot(await site.open(page.url())), shown);
});

test("the command's link for a file opens that file, and its phases can be shown", async () => {
  const { url } = command("fixtures", BOSS, "--base-url", site.url).find(({ id }) => id === "attack.toll.active.mid");
  const page = await site.open(url);
  assert.deepEqual([(await snapshot(page)).monster, (await snapshot(page)).sample.active], ["bell-warden", true]);
  const before = (await stats(page)).monster.triangles;
  await page.getByRole("combobox", { name: "Boss phase" }).selectOption("1");
  await settled(page);
  assert.deepEqual([await parameter(page, "boss_phase"), (await stats(page)).monster.triangles === before], ["1", false]);
  assert.match(await navigate(page, new URL(url).hash.slice(0, -9)), /cut short/);
});

test("src= fetches a definition and the file that it extends", async () => {
  site.extra.set("pack/base.json", variant({ id: "base", attacks: [{ id: "rake", startup_ms: 444 }] }));
  site.extra.set("pack/child.json", variant({ extends: "base.json" }));
  const page = await site.open("src=pack/child.json&fixture=attack.rake.active.start&ui=0", SMALL);
  assert.equal((await snapshot(page)).t_ms, 444);
});

test("long: every failure gives its cause, and the last good monster stays", async () => {
  site.extra.set("cut.glb", "glTF\x02\0\0\0\x7f\x7f\0\0");
  const page = await site.open(STRIKE);
  const [shown, pixels, url] = [await snapshot(page), await canvas(page), page.url()];
  const failures = [
    [() => pick(page, BROKEN), /^zero-startup\.json: line 6, column 23, at attacks\[0\]\.startup_ms: each phase lasts/],
    [() => drop(page, "cut.json", '{ "format": 1,\n  "stats": { "tier": } }'), /^cut\.json: line 2, column 22, at stats\.tier: not valid JSON/],
    [() => navigate(page, "monster=goul"), /unknown monster "goul"; nearest: ghoul/],
    [() => navigate(page, "monster=slime&fixture=attack.slam.activ.mid"), /unknown fixture .* nearest: attack\.slam\.active\.mid/],
    [() => navigate(page, "monster=slime&boss_phase=1"), /unknown boss_phase "1"; nearest: 0/],
    [() => navigate(page, "src=absent.json"), /absent\.json: the server answered 404/],
    [() => navigate(page, "src=cut.glb"), /cut\.glb: .* cut short/],
    [() => navigate(page, "file=Fox.glb"), /Choose or drop it again/],
    [() => navigate(page, "monster=<b>x</b>"), /"<b>x<\/b>"/],
  ];
  for (const [fail, message] of failures) {
    await fail();
    assert.equal(await settled(page), "error");
    assert.match((await alerts(page))[0], message);
    assert.deepEqual([await snapshot(page), page.url()], [shown, url]);
  }
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.locator("html[data-state=ready]").waitFor();
  assert.equal(difference(pixels, await canvas(page)).mean, 0);
});

test("a bad link on first load offers the nearest names, and an unknown key gets a notice", async () => {
  const page = await site.open("monster=slme&t=5&colour=red", { ...DESKTOP, state: "error" });
  assert.equal(await snapshot(page), null);
  await page.getByRole("button", { name: "slime", exact: true }).click();
  assert.deepEqual([await settled(page), (await snapshot(page)).t_ms, await alerts(page)], ["ready", 5, []]);
  assert.match(await page.getByRole("status").textContent(), /unknown parameter "colour"/);
});

const MODELS = process.env.MENAGERIE_MODELS;

test("long: a plain skinned GLB opens with its clips and texture", { skip: !MODELS && "MENAGERIE_MODELS is not set" }, async () => {
  const fox = join(MODELS, "khronos-samples/Fox/glTF-Binary/Fox.glb");
  const page = await site.open(STRIKE);
  assert.equal(await pick(page, fox), "ready");
  assert.deepEqual(await page.locator("optgroup[label=Clips] option").allTextContents(), ["Survey", "Walk", "Run"]);
  assert.deepEqual((await stats(page)).monster, { triangles: 576, draw_calls: 2, textures: 1 });
  site.extra.set("Fox.glb", readFileSync(fox));
  const at = (ms, more = "") => picture(page, `src=Fox.glb&clip=Run&t=${ms}&camera=close&hero=0&ui=0${more}`);
  assert.ok(difference(await at(0), await at(400)).plain > 0.01);
  assert.ok(difference(await at(400), await at(400, "&backend=webgl2")).mean < 1);
  assert.match(await navigate(page, "src=Fox.glb&clip=run"), /nearest: Run/);
});
