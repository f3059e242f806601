// No save is ever lost: not to a bad file, a full disk or a second tab.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, harness } from "./harness.mjs";
import { looker } from "./look.mjs";
import { beginAlone, fight, frame, game, key, manualClock, press, until, walkTo } from "./player.mjs";

const site = harness();
const open = () => site.open("", { ...DESKTOP, init: manualClock });
const FIXTURE = readFileSync(join(ROOT, "tests/fixtures/format-1/descent-save.json"), "utf8");

const saves = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes(".save.")).sort().map((it) => it[1]));

async function resume(page, texts = []) {
  await page.evaluate((texts) => texts.forEach((text, at) => localStorage.setItem(`menagerie.save.descent.${at}`, text)), texts);
  await page.goto(site.url);
  await settled(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.locator(".dock, .sheet").waitFor();
}

async function stroll(page, name) {
  await page.keyboard.down(name);
  await frame(page).then(() => frame(page, 200));
  await page.keyboard.up(name);
  await key(page, "Escape");
}

test("a corrupt and a newer save are explained, and outlive a new game", async () => {
  const page = await open();
  const bad = [FIXTURE.slice(0, 300), FIXTURE.replace('"format":1', '"format":2')];
  await resume(page, bad);
  assert.match((await page.locator(".slot").allTextContents()).sort().join(), /not valid JSON.*newer than this release|newer than this release.*not valid JSON/);
  await looker("menu")(page, "saves");
  for (const name of ["Back", "Descend"]) await press(page, name);
  await until(page, (it) => it.t_ms > 0);
  await stroll(page, "d");
  assert.deepEqual([(await saves(page)).length, (await saves(page)).slice(0, 2)], [3, bad]);
});

test("a second tab goes on in a save of its own", async () => {
  const first = await open();
  await beginAlone(first, "Warden");
  await stroll(first, "d");
  const second = await first.context().newPage();
  await second.addInitScript(manualClock);
  await resume(second);
  await stroll(second, "a");
  await key(first, "Escape");
  await stroll(first, "d");
  await first.getByText("Another tab has played on").waitFor();
  const [played, kept] = [[await game(first), await game(second)], (await saves(first)).map((it) => JSON.parse(it))];
  assert.notEqual(played[0].t_ms, played[1].t_ms);
  assert.deepEqual(kept.map((it) => it.progress.played_ms), [played[1].t_ms, played[0].t_ms]);
});

test("with storage full, play goes on, and the export opens elsewhere at the same hash", async () => {
  const page = await open();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await beginAlone(page, "Warden");
  await page.getByText("storage is full or blocked").waitFor();
  await page.keyboard.down("w");
  await until(page, (it) => it.in_battle);
  await key(page, "Escape");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export this game")]);
  const exported = readFileSync(await download.path());

  const other = await open();
  await other.getByRole("button", { name: "Play" }).click();
  await other.getByRole("button", { name: "Saved games" }).click();
  const choose = (name, buffer) => other.getByLabel("Saved game", { exact: true }).setInputFiles({ name, mimeType: "application/json", buffer });
  await choose("half.json", exported.subarray(0, 500));
  await other.getByRole("alert").getByText(/Nothing was imported. half.json: line 1/).waitFor();
  await choose("whole.json", exported);
  await other.getByRole("dialog", { name: "Paused" }).waitFor();
  assert.deepEqual([(await game(other)).hash, (await saves(other)).length], [(await game(page)).hash, 1]);
});

test("a released save opens, and a defeat wakes the party at its shrine", async () => {
  const save = JSON.parse(FIXTURE);
  save.progress.party = [{ sheet: { calling: "warden", xp: 0, spent: {}, gear: {} }, hurt: 0, drained: 0 }];
  Object.assign(save.progress, { zone: "roots", shrine: null });
  const page = await open();
  await resume(page, [JSON.stringify(save)]);
  await page.getByText("you wake at its last shrine").waitFor();
  const { position } = await until(page, () => true);
  await walkTo(page, [position[0] - 15, position[1] - 1]);
  await until(page, (it) => it.in_battle);
  assert.equal((await fight(page, () => key(page, "1"), () => {})).standing, "defeated");
  await page.getByRole("dialog", { name: "You have fallen" }).waitFor();
  await press(page, "Try again");
  assert.deepEqual((await until(page, (it) => it.standing === "playing")).position, position);
});
