import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, PHONE, alerts, command, harness } from "./harness.mjs";
import { clashes, looker } from "./look.mjs";
import { frame, game, key, manualClock, press, shown, storedSaves, think, until } from "./player.mjs";

const site = harness();
const CLOCKED = { ...DESKTOP, init: manualClock };
const KEYS = { "0,-1": "w", "0,1": "ArrowDown", "-1,0": "a", "1,0": "Numpad6", "-1,-1": "q", "1,-1": "e", "-1,1": "z", "1,1": "Numpad3" };
const VERBS = { equip: /^(Wield|Wear)/, remove: /^Remove/, read: /^Read/, drop: /^Drop/, throw: /^Throw/, drink: /^Drink/ };
const SIGHTS = { fight: /^You hit/, curse: /will not come off/, trap: /trap (hits|pins) you/, stairs: /^Floor 2/ };

const look = looker("delve");

/** Of the first few runs by the command's bot, the shortest that has every sight and ends in death. */
function story() {
  const runs = Array.from({ length: 60 }, (_, seed) => ({ seed, turns: command("simulate", "--rules", "delve", "--bot", "archer", "--trace", "--seed", `${seed}`) }));
  const has = (turns, said) => turns.some(({ log }) => log.some((line) => said.test(line)));
  const whole = runs.filter(({ turns }) => [...Object.values(SIGHTS), /^You are killed/].every((said) => has(turns, said)) && !has(turns, /^You mix/));
  return whole.sort((a, b) => a.turns.length - b.turns.length)[0];
}

/** Gives one of the bot's commands as a player would. */
async function obey(page, order, log) {
  const [verb, detail] = typeof order === "string" ? [order] : Object.entries(order)[0];
  await page.evaluate(() => window.turnClock(340, false));
  const foe = { shoot: detail, throw: detail?.[1] }[verb];
  while (foe !== undefined && (await game(page)).target !== foe) await key(page, "t");
  if (!VERBS[verb]) {
    await page.keyboard.press({ step: KEYS[detail], shoot: "f" }[verb] ?? "Space");
    return frame(page);
  }
  await key(page, "i");
  const destroyed = log[0]?.match(/^The cursed (?:\S\d+ )?(.*) crumbles/);
  const name = destroyed ? `Destroy ${destroyed[1]}` : VERBS[verb];
  await page.locator(`[data-place="${[detail].flat()[0]}"]`).getByRole("button", { name }).click();
  return frame(page);
}

test("long: a whole run by keys and clicks, through a fight, a curse, a trap, stairs, a reload and death, is the command's", async () => {
  const { seed, turns } = story();
  const page = await site.open("", CLOCKED);
  await page.evaluate((seed) => (Math.random = () => (seed + 0.5) / 0xffffffff), seed);
  await page.getByRole("button", { name: "Delve" }).click();
  await page.getByRole("button", { name: "New run" }).click();
  await page.locator(".delving").waitFor();
  await frame(page);
  const unseen = new Map(Object.entries(SIGHTS));
  for (const { command: order, log, hash } of turns) {
    await obey(page, order, log);
    if (order === "descend") await shown(page, ".delving");
    assert.equal((await game(page)).hash, hash, JSON.stringify(order));
    const [sight, said] = [...unseen].find(([, said]) => log.some((line) => said.test(line))) ?? [];
    if (!sight) continue;
    unseen.delete(sight);
    assert.ok((await page.locator(".recent p").allTextContents()).some((line) => said.test(line)), sight);
    if (sight === "fight") assert.match(await page.locator(".exchange.yours").textContent(), /You d\[\d+\][^]*÷2[^]*damage/);
    await look(page, sight);
    if (sight === "curse") {
      await key(page, "i");
      assert.match(await shown(page, ".pack"), /It will not come off/);
      await look(page, "pack");
      await key(page, "Escape");
    }
    if (sight === "stairs") {
      await page.reload();
      await settled(page);
      await page.getByRole("button", { name: "Continue" }).click();
      await page.locator(".delving").waitFor();
      await frame(page);
      assert.equal((await game(page)).hash, hash);
      await look(page, "reload");
    }
  }
  assert.deepEqual([...unseen], []);
  assert.match(await shown(page, ".summary"), new RegExp(`You have died[^]*Killed by[^]*Seed\\s+${seed}\\b`));
  await look(page, "death");

  // The run stays lost, and the next takes its place and its Book.
  await page.reload();
  await settled(page);
  assert.equal(await page.getByRole("button", { name: "Continue" }).count(), 0);
  for (const name of ["Delve", "Saved games", "Summary"]) await press(page, name);
  await shown(page, ".summary");
  await think(page);
  await press(page, "Same seed again");
  await shown(page, ".delving");
  const saves = await storedSaves(page);
  assert.deepEqual([saves.length, (await game(page)).turn, (await game(page)).seed], [1, 0, seed]);
  await key(page, "b");
  assert.doesNotMatch(await shown(page, ".book"), /Monstrary: 0 /);
});

