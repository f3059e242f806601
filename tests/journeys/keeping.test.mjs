// Drafts, corrections, bouts and dropped models outlast whatever a hurried person does next.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { settled } from "../../scripts/lib/site.mjs";
import { alerts, command, fillSource, frames, harness, navigate, released, snapshot, sourceText } from "./harness.mjs";
import { faults } from "./look.mjs";

const site = harness();
const QUICK = "t=0&dpr=0.3&shadows=0";
const folder = mkdtempSync(join(tmpdir(), "menagerie-"));
before(() => ["slime", "rat"].forEach((id) => command("export", id, "--lean", "-o", join(folder, `${id}.glb`), "--lod", "far")));
after(() => rmSync(folder, { recursive: true }));

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, key) => page.getByLabel(key, { exact: true });
const drafted = (page) => page.locator('.import[aria-busy="false"] .verdict:not([data-verdict="pending"])').waitFor();
const drafts = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("menagerie.draft.")).map(([, text]) => text));
const drop = (page, id, name = "model.glb") => page.locator("#picker").setInputFiles({ name, mimeType: "model/gltf-binary", buffer: readFileSync(join(folder, `${id}.glb`)) });

async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await page.getByRole("tab", { name, selected: true }).waitFor();
}

async function makeMonster(page, id, name) {
  await drop(page, id, name);
  await button(page, "Make it a monster").click();
  await drafted(page);
}

async function correct(page, key, value) {
  await field(page, key).fill(value);
  await field(page, key).press("Enter");
  await drafted(page);
}

async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return readFileSync(await saved.path(), "utf8");
}

