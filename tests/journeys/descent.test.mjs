// Playing Descent, by keys, touch and a gamepad.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, PHONE, alerts, command, harness, navigate } from "./harness.mjs";
import { beginAlone, fight, frame, game, key, manualClock, press, pressAt, runTo, think, until, walkTo } from "./player.mjs";

const site = harness();
const open = (link, options = DESKTOP) => site.open(link, { ...options, init: manualClock });
const GOBLIN = "play=descent&encounter=goblin&seed=1";

const verdict = (page) => page.locator(".grade").textContent();
const guardUntilRing = async (page) => {
  while ((await until(page, (state) => state.is_choosing || state.ring_ms)).is_choosing) await press(page, /^Guard/);
  return (await game(page)).ring_ms;
};

test("by keys: a new game, the lesson, a weakness, the Book, a level, and on after a reload", async () => {
  const page = await open("");
  await beginAlone(page, "Ranger");
  await page.keyboard.down("w");
  assert.ok((await until(page, (state) => state.in_battle)).t_ms < 5000);
  await page.keyboard.up("w");
  await until(page, (state) => state.is_choosing || state.ring_ms);
  const said = new Set();
  const listen = async () => (await page.locator("#toasts p, .grade, .coach").allTextContents()).forEach((words) => said.add(words));
  await fight(page, () => key(page, "1"), async () => {
    await listen();
    await page.keyboard.press("Space");
  });
  assert.ok([...said].some((words) => words.includes("gold parries")) && [...said].some((words) => words.includes("to hit harder")), [...said].join("\n"));

  await key(page, "b");
  assert.match(await page.locator(".entry").textContent(), /Plague Rat.*Weak to\?\?\?.*finish it with \?\?\?/);
  assert.equal(await page.getByRole("link", { name: "Study it in the viewer" }).getAttribute("href"), "?monster=rat");
  await key(page, "Escape");

  await walkTo(page, [-9, 14]);
  await fight(page, () => key(page, "Space"), () => page.keyboard.press("Space"));
  assert.equal((await game(page)).level, 2);
  await key(page, "p");
  await page.getByText("Points to spend: 3").waitFor();
  const strength = Number((await page.getByText(/^STR \d+$/).textContent()).slice(4));
  for (const name of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await key(page, name);
  await page.getByText(`STR ${strength + 1}`).waitFor();
  await key(page, "Escape");

  await walkTo(page, [-9, 29]);
  for (let state; !(state = await until(page, (next) => next.is_choosing || next.ring_ms >= next.t_ms)).is_choosing; ) {
    await pressAt(page, state.ring_ms, () => page.keyboard.press("Space"));
  }
  await think(page);
  await key(page, "2");
  await until(page, (state) => state.sweep_ms === null);
  await until(page, (state) => state.is_choosing || state.ring_ms, 100);
  assert.equal(await page.getByText("Weakness found: Plague Rat is weak to precision").count(), 1);
  await key(page, "b");
  assert.match(await page.locator(".entry").textContent(), /Weak to(precision|Aimed Shot).*finish it with Aimed Shot/i);

  const before = await game(page);
  await page.reload();
  await settled(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByRole("dialog", { name: "Paused" }).waitFor();
  assert.deepEqual({ ...(await game(page)), faces: null }, { ...before, page: "pause", faces: null });
});

test("long: by touch: walking to a fight, a perfect parry, and every control on screen", async () => {
  const page = await open("", PHONE);
  await page.getByRole("button", { name: "Play" }).tap();
  await page.getByRole("button", { name: "Descend" }).tap();
  await page.locator(".dock").waitFor();
  while (!(await until(page, () => true)).in_battle) {
    await page.touchscreen.tap(195, 230);
    for (let i = 0; i < 4; i++) await frame(page, 240);
  }
  await until(page, (state) => state.is_choosing || state.ring_ms);
  const order = async () => {
    for (const button of await page.locator("#game button:visible").all()) {
      const { x, y, width, height } = await button.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 390.5 && y + height <= 844.5 && height >= 34, await button.textContent());
    }
    await page.getByRole("button", { name: /^Guard/ }).tap();
    await frame(page);
  };
  while ((await until(page, (state) => state.is_choosing || state.ring_ms)).is_choosing) await order();
  const mark = (await game(page)).ring_ms;
  await pressAt(page, mark, () => page.touchscreen.tap(195, 420));
  await until(page, (state) => state.t_ms > mark);
  assert.equal(await verdict(page), "Perfect parrydead on");
  const strike = () => page.getByRole("button", { name: /^Strike/ }).tap();
  assert.equal((await fight(page, strike, () => page.touchscreen.tap(195, 420))).standing, "playing");
});

test("long: one press time gets one grade at 15, 60 and 144 frames a second", async () => {
  for (const [error, words] of [[-20, "Perfect parry20 ms early"], [81, "Dodge81 ms late"]]) {
    for (const rate of [15, 60, 144]) {
      const page = await open(GOBLIN);
      const mark = await guardUntilRing(page);
      await until(page, (state) => state.t_ms > mark - 400, 100);
      await pressAt(page, mark + error, () => page.keyboard.press("Space"), 1000 / rate);
      await until(page, (state) => state.t_ms > mark, 1000 / rate);
      assert.equal(await verdict(page), words, `${rate}`);
      await page.close();
    }
  }
});

test("the needles of the sweep and the ring are on their marks at the very time, and short of them before", async () => {
  const page = await open(GOBLIN);
  /** The needle's transform a tenth of a second before a time, and then at it. */
  const approach = async (mark) => {
    const all = [];
    for (const t_ms of [mark - 100, mark]) {
      await runTo(page, t_ms);
      all.push(await page.locator(".needle").evaluate((needle) => new DOMMatrix(getComputedStyle(needle).transform).toJSON()));
    }
    return all;
  };
  const ring = await approach(await guardUntilRing(page));
  assert.deepEqual(ring.map(({ a, b }) => Math.round((Math.atan2(b, a) * 180) / Math.PI) + 0), [-24, 0]);
  await until(page, (state) => state.is_choosing);
  await key(page, "1");
  const sweep = await approach((await until(page, (state) => state.sweep_ms, 100)).sweep_ms);
  const { width } = await page.locator(".sweep").boundingBox();
  assert.deepEqual(sweep.map(({ e }) => Math.round((e / width) * 100)), [40, 50]);
});

test("the ring stays in its place when a press rewrites it", async () => {
  const page = await open(GOBLIN);
  await runTo(page, (await guardUntilRing(page)) - 50);
  const before = await page.locator(".dial").boundingBox();
  await page.keyboard.press("Space");
  await frame(page, 0);
  assert.ok(before.x > 0 && before.y > 0);
  assert.deepEqual(await page.locator(".dial.spent").boundingBox(), before);
});

test("a game follows the system's reduced motion when it changes", async () => {
  const page = await open(GOBLIN);
  for (const [reducedMotion, count] of [["reduce", 0], ["no-preference", 1]]) {
    await page.evaluate(() => {
      window.query = matchMedia("(prefers-reduced-motion: reduce)");
      window.changed = new Promise((resolve) => (window.query.onchange = () => resolve()));
    });
    await page.emulateMedia({ reducedMotion });
    await page.evaluate(() => window.changed);
    await key(page, "Escape");
    assert.equal(await page.locator(".moving").count(), count, reducedMotion);
  }
});

test("a defeat offers another try, and a hidden tab pauses", async () => {
  const page = await open("play=descent&encounter=throne&level=1&seed=1");
  assert.equal((await fight(page, () => key(page, "1"), () => {})).standing, "defeated");
  await page.getByRole("dialog", { name: "Defeat" }).waitFor();
  await think(page);
  await key(page, "Space");
  assert.ok((await until(page, (state) => state.is_choosing || state.ring_ms)).in_battle);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const { t_ms } = await game(page);
  await frame(page, 240);
  assert.deepEqual([(await game(page)).t_ms, await page.getByRole("dialog", { name: "Paused" }).count()], [t_ms, 1]);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a gamepad starts a game, walks, orders and times a strike", async () => {
  const page = await open("");
  await page.evaluate(() => {
    window.pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0], timestamp: 0 };
    navigator.getGamepads = () => [null, window.pad];
    window.dispatchEvent(new Event("gamepadconnected"));
  });
  const set = (button, pressed) => page.evaluate(([button, pressed]) => {
    window.pad.buttons[button].pressed = pressed;
    window.pad.timestamp = performance.now();
  }, [button, pressed]);
  const tap = async (button) => {
    for (const pressed of [true, false]) await set(button, pressed).then(() => frame(page));
    await frame(page);
  };
  await set(0, true);
  await page.getByRole("button", { name: "Descend" }).waitFor();
  await set(0, false).then(() => think(page));
  await tap(0);
  await until(page, () => true);
  await page.evaluate(() => (window.pad.axes = [0, -1]));
  await until(page, (state) => state.in_battle);
  await page.evaluate(() => (window.pad.axes = [0, 0]));
  await until(page, (state) => state.is_choosing || state.ring_ms);
  assert.equal((await fight(page, () => tap(0), () => set(0, true).then(() => frame(page)).then(() => set(0, false)))).standing, "playing");
  await tap(9);
  assert.equal((await game(page)).page, "pause");
});