for (const [name, options, touch] of [
  ["a mouse", CLOCKED, (page, x, y) => page.mouse.click(x, y)],
  ["a finger", { ...PHONE, deviceScaleFactor: 1, init: manualClock }, (page, x, y) => page.touchscreen.tap(x, y)],
]) {
  test(`${name} walks, reads the odds and wins a fight that a link started`, async () => {
    const page = await site.open("play=delve&encounter=orc&seed=1", options);
    const point = ([x, y]) => [x * options.viewport.width, y * options.viewport.height];
    await frame(page, 2000);
    const [exact] = command("balance", "orc", "--rules", "delve");
    assert.doesNotMatch(await shown(page, ".odds"), /avg/);
    await press(page, /to win/);
    await frame(page, 2000);
    assert.match(await shown(page, ".odds"), new RegExp(`Orc[^]*${exact.swing.mean.toFixed(1)} avg[^]*${exact.blow.mean.toFixed(1)} avg`));
    const { position, place, foes } = await game(page);
    await touch(page, ...point([place[0] + (foes[0].place[0] - place[0]) / 4, place[1]]));
    await frame(page);
    assert.deepEqual((await game(page)).position, [position[0] + 1, position[1]]);
    for (let state = await game(page); state.standing === "playing"; state = await game(page)) {
      assert.ok(state.turn < 20);
      await look(page, `${name.slice(2)}-${state.turn}`);
      assert.deepEqual(await clashes(page, ".delving > *, .chart"), []);
      await touch(page, ...point((await game(page)).foes[0].place));
      await until(page, (next) => next.turn > state.turn);
    }
    assert.match(await shown(page, ".summary"), /Victory/);
    assert.deepEqual([await alerts(page), await page.evaluate(() => Object.keys(localStorage).filter((name) => name.includes(".save.")))], [[], []]);
  });
}

test("exploring walks on by itself, and a menu or a hidden tab stops it", async () => {
  const page = await site.open("play=delve&seed=5", CLOCKED);
  await press(page, "Explore");
  await until(page, (state) => state.turn >= 3, 70);
  await key(page, "m");
  const { turn, is_travelling } = await game(page);
  await frame(page, 1000);
  assert.deepEqual([is_travelling, (await game(page)).turn, (await game(page)).page], [false, turn, "map"]);
  await look(page, "map");
  await key(page, "l");
  assert.match(await shown(page, ".history"), /Floor 1 of 13/);
  await key(page, "Escape");
  await key(page, "x");
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  await frame(page);
  assert.equal((await game(page)).is_travelling, false);
});

test("the Balance tab gives the command's distributions for any gear, and only on the roster", async () => {
  const page = await site.open("monster=troll&tab=balance&t=0");
  const part = page.getByRole("region", { name: "In Delve" });
  await part.getByLabel("Weapon", { exact: true }).selectOption("bow");
  await part.getByLabel("Suit's bonus", { exact: true }).selectOption("-2");
  const [exact] = command("balance", "troll", "--rules", "delve", "--weapon", "bow+1", "--armor", "ring-mail-2");
  const titles = await part.locator(".bars > div").evaluateAll((bars) => bars.map((bar) => bar.title));
  assert.deepEqual(titles, [exact.swing, exact.shot, exact.blow].flatMap(({ chances }) => chances.map((chance, damage) => `${damage}: ${(chance * 100).toFixed(2)}%`)));
  await page.evaluate(() => window.menagerie.navigate("monster=grave-root&tab=balance&t=0"));
  await part.waitFor({ state: "detached" });
});
