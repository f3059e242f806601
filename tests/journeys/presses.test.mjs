// A press acts only on what the player had time to see: double taps, mashing and held keys, wherever something is spent,
// deleted or ended.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, PHONE, command, harness, released } from "./harness.mjs";
import { doubleTap, frame, game, key, manualClock, press, resumeSaves, shown, storedSaves, think, until } from "./player.mjs";

const site = harness();
const CLOCKED = { ...DESKTOP, init: manualClock };
const button = (page, name) => page.getByRole("button", { name }).first();

/** Presses a key again and again, as fast as a thumb does. */
async function mash(page, name, times) {
  for (let count = 0; count < times; count++) {
    await page.keyboard.press(name);
    await frame(page, 140 + (count % 2) * 110);
  }
}

/** Holds a key for a second and a half, with its repeats. */
async function hold(page, name) {
  for (let count = 0; count < 4; count++) {
    await page.keyboard.down(name);
    await frame(page, 400);
  }
  await page.keyboard.up(name);
}

/** A released save with some of it changed. */
function edited(name, change) {
  const save = JSON.parse(released(name));
  change(save);
  return JSON.stringify(save);
}

test("a double click on New run makes one save, one on Delete deletes none, and a deletion is undone", async () => {
  const page = await site.open("", CLOCKED);
  await frame(page);
  await doubleTap(page, button(page, "Delve"));
  await shown(page, ".lobby");
  await think(page);
  await doubleTap(page, button(page, "New run"), { gap_ms: 0, draws: false });
  await shown(page, ".delving");
  assert.deepEqual([(await storedSaves(page)).length, (await game(page)).turn], [1, 0]);

  await key(page, "Escape");
  await doubleTap(page, button(page, "Quit to the title"));
  await shown(page, ".title");
  await think(page);
  await press(page, "Gambit");
  await shown(page, ".lobby");
  await think(page);
  await press(page, "Saved games");
  await think(page);
  const before = await storedSaves(page);
  await doubleTap(page, button(page, "Delete"));
  assert.deepEqual(await storedSaves(page), before);
  await think(page);
  await doubleTap(page, button(page, /^Delete/));
  assert.deepEqual(await storedSaves(page), []);
  await think(page);
  await press(page, "Restore");
  assert.deepEqual(await storedSaves(page), before);
  await button(page, "Delete").focus();
  await hold(page, "Enter");
  assert.deepEqual(await storedSaves(page), before);
});

test("long: Descent: a double click wears once, points go as fast as they are pressed, and Enter presses the focused button", async () => {
  const page = await site.open("", CLOCKED);
  const progress = async () => JSON.parse((await storedSaves(page))[0]).progress;
  await resumeSaves(page, "descent", edited("descent-mid-battle.json", (save) => {
    Object.assign(save.progress, { bag: { "notched-cleaver": 1, tonic: 2 } });
    Object.assign(save.progress.party[0].sheet, { spent: {}, gear: { weapon: "sextons-spade" } });
  }));
  await key(page, "p");
  await doubleTap(page, button(page, /^Wear Notched/));
  await think(page);
  await doubleTap(page, button(page, /^Raise STR/));
  await key(page, "Escape");
  const { sheet } = (await progress()).party[0];
  assert.deepEqual([sheet.gear.weapon, sheet.spent.str], ["notched-cleaver", 2]);

  await page.goto(`${site.url}?play=descent&encounter=goblin&seed=1`);
  await settled(page);
  await until(page, (state) => state.is_choosing);
  await button(page, "Book").focus();
  await key(page, "Enter");
  assert.deepEqual(await game(page).then(({ page, is_choosing }) => [page, is_choosing]), ["book", true]);
  await key(page, "Escape");
  await mash(page, "Space", 70);
  assert.deepEqual(await game(page).then(({ is_choosing, standing }) => [is_choosing, standing]), [true, "playing"]);
  assert.match(await page.locator(".order").innerText(), /Turn 2/);
});

