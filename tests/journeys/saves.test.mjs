// No save is ever lost: not to a bad file, a full disk or a second tab.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, harness, navigate, released } from "./harness.mjs";
import { looker } from "./look.mjs";
import { beginAlone, fight, frame, game, key, manualClock, press, resumeSaves, shown, storedSaves, think, until, walkTo } from "./player.mjs";

const site = harness();
const open = () => site.open("", { ...DESKTOP, init: manualClock });
const FIXTURE = readFileSync(join(ROOT, "tests/fixtures/format-1/descent-save.json"), "utf8");

async function stroll(page, name) {
  await page.keyboard.down(name);
  await frame(page).then(() => frame(page, 200));
  await page.keyboard.up(name);
  await key(page, "Escape");
}

test("a corrupt and a newer save are explained, and outlive a new game", async () => {
  const page = await open();
  const bad = [FIXTURE.slice(0, 300), FIXTURE.replace('"format":1', '"format":2')];
  await resumeSaves(page, "descent", ...bad);
  assert.match((await page.locator(".slot").allTextContents()).sort().join(), /not valid JSON.*newer than this release|newer than this release.*not valid JSON/);
  await looker("menu")(page, "saves");
  for (const name of ["Back", "Descend"]) await press(page, name);
  await until(page, (state) => state.t_ms > 0);
  await stroll(page, "d");
  assert.deepEqual([(await storedSaves(page)).length, (await storedSaves(page)).slice(0, 2)], [3, bad]);
});

test("long: after play in two tabs both saves are kept, and the player is told and can tell them apart", async () => {
  const first = await open();
  await beginAlone(first, "Ranger");
  await first.keyboard.down("w");
  await until(first, (state) => state.in_battle);
  await first.keyboard.up("w");
  await key(first, "Escape");
  const second = await first.context().newPage();
  await second.addInitScript(manualClock);
  await second.goto(site.url);
  await resumeSaves(second, "descent");
  await key(second, "Escape");
  await fight(second, () => key(second, "1"), () => second.keyboard.press("Space"));
  await second.close({ runBeforeUnload: true });

  await key(first, "Escape");
  await first.getByRole("dialog", { name: "Another tab has played on" }).waitFor({ timeout: 5000 });
  await looker("menu")(first, "other-tab");
  await press(first, /^Go on from here, in a separate save/);
  await frame(first, 200);
  await first.waitForTimeout(1100);
  await first.reload();
  await first.getByRole("button", { name: "Continue Descent" }).click();
  await first.getByRole("alert").getByText("Two saves have this seed").waitFor();
  const rows = await first.locator(".slot").allInnerTexts();
  assert.match(rows.join("|"), /0 slain[^|]*has got further[^|]*\|[^|]*1 slain[^|]*The furthest save/);
  await looker("menu")(first, "two-saves");
});

test("the released saves go on, Descent's from its shrine and the others in mid-fight, and a released replay opens", async () => {
  const [page, states] = [await open(), JSON.parse(released("states.json"))];
  // Descent's battles have changed, so its party wakes at the shrine with what it had earned.
  states.descent = { zone: "cellars", level: 3, in_battle: false };
  const files = { descent: "descent-mid-battle.json", delve: "delve-mid-fight.json", gambit: "gambit-mid-fight.json" };
  for (const [mode, keys] of [["descent", ["zone", "level", "in_battle"]], ["delve", ["turn", "health", "position"]], ["gambit", ["dice", "health"]]]) {
    await page.goto(site.url);
    await page.evaluate(() => localStorage.clear());
    await resumeSaves(page, mode, released(files[mode]));
    const state = await game(page);
    assert.deepEqual(keys.map((key) => state[key]), keys.map((key) => states[mode][key]), mode);
  }
  const replay = JSON.parse(released("links.json")).find((link) => link.game);
  await page.reload();
  await settled(page);
  await navigate(page, replay.link);
  // A native test reaches the same hash.
  const hash = readFileSync(join(ROOT, "tests/fixtures/descent-replay-hash.txt"), "utf8").trim();
  assert.deepEqual(await game(page).then((state) => [state.t_ms, state.hash]), [replay.game.t_ms, hash]);
});

test("a whole game that a link starts is saved from its first move, and a reload goes on with it", async () => {
  const page = await site.open("play=delve&seed=5", { ...DESKTOP, init: manualClock });
  await shown(page, ".delving");
  assert.deepEqual(await storedSaves(page), []);
  await key(page, "x");
  const { hash } = await until(page, (state) => state.turn > 1 && !state.is_travelling);
  await page.reload();
  await settled(page);
  assert.deepEqual([(await game(page)).hash, (await storedSaves(page)).length], [hash, 1]);
});

test("the browser is asked to keep its storage, and a refusal is told beside the export", async () => {
  for (const isGranted of [true, false]) {
    const answer = `navigator.storage.persist = async () => { window.wasAsked = true; return ${isGranted}; }`;
    const page = await site.open("play=gambit&seed=1", { ...DESKTOP, init: `(${manualClock})(); ${answer}` });
    await shown(page, ".route");
    await key(page, "1");
    await key(page, "Escape");
    const paused = await shown(page, ".notice");
    assert.deepEqual([await page.evaluate(() => window.wasAsked), /Export this game[^]*seven days/.test(paused)], [true, !isGranted]);
  }
});

test("long: with storage full, play goes on, and the export opens elsewhere at the same hash", async () => {
  const page = await open();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await beginAlone(page, "Warden");
  await page.getByText("storage is full or blocked").waitFor();
  await page.keyboard.down("w");
  await until(page, (state) => state.in_battle);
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
  assert.deepEqual([(await game(other)).hash, (await storedSaves(other)).length], [(await game(page)).hash, 1]);
});

test("a released save opens, and a defeat wakes the party at its shrine", async () => {
  const save = JSON.parse(FIXTURE);
  save.progress.party = [{ sheet: { calling: "warden", xp: 0, spent: {}, gear: {} }, hurt: 0, drained: 0 }];
  Object.assign(save.progress, { zone: "roots", shrine: null });
  const page = await open();
  await resumeSaves(page, "descent", JSON.stringify(save));
  await page.getByText("you wake at its last shrine").waitFor();
  const { position } = await until(page, () => true);
  await walkTo(page, [position[0] - 15, position[1] - 1]);
  await until(page, (state) => state.in_battle);
  assert.equal((await fight(page, () => key(page, "1"), () => {})).standing, "defeated");
  await page.getByRole("dialog", { name: "You have fallen" }).waitFor();
  await think(page);
  await press(page, "Try again");
  assert.deepEqual((await until(page, (state) => state.standing === "playing")).position, position);
});
