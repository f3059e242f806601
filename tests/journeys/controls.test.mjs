import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadPortraits, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, STRIKE, canvas, difference, frames, harness, parameter, snapshot, stats } from "./harness.mjs";

const site = harness();
// Half the pixels each way keeps a software GPU quick while playing.
const QUICK = "dpr=0.5&backend=webgl2";

test("the keyboard steps, jumps and plays, and the address follows", async () => {
  const page = await site.open(`${STRIKE}&${QUICK}`);
  const steps = [["ArrowRight", 717], ["Shift+ArrowLeft", 716], ["]", 780], ["[", 620], ["End", 1339], ["Home", 0]];
  for (const [key, ms] of steps) {
    await page.keyboard.press(key);
    await frames(page);
    assert.deepEqual([(await snapshot(page)).t_ms, await parameter(page, "t")], [ms, String(ms)], key);
  }
  await page.getByRole("button", { name: "Hurt" }).click();
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.menagerie.snapshot().t_ms > 100);
  assert.deepEqual([await parameter(page, "t"), await parameter(page, "overlay")], [null, "hurt"]);
  await page.keyboard.press("Space");
  await frames(page);
  assert.equal(await parameter(page, "t"), String((await snapshot(page)).t_ms));
});

test("dragging the timeline pauses, and writes the address only on release", async () => {
  const page = await site.open(`monster=ghoul&track=attack.rake&${QUICK}`);
  const { x, y, width } = await page.getByRole("slider").boundingBox();
  await page.mouse.move(x + 5, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - 80, { steps: 5 });
  await frames(page);
  const { t_ms, sample } = await snapshot(page);
  assert.ok(Math.abs(t_ms - 670) <= 2 && sample.active);
  assert.equal(await parameter(page, "t"), null);
  await page.mouse.up();
  await frames(page);
  assert.equal(await parameter(page, "t"), String(t_ms));
});

test("long: after orbiting, panning, zooming and switching things, the copied link gives the same picture", async () => {
  const page = await site.open(`${STRIKE}&${QUICK}`, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  const before = await canvas(page);
  for (const button of ["left", "right"]) {
    await page.mouse.move(500, 250);
    await page.mouse.down({ button });
    await page.mouse.move(537, 261, { steps: 3 });
    await page.mouse.up({ button });
  }
  await page.mouse.wheel(0, -233);
  await page.waitForFunction(() => !new URLSearchParams(location.search).get("camera")?.endsWith(",7") && location.search.includes("pan="));
  for (const name of ["Mid", "Sockets", "Attack", "Shadows"]) await page.getByRole("button", { name, exact: true }).click();
  await page.getByLabel("Facing").fill("90");
  await page.getByRole("tab", { name: "Cost" }).click();
  await frames(page);
  const after = await canvas(page);
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("Link copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, page.url());
  assert.ok(difference(before, after).plain > 0.05);
  assert.equal(difference(after, await canvas(await site.open(link))).mean, 0);
});

test("the cost tab shows the measured figures against the budget", async () => {
  site.extra.set("tight.json", JSON.stringify({ format: 1, id: "tight", extends: "ghoul", budgets: { near_triangles: 100 } }));
  const page = await site.open("src=tight.json&t=0&lod=near&tab=cost");
  const triangles = (await stats(page)).monster.triangles.toLocaleString("en");
  assert.equal(await page.locator(".budget").first().textContent(), `Triangles${triangles} of 100, over budget`);
});

test("long: the title leads to the viewer, the gallery searches, and Back returns", async () => {
  const page = await site.open(QUICK);
  await page.getByRole("link", { name: "Viewer" }).click();
  await settled(page);
  const portraits = await loadPortraits(page);
  assert.ok(portraits.length > 3 && portraits.every(({ status }) => status === "fulfilled"), "run scripts/pictures");
  await page.getByRole("searchbox").fill("INSECT");
  assert.equal(await page.getByRole("navigation", { name: "Gallery" }).getByRole("link", { name: "Ghoul" }).count(), 0);
  await page.getByRole("navigation", { name: "Gallery" }).getByRole("link").filter({ hasText: "Moth" }).click();
  await settled(page);
  assert.equal((await snapshot(page)).monster, "carrion-moth");
  await page.goBack();
  await page.waitForFunction(() => window.menagerie.snapshot().monster === "ghoul");
});

test("long: the rig tree marks a joint, and Save PNG saves the canvas", async () => {
  const page = await site.open(`${STRIKE}&tab=rig&backend=webgl2`);
  const before = await canvas(page);
  await page.getByRole("button", { name: "wrist-r" }).click();
  await frames(page);
  const place = (await snapshot(page)).joints["wrist-r"].map((axis) => axis.toFixed(2)).join(", ");
  assert.equal(await page.locator(".tree [aria-pressed=true] small").textContent(), place);
  const marked = await canvas(page);
  assert.ok(difference(before, marked).plain > 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save PNG" }).click()]);
  assert.equal(download.suggestedFilename(), "ghoul.attack.rake.active.mid.png");
  const saved = readFileSync(await download.path());
  assert.deepEqual([saved.readUInt32BE(16), saved.readUInt32BE(20)], await page.locator("canvas").evaluate((canvas) => [canvas.width, canvas.height]));
  assert.ok(saved.length > marked.length / 2, "it is a picture and not a blank");
});

test("every control has an accessible name", async () => {
  const page = await site.open(STRIKE);
  const unnamed = async () => (await page.locator("body").ariaSnapshot()).match(/- (button|link|combobox|slider|tab|searchbox|spinbutton)\b(?! ").*/g);
  assert.equal(await unnamed(), null);
  await page.getByRole("button", { name: "Next edge" }).evaluate((button) => ["aria-label", "title"].forEach((name) => button.removeAttribute(name)));
  assert.equal((await unnamed()).length, 1);
});

test("long: a seeded run of random presses leaves the page working, with an address that shows the same frame", async () => {
  const page = await site.open(`${STRIKE}&dpr=0.25&backend=webgl2`);
  let seed = 7;
  const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const moves = [
    () => page.keyboard.press(any(["]", "]", "[", "End", "ArrowLeft", "Space", "d", "+", "4"])),
    async () => any(await page.locator(".controls button, .panel button, .gallery a").all()).dispatchEvent("click"),
    async () => {
      const menu = any(await page.locator(".transport .pick:visible").all());
      await menu.selectOption({ index: any([...Array(await menu.locator("option").count()).keys()]) });
    },
  ];
  for (let step = 0; step < 150; step++) {
    await any(moves)();
    await frames(page, 1);
    assert.equal(await settled(page), "ready", `step ${step}`);
  }
  await page.keyboard.press("Home");
  await page.waitForTimeout(1000);
  assert.deepEqual(await snapshot(await site.open(page.url())), await snapshot(page));
});
