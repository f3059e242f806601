// A link gives what was on screen or says what it cannot, and the viewer says only what is so.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, alerts, command, fillSource, frames, harness, navigate, parameter, snapshot, stats } from "./harness.mjs";

const site = harness();
const QUICK = "dpr=0.3&shadows=0";
const COPYING = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
const button = (page, name) => page.getByRole("button", { name, exact: true });
let model;

before(() => {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-"));
  command("export", "slime", "--lean", "-o", join(folder, "ooze.glb"), "--lod", "far");
  // Its first clip is then no idle, and a later one is.
  model = Buffer.from(readFileSync(join(folder, "ooze.glb"), "latin1").replace('"state.idle"', '"a.tumbling"').replace('"state.pursue"', '"Idle_Loop_01"'), "latin1");
  rmSync(folder, { recursive: true });
});

async function copyLink(page) {
  await button(page, "Copy link").click();
  await page.getByText("Link copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("long: one link costs the same at two screen sizes", async () => {
  const page = await site.open("monster=goblin&fixture=state.windup.mid", { ...COPYING, viewport: { width: 1500, height: 1000 } });
  const cost = async (page) => stats(page).then(({ monster, triangles, draw_calls }) => ({ monster, triangles, draw_calls }));
  const small = { viewport: { width: 360, height: 480 } };
  const [link, seen] = [await copyLink(page), await cost(page)];
  assert.notDeepEqual(await cost(await site.open("monster=goblin&fixture=state.windup.mid", small)), seen);
  assert.deepEqual([await cost(await site.open(link, small)), page.url()], [seen, link]);
});

test("long: a model at an address opens on its idle, cannot be fought, and keeps a live link once drafted", async () => {
  site.extra.set("ooze.glb", model);
  const page = await site.open(`src=ooze.glb&tab=import&t=0&${QUICK}`, COPYING);
  assert.equal(await page.getByLabel("What to play").inputValue(), "clip:Idle_Loop_01");
  await button(page, "Fight this monster").click();
  await page.getByText("A bare model cannot fight").waitFor({ timeout: 10_000 });
  for (const link of ["src=ooze.glb&ring=1", "src=ooze.glb&play=descent"]) assert.match(await navigate(page, link), /bare model cannot fight/);
  await navigate(page, `src=ooze.glb&tab=import&t=0&${QUICK}`);
  await button(page, "Make it a monster").click();
  await page.getByLabel("id", { exact: true }).fill("drafted");
  const link = await copyLink(page);
  assert.match(await page.getByRole("status").last().innerText(), /Link copied.*cannot carry a model/s);
  assert.equal((await snapshot(await site.open(link))).monster, "drafted");
});

test("Copy link says what the link lacks: a dropped model, or a text that does not load", async () => {
  const page = await site.open(`monster=rat&tab=source&t=0&${QUICK}`, COPYING);
  await fillSource(page, "{ oops");
  await copyLink(page);
  await page.getByText("of the last text that did").waitFor({ timeout: 5000 });
  await page.locator("#picker").setInputFiles({ name: "ooze.glb", mimeType: "model/gltf-binary", buffer: model });
  await page.waitForURL(/file=ooze/);
  await copyLink(page);
  await page.getByText("A link cannot carry a model").waitFor({ timeout: 5000 });
});

test("an address that never answers is named, and can be given up", async () => {
  const page = await site.open(`monster=rat&t=0&${QUICK}`);
  await page.route("**/slow.json", () => {});
  await page.goto(`${site.url}?src=slow.json`);
  await page.getByText("Waiting for slow.json").waitFor({ timeout: 15_000 });
  await button(page, "Cancel").click();
  assert.deepEqual([await settled(page), await alerts(page)], ["error", ["slow.json: you stopped waiting for it"]]);
  await page.getByRole("link", { name: /^Goblin/ }).first().waitFor();
});

test("a stray file is not blamed on the monster, a phase keeps its fixture, and each tab its scroll", async () => {
  const page = await site.open(`monster=crypt-tyrant&fixture=state.windup.mid&tab=checks&${QUICK}`);
  await page.locator("#picker").setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("milk") });
  await page.getByRole("alert").waitFor();
  assert.equal(await page.getByText("does not load").count(), 0);
  await page.getByLabel("Boss phase").selectOption("1");
  await page.waitForURL(/boss_phase=1/);
  assert.equal(await parameter(page, "fixture"), "state.windup.mid");

  const scrolled = async (name, to) => {
    await page.getByRole("tab", { name }).click();
    await frames(page);
    if (to) await page.getByRole("tabpanel").evaluate((panel, to) => (panel.scrollTop = to), to);
    await frames(page);
    return page.getByRole("tabpanel").evaluate((panel) => panel.scrollTop);
  };
  assert.deepEqual([await scrolled("Rig", 200), await scrolled("Frames"), await scrolled("Rig")].map((top) => top === 200), [true, false, true]);
});

test("an arrow key that is held stays on its handle", async () => {
  const page = await site.open(`monster=warden&fixture=attack.strike.active.start&tab=source&${QUICK}`);
  const handle = await page.getByRole("button", { name: /^End of startup/ }).elementHandle();
  await handle.focus();
  for (let count = 0; count < 12; count++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await page.getByRole("button", { name: "End of startup, span 0: 540 ms" }).waitFor({ timeout: 15_000 });
  assert.deepEqual([await handle.evaluate((handle) => handle === document.activeElement), await parameter(page, "t")], [true, null]);
});
