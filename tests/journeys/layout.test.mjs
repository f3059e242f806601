// The most crowded fights on small screens: nothing covers a face, a health bar or a control, and all is big enough.
import assert from "node:assert/strict";
import { test } from "node:test";
import { obey } from "./gambler.mjs";
import { command, harness } from "./harness.mjs";
import { frame, game, key, manualClock, press, shown, think, until } from "./player.mjs";

const site = harness();
const SCREENS = [[360, 560], [390, 664], [740, 340], [1280, 720]].map(([width, height]) => ({ width, height }));
const PANELS = ".tag, .card, .orders button, .aims button, .order, .coach, .standing, .shortcuts button, .table, .intents .sign, .plate, .odds, .exchange, .actions button";

/** Runs in the page. Gives a sentence for each fault. `faces` are from 0 to 1 across and down. */
function measure({ panels, faces, leastControl }) {
  const shownOf = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility({ opacityProperty: true }));
  const nameOf = (element) => `${element.className} "${element.textContent.slice(0, 24)}"`;
  const boxOf = (element) => element.getBoundingClientRect();
  const overlap = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  const faults = [];
  const covers = shownOf(panels);
  for (const cover of covers) {
    const box = boxOf(cover);
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) faults.push(`${nameOf(cover)} leaves the screen`);
    for (const other of covers.filter((other) => covers.indexOf(other) < covers.indexOf(cover) && !other.contains(cover))) {
      if (overlap(box, boxOf(other))) faults.push(`${nameOf(cover)} overlaps ${nameOf(other)}`);
    }
    for (const [x, y] of faces.map(([across, down]) => [across * innerWidth, down * innerHeight])) {
      if (overlap(box, { left: x - 6, right: x + 6, top: y - 6, bottom: y + 6 })) faults.push(`${nameOf(cover)} covers a face`);
    }
  }
  if (faces.flat().some((share) => share < 0 || share > 1)) faults.push("a face is off the screen");
  for (const control of shownOf("#game button")) {
    const { left, top, right, bottom, width, height } = boxOf(control);
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) faults.push(`${nameOf(control)} leaves the screen`);
    if (Math.min(width, height) < leastControl - 0.5) faults.push(`${nameOf(control)} is ${width} by ${height}`);
  }
  for (const element of shownOf("#game *")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (hasText && size > 0 && size < 12) faults.push(`${nameOf(element)} has text of ${size} px`);
  }
  return faults;
}

async function faultsOf(page) {
  for (let count = 0; count < 9; count++) await frame(page, 240);
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (const animation of document.getAnimations()) animation.finish();
  });
  const state = await game(page);
  const faces = state.faces ?? [state.place, ...state.foes.map((foe) => foe.place)];
  assert.ok(faces.length > 0);
  return page.evaluate(measure, { panels: PANELS, faces, leastControl: 44 });
}

const untilChoosing = (page) => until(page, (state) => state.is_choosing);
const FIGHTS = {
  "five foes and every skill": { link: "play=descent&encounter=vestry&party=4&level=12&seed=1", play: untilChoosing },
  "an elite with a part and a pack": { link: "play=descent&encounter=belfry&party=4&level=6&seed=1", play: untilChoosing },
  "a cast": {
    link: "play=descent&encounter=shroud-loft&party=4&seed=1",
    async play(page) {
      for (await untilChoosing(page); !(await page.locator(".tag .cast").count()); await untilChoosing(page)) {
        await think(page);
        await press(page, /^Guard/);
      }
    },
  },
  "the bag": {
    link: "play=descent&encounter=mortuary-chapel&party=4&seed=3",
    async play(page) {
      await untilChoosing(page);
      await think(page);
      await press(page, /^Item/);
      await page.getByRole("button", { name: "Back" }).waitFor();
    },
  },
  "Delve's dice and odds": {
    link: "play=delve&encounter=troll&seed=5",
    async play(page) {
      await shown(page, ".odds");
      await key(page, "o");
      for (let turn = 0; turn < 4; turn++) await think(page).then(() => key(page, "f"));
    },
  },
  "long: three foes in Gambit": {
    link: "play=gambit&seed=1",
    async play(page) {
      for (const step of command("simulate", "--rules", "gambit", "--trace", "--seed", "1")) {
        await obey(page, step.command);
        if ((await game(page)).faces.length === 3) return;
      }
      assert.fail("this run never meets three foes");
    },
  },
  "Gambit's hexing boss": { link: "play=gambit&encounter=croupier&seed=4", play: (page) => shown(page, ".bones") },
};

for (const [name, { link, play }] of Object.entries(FIGHTS)) {
  test(`${name}: at four sizes, nothing covers a face, a health bar or a control`, async () => {
    const page = await site.open(`${link}&quality=low`, { viewport: SCREENS[3], hasTouch: true, init: manualClock });
    await play(page);
    const faults = [];
    for (const viewport of SCREENS) {
      await page.setViewportSize(viewport);
      while ((await page.locator("#view canvas").evaluate((canvas) => canvas.width)) !== viewport.width) await frame(page);
      faults.push(...(await faultsOf(page)).map((fault) => `${viewport.width}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  });
}

test("long: the ring's controls are on the smallest screens, and big enough", async () => {
  for (const viewport of SCREENS.slice(0, 3)) {
    const page = await site.open("monster=ghoul&ring=1&t=3000&quality=low&dpr=0.25", { viewport, hasTouch: true, isMobile: true });
    const stage = await page.locator(".stage").boundingBox();
    const controls = await page.locator(".pad button, .stick").all();
    assert.equal(controls.length, 3);
    for (const { x, y, width, height } of await Promise.all(controls.map((control) => control.boundingBox()))) {
      assert.ok(x >= stage.x && y >= stage.y && x + width <= stage.x + stage.width && y + height <= stage.y + stage.height);
      assert.ok(Math.min(width, height) >= 44);
    }
    await page.close();
  }
});

test("the measure finds a tag on a face, a small button and small print", async () => {
  const page = await site.open("play=descent&encounter=goblin&seed=1&quality=low", { viewport: SCREENS[3], init: manualClock });
  await untilChoosing(page);
  await page.addStyleTag({ content: "#game .tag { height: 300px; margin-top: 300px; font-size: 9px; } #game .shortcuts button { min-height: 0; height: 20px; }" });
  const faults = (await faultsOf(page)).join("\n");
  for (const words of [/covers a face/, /by 20/, /text of 9 px/]) assert.match(faults, words);
});
