// Keyboards, gamepads, sound and drivers that are not ours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, SMALL, STRIKE, alerts, canvas, difference, fillSource, frames, harness, parameter, sourceText, stats } from "./harness.mjs";
import { frame, game, key, manualClock, press, pressAt, shown, until } from "./player.mjs";

const site = harness();
const GOBLIN = "play=descent&encounter=goblin&seed=1";

/** A key of any layout: what it types, and its place. */
async function type(page, key, code, modifiers = 0) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["keyDown", "keyUp"]) await session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
}

/** Runs in the page. The first pad lies idle, and the second is WebKit's, whose times are in seconds. */
function twoPads() {
  const pad = (mapping) => ({ mapping, buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0], timestamp: 0 });
  window.pads = [{ ...pad(""), axes: [-1, -1] }, pad("standard")];
  window.connectPads = () => {
    navigator.getGamepads = () => window.pads;
    window.dispatchEvent(new Event("gamepadconnected"));
  };
  window.setButton = (pad, button, pressed) => {
    window.pads[pad].buttons[button].pressed = pressed;
    window.pads[pad].timestamp = performance.now() / 1000;
  };
}

test("long: AZERTY: the keys are named as that keyboard has them, whether the browser tells the layout or not", async () => {
  const told = () => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"], ["KeyW", "z"], ["KeyS", "s"]]));
  const untold = () => Object.defineProperty(navigator, "keyboard", { value: undefined });
  for (const browser of [told, untold]) {
    const page = await site.open("play=delve&encounter=orc&seed=1", { ...DESKTOP, init: `(${manualClock})(); (${browser})()` });
    await shown(page, ".coach");
    const { position } = await game(page);
    if (browser === untold) {
      await type(page, "w", "KeyZ");
      await frame(page);
      assert.deepEqual((await game(page)).position, position);
    }
    assert.match(await shown(page, ".coach"), /step with Z Q S D and A E W C/);
    await type(page, "z", "KeyW");
    await frame(page);
    assert.deepEqual((await game(page)).position, [position[0], position[1] - 1]);
  }
});

test("Cyrillic and AZERTY: the viewer's shortcuts work", async () => {
  const page = await site.open("monster=warden&track=attack.strike&t=0&tab=source&dpr=0.3");
  await type(page, "ъ", "BracketRight");
  await type(page, "é", "Digit2");
  await frames(page);
  assert.deepEqual([await parameter(page, "t"), await parameter(page, "camera")], ["420", "close"]);
  await fillSource(page, "{");
  await page.getByText("Does not load").waitFor();
  await type(page, "я", "KeyZ", 2);
  await frames(page);
  assert.match(await sourceText(page), /warden/);
});

test("a second pad whose times are in seconds parries dead on, and an unknown one is not taken for a standard one", async () => {
  const page = await site.open(GOBLIN, { ...DESKTOP, init: `(${manualClock})(); (${twoPads})(); window.connectPads()` });
  while ((await until(page, (state) => state.is_choosing || state.ring_ms)).is_choosing) await press(page, /^Guard/);
  const mark = (await game(page)).ring_ms;
  await pressAt(page, mark, () => page.evaluate(() => window.setButton(1, 0, true)), 60);
  await until(page, (state) => state.t_ms > mark);
  assert.equal(await page.locator(".grade").textContent(), "Perfect parrydead on");
  for (const [button, opened] of [[3, null], [1, "pause"]]) {
    await page.evaluate((button) => window.setButton(0, button, true), button);
    await frame(page);
    assert.equal((await game(page)).page, opened);
  }
});

test("a frozen title hears a pad, which walks its choices", async () => {
  const page = await site.open("dpr=0.3", { ...DESKTOP, reducedMotion: "reduce", init: twoPads });
  await page.evaluate(() => window.connectPads());
  for (const button of [13, 13, 0]) {
    for (const pressed of [true, false]) {
      await frames(page);
      await page.evaluate(([button, pressed]) => window.setButton(1, button, pressed), [button, pressed]);
    }
  }
  await page.getByRole("dialog", { name: "Delve" }).waitFor();
});

test("sound that a phone has interrupted is resumed by the next press", async () => {
  const interrupt = () => {
    Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "interrupted" });
    AudioContext.prototype.resume = async () => (window.isResumed = true);
  };
  const page = await site.open(GOBLIN, { ...DESKTOP, init: `(${manualClock})(); (${interrupt})()` });
  await key(page, "b");
  assert.equal(await page.evaluate(() => window.isResumed), true);
});

test("long: a pipeline that WebGPU rejects gives way to WebGL2, or is reported if the link insists", async () => {
  const reject = () => {
    const { createRenderPipeline } = GPUDevice.prototype;
    GPUDevice.prototype.createRenderPipeline = function (recipe) {
      return createRenderPipeline.call(this, { ...recipe, multisample: { count: 3 } });
    };
  };
  const [page, sound] = [await site.open(`${STRIKE}&ui=0`, { ...SMALL, init: reject }), await site.open(`${STRIKE}&ui=0&backend=webgl2`, SMALL)];
  await page.waitForFunction(() => window.menagerie.stats().backend === "webgl2");
  await frames(page);
  assert.deepEqual([difference(await canvas(page), await canvas(sound)).mean, await alerts(page), (await stats(page)).backend], [0, [], "webgl2"]);
  await page.goto(`${site.url}?${STRIKE}&ui=0&backend=webgpu`);
  await page.getByRole("alert").getByText("WebGPU cannot draw the page").waitFor();
});