test("long: a rebound key, a calibration and the assist all change play, and are remembered", async () => {
  const page = await open(GOBLIN);
  await key(page, "Escape");
  await press(page, "Settings");
  for (const name of ["Escape", "k"]) {
    await press(page, /^Press, or choose/);
    await key(page, name);
  }
  await page.getByRole("button", { name: "Pause, or back: Esc / B" }).waitFor();
  await press(page, "Calibrate");
  for (let i = 0; i < 7; i++) {
    await page.evaluate(() => window.turnClock(1400 - (performance.now() % 1400) + 120, false));
    await key(page, "k");
  }
  await page.getByText("120 ms").waitFor();
  await page.reload();
  await settled(page);
  await pressAt(page, (await guardUntilRing(page)) + 120, () => page.keyboard.press("k"));
  assert.equal(await verdict(page), "Perfect parrydead on");
  await key(page, "Escape");
  for (const name of ["Settings", "Timing assist", "Back", "Resume"]) await think(page).then(() => press(page, name));
  assert.equal((await fight(page, () => key(page, "1"), () => {})).standing, "victorious");
  assert.equal(await page.locator(".dial, .sweep").count(), 0);
});

test("a link opens any encounter or monster, and names the nearest to a wrong one", async () => {
  const page = await site.open("play=descent&encounter=bone-choir&seed=4&party=3&dpr=0.25");
  assert.deepEqual([(await game(page)).zone, await page.locator(".card").count()], ["ossuary", 3]);
  assert.match(await navigate(page, "play=descent&encounter=bone-chior"), /nearest: bone-choir/);
  assert.equal((await game(page)).zone, "ossuary");
  assert.equal(await navigate(page, "play=descent&encounter=slime&dpr=0.25"), undefined);
  assert.deepEqual([(await game(page)).zone, await alerts(page)], ["pit", []]);
});

