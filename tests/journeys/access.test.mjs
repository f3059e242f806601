// axe-core on the viewer and on each menu. The games' own journeys run it on the screens that they reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, STRIKE, harness, navigate } from "./harness.mjs";
import { clashes, faults, looker } from "./look.mjs";
import { fight, frame, key, manualClock, press, shown, until } from "./player.mjs";

const site = harness();
const look = looker("menu");
const CLOCKED = { ...DESKTOP, init: manualClock };

for (const [name, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${name}: each tab of the viewer, the ring and an error`, async () => {
    const page = await site.open(`${STRIKE}&dpr=0.25`, options);
    for (const link of [...["frames", "rig", "cost", "checks", "source", "balance"].map((tab) => `${STRIKE}&tab=${tab}`), "monster=ghoul&ring=1&t=9000&tab=ring", "monster=nobody"]) {
      await navigate(page, `${link}&dpr=0.25`);
      if (/checks|source/.test(link)) await page.locator(".verdict[data-verdict=conforms]").waitFor({ state: "attached" });
      assert.deepEqual(await faults(page), [], link);
    }
    await page.evaluate(() => document.body.append(document.createElement("button")));
    assert.match((await faults(page)).join(), /^button-name/);
  });
}

test("the title, and each game's way in", async () => {
  const page = await site.open("dpr=0.25", CLOCKED);
  await look(page, "title");
  for (const [name, title] of Object.entries({ Play: "Descent", Delve: "Delve", Gambit: "Gambit" })) {
    await press(page, name);
    await shown(page, ".lobby");
    await look(page, name);
    assert.equal(await page.title(), `${title} · Menagerie`);
    if (name === "Delve") {
      await press(page, "How to delve");
      await look(page, "help");
      const scrolled = () => page.locator(".sheet .body").evaluate((body) => body.scrollTop);
      await key(page, "ArrowDown");
      assert.ok((await scrolled()) > 0, "the arrows scroll a page that has only words");
      await key(page, "ArrowUp");
      assert.equal(await scrolled(), 0);
      await key(page, "Escape");
    }
    await key(page, "Escape");
    await page.getByRole("button", { name }).waitFor();
  }
});

test("long: Descent's crypt, its menus, a battle and its end", async () => {
  const page = await site.open("play=descent&party=2&seed=1", CLOCKED);
  await look(page, "crypt");
  for (const name of ["p", "b", "m"]) {
    await key(page, name);
    await look(page, await page.evaluate(() => window.menagerie.game().page));
    await key(page, "Escape");
  }
  await key(page, "Escape");
  await look(page, "pause");
  for (const name of [/^Settings/, /^Calibrate/]) {
    await press(page, name);
    await look(page, name.source.slice(1));
  }
  const battle = await site.open("play=descent&encounter=rat&party=4&seed=1", CLOCKED);
  await until(battle, (state) => state.is_choosing);
  await look(battle, "battle");
  assert.deepEqual(await clashes(battle, ".order > *, .shortcuts, .orders"), []);
  await fight(battle, () => key(battle, "1"), () => frame(battle));
  await shown(battle, ".sheet");
  await look(battle, "victory");
});
