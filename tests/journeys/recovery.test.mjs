// What a browser may do to a page at any moment, and a fault of our own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { countDraws } from "./count-draws.mjs";
import { BACKENDS, DESKTOP, SMALL, STRIKE, alerts, canvas, difference, frames, harness, stats } from "./harness.mjs";
import { faults } from "./look.mjs";
import { frame, game, key, manualClock, shown, until } from "./player.mjs";

const site = harness();
const BATTLE = "play=descent&encounter=mortuary-chapel&party=4&seed=3&dpr=0.25";

/** Runs in the page. */
function losable() {
  const { requestDevice } = GPUAdapter.prototype;
  let device;
  GPUAdapter.prototype.requestDevice = async function (request) {
    return (device = await requestDevice.call(this, request));
  };
  window.loseGpu = () => (device ? device.destroy() : document.querySelector("#view canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
}

async function loseGpu(page) {
  const old = await page.locator("#view canvas").elementHandle();
  await page.evaluate(() => window.loseGpu());
  await page.waitForFunction((old) => !old.isConnected, old, { polling: 50 });
}

async function battle(backend = "webgpu", more = "") {
  const page = await site.open(`${BATTLE}&quality=low&backend=${backend}`, { ...DESKTOP, init: `(${losable})(); (${manualClock})(); ${more}` });
  await until(page, (state) => state.is_choosing);
  await key(page, "1");
  await frame(page, 100);
  return page;
}

/** The battle stands paused just as it was, is drawn, and goes on. */
async function isKept(page, before) {
  const drawn = (await stats(page)).frames;
  for (let count = 0; count < 3; count++) await frame(page, 200);
  assert.deepEqual([await game(page), await alerts(page)], [{ ...before, page: "pause" }, []]);
  assert.ok((await stats(page)).frames > drawn);
  await key(page, "Escape");
  await frame(page, 200);
  const { t_ms } = await game(page);
  assert.ok(t_ms > before.t_ms && t_ms <= before.t_ms + 200, `${before.t_ms} to ${t_ms}`);
}

const resize = (page, style) =>
  page.evaluate((style) => new Promise((resolve) => {
    const view = document.getElementById("view");
    view.style = style;
    new ResizeObserver(() => setTimeout(resolve)).observe(view);
  }), style);

for (const backend of BACKENDS) {
  test(`${backend}: the viewer shows the same frame after a lost GPU, a size of zero and another pixel ratio`, async () => {
    const page = await site.open(`${STRIKE}&ui=0&backend=${backend}`, { ...SMALL, init: losable });
    const before = await canvas(page);
    const isSame = async () => assert.equal(difference(before, await frames(page).then(() => canvas(page))).mean, 0);
    await loseGpu(page);
    await isSame();
    await resize(page, "width: 0; height: 0");
    await frames(page);
    await resize(page, "");
    await isSame();

    const session = await page.context().newCDPSession(page);
    for (const deviceScaleFactor of [2, 1]) {
      await session.send("Emulation.setDeviceMetricsOverride", { ...SMALL.viewport, deviceScaleFactor, mobile: false });
      // An emulated ratio, unlike a real one, does not have media queries looked at again. This does.
      await page.emulateMedia({ colorScheme: deviceScaleFactor > 1 ? "dark" : "light" });
      await page.waitForFunction((width) => document.querySelector("#view canvas").width === width, SMALL.viewport.width * deviceScaleFactor);
    }
    await isSame();
    assert.equal((await stats(page)).backend, backend);
  });

  test(`${backend}: a battle loses nothing with its GPU`, async () => {
    const page = await battle(backend);
    const before = await game(page);
    await loseGpu(page);
    await isKept(page, before);
  });
}

test("webgl2: a context that is lost while a shader links is replaced, with no message", async () => {
  const link = `${STRIKE}&ui=0&backend=webgl2`;
  const [page, sound] = [await site.open(link, { ...SMALL, init: losable }), await site.open(`${link}&overlay=wireframe`, SMALL)];
  const old = await page.locator("#view canvas").elementHandle();
  await page.evaluate((link) => {
    const gl = document.querySelector("#view canvas").getContext("webgl2");
    gl.linkProgram = window.loseGpu;
    return window.menagerie.navigate(link);
  }, `${link}&overlay=wireframe`);
  await page.waitForFunction((old) => !old.isConnected, old, { polling: 50 });
  await frames(page);
  assert.deepEqual([difference(await canvas(page), await canvas(sound)).mean, await alerts(page)], [0, []]);
});

test("a battle loses nothing to a size of zero, or to a day in a hidden tab", async () => {
  const page = await battle();
  const before = await game(page);
  await resize(page, "width: 0; height: 0");
  await frame(page);
  await frame(page, 200);
  await resize(page, "");
  await isKept(page, before);

  const later = await game(page);
  for (const hidden of [true, false]) {
    await page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return window.turnClock(hidden ? 86_400_000 : 0, false);
    }, hidden);
  }
  await isKept(page, later);
});

