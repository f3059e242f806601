// Playing Gambit, by keys, a mouse and a finger.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, PHONE, alerts, command, harness } from "./harness.mjs";
import { click, obey } from "./gambler.mjs";
import { clashes, looker } from "./look.mjs";
import { frame, game, key, manualClock, shown, until } from "./player.mjs";

const site = harness();
const look = looker("gambit");
const CLOCKED = { ...DESKTOP, init: manualClock };
const SIGHTS = {
  fight: (step) => step.command === "reroll",
  interference: (step) => step.effects.length > 0,
  reward: (step) => step.stage === "offers" && step.room === "combat",
  shop: (step) => step.stage === "offers" && step.room === "shop",
  boss: (step) => step.room === "boss",
};

/** The first run of the command's bot that has every sight, up to the reward for its first boss. */
function story() {
  for (let seed = 1; ; seed++) {
    const all = command("simulate", "--rules", "gambit", "--trace", "--seed", `${seed}`);
    const steps = all.slice(0, all.findIndex((step) => step.room === "boss" && step.stage === "offers") + 2);
    if (Object.values(SIGHTS).every((isSight) => steps.some(isSight))) return { seed, steps };
  }
}

async function resume(page) {
  await page.reload();
  await settled(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await shown(page, ".standing");
}

test("long: an act by keys and clicks, through map, fight, interference, reward, shop, boss and a reload, is the command's", async () => {
  const { seed, steps } = story();
  const page = await site.open("", CLOCKED);
  await page.evaluate((seed) => (Math.random = () => (seed + 0.5) / 0xffffffff), seed);
  await page.getByRole("button", { name: "Gambit" }).click();
  await page.getByRole("button", { name: "New run" }).click();
  assert.match(await shown(page, ".route"), /Act 1: The Graveyard[^]*At the top waits/);
  await look(page, "map");
  const unseen = new Map(Object.entries(SIGHTS));
  for (const step of steps) {
    await obey(page, step.command);
    assert.equal((await game(page)).hash, step.hash, `${steps.indexOf(step)}: ${JSON.stringify(step)}`);
    const [sight] = [...unseen].find(([, has]) => has(step)) ?? [];
    if (!unseen.delete(sight)) continue;
    const [selector, said] = { interference: [".table .effects", /\w\./], reward: [".offers", /Choose a reward/], shop: [".offers", /pedlar[^]*Costs \d+ gold/] }[sight] ?? [".preview", /pips ×/];
    assert.match(await shown(page, selector), said);
    for (let wait = 0; wait < 8 && step.stage === "fight"; wait++) await frame(page, 200);
    await look(page, sight);
    if (sight === "interference") {
      const before = await game(page);
      await resume(page);
      const after = await game(page);
      assert.deepEqual(after, { ...before, target: after.target, faces: after.faces });
      await look(page, "reload");
    }
  }
  assert.deepEqual([[...unseen], await alerts(page)], [[], []]);
  assert.match(await shown(page, ".route"), /Act 2: The Dicing Hall/);
  await key(page, "b");
  assert.doesNotMatch(await shown(page, ".book"), /Monstrary: 0 /);
});

const PANELS = ".standing, .shortcuts, .table, .intents, .plate";
for (const [name, foe, options] of [
  ["upright", "croupier", { ...PHONE, deviceScaleFactor: 1 }],
  ["sideways", "slime", { ...PHONE, deviceScaleFactor: 1, viewport: { width: 844, height: 390 } }],
]) {
  test(`a finger on a phone held ${name} holds, rerolls and scores to the end of a fight, and each intent comes true`, async () => {
    const page = await site.open(`play=gambit&encounter=${foe}&seed=1`, { ...options, init: manualClock });
    const tap = (locator) => click(page, locator, (x, y) => page.touchscreen.tap(x, y));
    await shown(page, ".bones");
    const [{ dice }, die] = [await game(page), page.locator(".bone").first()];
    await tap(die);
    assert.equal(await die.getAttribute("aria-pressed"), "true");
    await tap(page.getByRole("button", { name: /^Reroll \(2\)/ }));
    assert.equal((await game(page)).dice[0], dice[0]);
    assert.notDeepEqual((await game(page)).dice, dice);
    await look(page, name);
    for (let state = await game(page); state.stage === "fight"; state = await until(page, (next) => next.is_rolling || next.stage !== "fight")) {
      assert.deepEqual(await clashes(page, PANELS), []);
      const [hits, preview] = [await page.locator(".intents .intent-attack").allTextContents(), await page.locator(".preview").innerText()];
      await tap(page.getByRole("button", { name: /^Score/ }));
      const { health } = await until(page, (state) => state.is_rolling || state.stage !== "fight");
      const expected = (/kills|stuns/.test(preview) ? [] : hits).reduce((sum, hit) => sum + Number(hit), Number(preview.match(/costs (\d+)/)?.[1] ?? 0));
      assert.equal(health, Math.max(state.health - expected, 0));
    }
    assert.match(await shown(page, ".summary"), /Victory|Your luck has run out/);
    await look(page, `${name}-summary`);
  });
}

test("keys that come within one frame act in their order", async () => {
  const page = await site.open("play=gambit&encounter=slime&seed=1", CLOCKED);
  await shown(page, ".bones");
  const { dice } = await game(page);
  for (const name of "1234r") await page.keyboard.press(name);
  await frame(page);
  assert.deepEqual((await game(page)).dice.slice(0, 4), dice.slice(0, 4));
  assert.match(await page.locator(".moves").innerText(), /Reroll \(1\)/);
});

test("the released save opens in mid-fight, with its help and its map", async () => {
  const page = await site.open("", CLOCKED);
  await page.evaluate((text) => localStorage.setItem("menagerie.save.gambit.0", text), readFileSync(join(ROOT, "tests/fixtures/format-1/gambit-save.json"), "utf8"));
  await resume(page);
  assert.deepEqual(await game(page).then(({ act, is_rolling }) => [act, is_rolling]), [2, true]);
  await look(page, "hall");
  for (const [name, said] of [["h", /Five of a kind[^]*stuns/], ["m", /The Dicing Hall/]]) {
    await key(page, name);
    assert.match(await shown(page, ".sheet"), said);
    await look(page, (await game(page)).page + "-page");
    await key(page, "Escape");
  }
});