test("Delve: mashing or holding Space stops at the summary, and the Seed link starts a run that is saved", async () => {
  const page = await site.open("", CLOCKED);
  await resumeSaves(page, "delve", edited("delve-mid-fight.json", ({ run }) => {
    Object.assign(run.hero, { health: 1, pack: [] });
    run.floor.foes.forEach((foe) => Object.assign(foe, { monster: "dragon", health: 13 }));
  }));
  const { seed } = await game(page);
  await page.evaluate(() => (Math.random = () => 0.25));
  await mash(page, "Space", 45);
  assert.deepEqual(await game(page).then(({ standing, seed }) => [standing, seed]), ["defeated", seed]);
  assert.match(await shown(page, ".summary"), /You have died/);
  await think(page);
  await doubleTap(page, page.getByRole("link", { name: `${seed}` }));
  await shown(page, ".delving");
  const runs = (await storedSaves(page)).map((text) => JSON.parse(text).run);
  assert.deepEqual(runs.map(({ seed, turn }) => [seed, turn]), [[seed, 0]]);
});

test("Delve on a phone: a double tap in the pack reaches nothing beneath, and one on To the stair does not descend", async () => {
  const turns = command("simulate", "--rules", "delve", "--trace", "--seed", "5").map((turn) => turn.command);
  const steps = turns.slice(0, turns.indexOf("descend") - 1).map((delve) => ({ delve }));
  const replay = deflateSync(JSON.stringify({ steps })).toString("base64url");
  const page = await site.open(`play=delve&seed=5#replay=${replay}`, { ...PHONE, deviceScaleFactor: 1, init: manualClock });
  await shown(page, ".delving");
  const { turn } = await game(page);
  await key(page, "i");
  await doubleTap(page, page.getByRole("button", { name: /^Remove/ }).last(), { touch: true });
  await frame(page, 240);
  assert.deepEqual(await game(page).then((state) => [state.turn, state.is_travelling]), [turn + 1, false]);
  await think(page);
  await doubleTap(page, button(page, "To the stair"), { touch: true });
  assert.deepEqual([(await game(page)).depth, await button(page, "Descend").count()], [1, 1]);
  await think(page);
  await press(page, "Descend");
  assert.equal((await game(page)).depth, 2);
});

/** A run of the command's bot, up to the first step that passes a test, or the one before it. */
async function gambitAt(isThere, back = 0) {
  for (let seed = 1; ; seed++) {
    const all = command("simulate", "--rules", "gambit", "--trace", "--seed", `${seed}`);
    const steps = all.slice(0, all.findIndex(isThere) + 1 - back).map((step) => ({ gambit: step.command }));
    if (!all.some(isThere)) continue;
    const page = await site.open(`play=gambit&seed=${seed}#replay=${deflateSync(JSON.stringify({ steps })).toString("base64url")}`, CLOCKED);
    await shown(page, ".standing");
    await frame(page, 500);
    return page;
  }
}

test("Gambit: a double tap buys one ware and rerolls once, and a way's second tap takes no offer", async () => {
  const page = await gambitAt((step, at) => step.room === "shop" && at > 60, 1);
  const wares = page.locator(".wares button");
  await doubleTap(page, page.locator("button.stop.node-shop").first(), { key: true });
  assert.equal(await wares.count(), 6);
  await think(page);
  await doubleTap(page, wares.and(page.locator(":enabled")).first());
  assert.equal(await wares.count(), 5);

  await page.goto(`${site.url}?play=gambit&encounter=croupier&seed=1`);
  await settled(page);
  await shown(page, ".bones");
  await think(page);
  await doubleTap(page, button(page, /^Reroll/));
  assert.match(await page.locator(".moves").innerText(), /Reroll \(1\)/);
});

test("Gambit: hurrying the foes scores nothing, and Space after a kill takes no reward and no way", async () => {
  const page = await gambitAt((step) => step.command.score !== undefined, 1);
  await key(page, "f");
  await frame(page, 240);
  const { x, y, width, height } = await button(page, /^Hurry/).boundingBox();
  for (let count = 0; count < 16; count++) {
    await page.mouse.click(x + width / 2, y + height / 2);
    await frame(page, 200);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), key(page, "Escape").then(() => press(page, "Export this game"))]);
  assert.equal(JSON.parse(readFileSync(await download.path())).run.hands, 1);

  const won = await gambitAt((step, at, all) => step.command.score !== undefined && all.slice(at + 1, at + 3).some(({ stage }) => stage === "offers"), 1);
  await won.getByRole("button", { name: /^Score/ }).focus();
  await mash(won, "Space", 24);
  assert.deepEqual([(await game(won)).stage, (await game(won)).floor], ["offers", 1]);
  await think(won);
  await hold(won, "Space");
  assert.deepEqual([(await game(won)).stage, (await game(won)).floor], ["map", 1]);
});