test("a busy battle takes at most 40 draw calls in the low tier, and a frame in which nothing happens allocates nothing of ours", async () => {
  // wgpu allocates the same few blocks in every frame on WebGPU. On WebGL2 its count follows what is drawn.
  const WGPU_ALLOCATIONS = 5;
  const page = await battle("webgpu", `(${countDraws})()`);
  const seen = [];
  for (let count = 0; count < 36; count++) {
    if (count % 6 === 0) await key(page, "Space").then(() => frame(page, 240));
    await page.evaluate(() => (window.counted.draw_calls = 0));
    await frame(page, 16);
    seen.push({ ...(await stats(page)), ...(await page.evaluate(() => window.counted)) });
  }
  const [draws, allocations] = ["draw_calls", "allocations"].map((key) => seen.map((sample) => sample[key]).sort((a, b) => a - b));
  assert.ok(draws[0] > 10 && draws.at(-1) <= 40, `${draws}`);
  assert.equal(allocations[seen.length * 0.75], WGPU_ALLOCATIONS, `${allocations}`);
});

test("a battle asks for no gamepad until one connects, and holds none of the gallery's pictures", async () => {
  const page = await battle("webgl2");
  await page.evaluate(() => {
    window.asked = 0;
    navigator.getGamepads = () => (window.asked++, []);
  });
  const asked = () => frame(page, 16).then(() => frame(page, 16)).then(() => page.evaluate(() => window.asked));
  assert.equal(await asked(), 0);
  await page.evaluate(() => window.dispatchEvent(new Event("gamepadconnected")));
  assert.equal(await asked(), 1);
  assert.equal(await page.locator("img[loading=lazy]").count(), 0);
});

test("long: a slow GPU costs resolution, which dpr= holds", async () => {
  for (const [more, least] of [["", 0.75], ["&dpr=1", 1]]) {
    const page = await site.open(`play=gambit&encounter=slime&seed=1${more}`, { ...DESKTOP, init: manualClock });
    await shown(page, ".bones");
    // The first step down is to the low tier, and the second costs resolution.
    for (let count = 0; count < 32; count++) await frame(page, 100);
    assert.equal((await stats(page)).pixel_ratio, least);
  }
});

test("long: a panic shows its cause, and a link to the game as it stood", async () => {
  const page = await battle();
  const before = await game(page);
  site.expectFault();
  // The program counts on its own elements.
  await page.evaluate(() => document.getElementById("view").remove());
  await page.keyboard.press("Escape").then(() => frame(page)).catch(() => {});
  assert.match(await page.locator("#fault").innerText(), /stopped on a fault[^]*panicked at/);
  assert.deepEqual(await faults(page), []);
  const again = await site.open(await page.locator("#fault a").getAttribute("href"), { ...DESKTOP, init: manualClock });
  const { hash, t_ms } = await game(again);
  assert.deepEqual({ hash, t_ms }, { hash: before.hash, t_ms: before.t_ms });
});