test("the viewer's own edited monster can be fought, and is still there afterwards", async () => {
  const mine = { ...command("show", "goblin"), name: "<b>Mine</b>" };
  mine.stats.max_health = 7;
  site.extra.set("mine.json", JSON.stringify(mine));
  const page = await open("src=mine.json&fixture=state.idle.start");
  await page.getByRole("button", { name: "Fight this monster" }).click();
  await page.locator(".tag", { hasText: "<b>Mine</b>7" }).waitFor({ state: "attached" });
  assert.equal((await fight(page, () => key(page, "1"), () => page.keyboard.press("Space"))).standing, "victorious");
  await think(page);
  await press(page, "Back to the viewer");
  while ((await game(page)) !== null) await frame(page);
  await page.getByRole("heading", { name: /<b>Mine<\/b>/ }).waitFor();
});

test("long: on a phone, a fight and the title take the whole screen, whichever of the viewer's sheets was open", async () => {
  for (const [sheet, role, name] of [["Monsters", "button", /^Fight/], ["View", "button", /^Fight/], ["Frames", "link", /Menagerie/]]) {
    const page = await site.open("monster=goblin&t=0&dpr=0.25", PHONE);
    await page.getByRole("navigation", { name: "Sheets" }).getByRole("button", { name: sheet }).tap();
    await page.getByRole(role, { name }).tap();
    await page.locator("#game, .title").waitFor({ state: "attached" });
    assert.deepEqual(await page.locator(".stage").boundingBox(), { x: 0, y: 0, ...PHONE.viewport }, sheet);
    await page.close();
  }
});

const MODELS = process.env.MENAGERIE_MODELS;

test("an imported model can be fought", { skip: !MODELS && "MENAGERIE_MODELS is not set" }, async () => {
  site.extra.set("Fox.glb", readFileSync(join(MODELS, "khronos-samples/Fox/glTF-Binary/Fox.glb")));
  const page = await site.open("src=Fox.glb&tab=import&t=0&level=9", { ...DESKTOP, init: manualClock });
  await page.getByRole("button", { name: "Make it a monster" }).click();
  await page.getByLabel("scale", { exact: true }).waitFor();
  await page.getByRole("button", { name: "Fight this monster" }).click();
  await page.locator(".tag").waitFor({ state: "attached" });
  assert.equal((await fight(page, () => key(page, "1"), () => page.keyboard.press("Space"))).standing, "victorious");
});

test("long: a ground wave is jumped with its own key, and the press that parries does not answer it", async () => {
  for (const [name, words] of [["w", /^Perfect jump/], ["Space", /a wave must be jumped/]]) {
    const page = await open("play=descent&encounter=belfry&party=3&level=12&seed=3&quality=low");
    for (;;) {
      const state = await until(page, (next) => next.is_choosing || next.ring_ms >= next.t_ms);
      if (state.ring_answer === "jump") break;
      if (state.is_choosing) await think(page).then(() => press(page, /^Guard/));
      else await pressAt(page, state.ring_ms, () => page.keyboard.press("Space"));
    }
    const mark = (await game(page)).ring_ms;
    await pressAt(page, mark, () => page.keyboard.press(name));
    await until(page, (state) => state.t_ms > mark + 220, 100);
    assert.match(await verdict(page), words);
    await page.close();
  }
});