test("long: no edit replaces a draft that it did not grow from, and a discarded one comes back", async () => {
  const page = await site.open(`monster=rat&tab=source&${QUICK}`);
  const variant = (name) => JSON.stringify({ format: 1, id: "rat", extends: "rat", name });
  await fillSource(page, variant("Mine"));
  await page.waitForURL(/#def=/);
  await navigate(page, `monster=slime&${QUICK}`);
  await navigate(page, `monster=rat&tab=balance&${QUICK}`);
  await page.getByLabel("HP", { exact: true }).fill("77");
  await page.keyboard.press("Enter");
  await page.waitForURL(/#def=/);
  await navigate(page, `tab=source&${QUICK}#def=${deflateSync(variant("A colleague's")).toString("base64url")}`);
  await fillSource(page, variant("Theirs"));
  await page.getByRole("heading", { name: "Theirs" }).waitFor();
  const kept = (await drafts(page)).join();
  assert.deepEqual(["Mine", '"max_health": 77', "Theirs"].filter((words) => !kept.includes(words)), []);

  await page.getByText("2 other drafts").waitFor();
  assert.deepEqual(await faults(page), []);
  await button(page, "Discard").first().dblclick();
  assert.equal((await drafts(page)).length, 2);
  await page.waitForTimeout(400);
  await button(page, "Bring it back").click();
  await page.waitForTimeout(400);
  await button(page, "Restore").last().click();
  await page.getByRole("heading", { name: "Mine" }).waitFor();
  await button(page, "Undo").click();
  await page.getByRole("heading", { name: "Theirs" }).waitFor();
  assert.deepEqual([(await drafts(page)).length, (await drafts(page)).join().includes("Mine")], [3, true]);
});

test("long: corrections are kept for each model's content, and Back returns to a dropped model as it was left", async () => {
  const page = await site.open(`monster=rat&${QUICK}`);
  await makeMonster(page, "slime");
  await correct(page, "name", "Ooze");
  await makeMonster(page, "rat");
  assert.equal(await field(page, "name").inputValue(), "model");
  await correct(page, "name", "Vermin");
  await page.getByRole("link", { name: "Menagerie" }).click();
  await page.locator(".title").waitFor();
  for (const name of ["Vermin", "Ooze"]) {
    await page.goBack();
    await page.getByRole("heading", { name }).waitFor({ timeout: 20_000 });
    assert.deepEqual([await field(page, "name").inputValue(), await alerts(page)], [name, []]);
  }
  await page.reload();
  await settled(page);
  await makeMonster(page, "slime");
  assert.equal(await field(page, "name").inputValue(), "Ooze");
});

test("long: the Import tab shows, and downloads, just what the text holds", async () => {
  const page = await site.open(`monster=rat&${QUICK}`);
  await makeMonster(page, "slime");
  await field(page, "attack.1.timing").fill("870 150 600");
  const typed = await download(page);
  assert.equal(JSON.parse(typed).attacks[0].startup_ms, 870);
  await correct(page, "attack.1.timing", "soon");
  assert.deepEqual([await field(page, "attack.1.timing").inputValue(), (await alerts(page)).length], ["870 150 600", 1]);

  const edited = typed.replace('"startup_ms": 870', '/* slow on purpose */ "startup_ms": 990').replace('"max_health": 50', '"max_health": 57');
  await openTab(page, "Source");
  await fillSource(page, edited.replace("57", "57,,"));
  await openTab(page, "Import");
  await page.getByText("Does not load", { exact: true }).waitFor({ timeout: 20_000 });
  assert.deepEqual([await button(page, "Download").isDisabled(), await field(page, "name").isDisabled()], [true, true]);
  await openTab(page, "Source");
  await fillSource(page, edited);
  await openTab(page, "Import");
  await page.locator(".import fieldset:enabled").waitFor();
  assert.equal(await field(page, "attack.1.timing").inputValue(), "990 150 600");
  await correct(page, "name", "Ooze");
  assert.equal(await download(page), edited.replace('"name": "model"', '"name": "Ooze"'));
});

test("a bout outlasts a reload and a new bout", async () => {
  const page = await site.open(`monster=slime&ring=1&tab=ring&${QUICK}`);
  await page.keyboard.press("j");
  await page.waitForURL(/t=\d{4}.*inputs=0s/, { timeout: 20_000 });
  await page.reload();
  await settled(page);
  const { t_ms, bout } = await snapshot(page);
  assert.ok(t_ms >= 1000 && bout.log.some(({ text }) => /strike/.test(text)));
  await button(page, "New bout").dblclick();
  await page.waitForURL(/ring=2/);
  await page.goBack();
  await page.waitForFunction(() => window.menagerie.snapshot().bout.seed === 1);
  assert.deepEqual((await snapshot(page)).bout, bout);
});

test("the drafts, corrections and links of release 1a4c787 open whole", async () => {
  const page = await site.open(`monster=rat&${QUICK}`);
  const stored = JSON.parse(released("storage.json"));
  await page.evaluate((stored) => Object.entries(stored).forEach(([key, text]) => localStorage.setItem(key, text)), stored);
  for (const { link, viewer } of JSON.parse(released("links.json")).filter(({ viewer }) => viewer)) {
    assert.equal(await navigate(page, link), undefined);
    await settled(page);
    const { monster, t_ms, lod, bout } = await snapshot(page);
    // The ghoul has gained moves since, so its bout has another hash.
    assert.deepEqual([monster, t_ms, viewer.lod && lod, Boolean(bout)], [viewer.monster, viewer.t_ms, viewer.lod, "hash" in viewer]);
    if (monster === "sewer-rat") assert.equal(await sourceText(page), stored["menagerie.draft.sewer-rat"].replace(/^\d+\n/, ""));
  }
  await navigate(page, `monster=rat&${QUICK}`);
  await drop(page, "slime", "ooze.glb");
  await button(page, "Restore").click();
  await page.waitForTimeout(400);
  await openTab(page, "Source");
  await frames(page);
  assert.equal(await sourceText(page), stored["menagerie.draft.ooze"].replace(/^\d+\n/, ""));
  await openTab(page, "Import");
  await button(page, "Draft it again").click();
  await drafted(page);
  assert.equal(await field(page, "attack.1.timing").inputValue(), "870 150 600");
});
