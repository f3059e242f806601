// Times single frames by the main thread's own CPU clock, which leaves out its waits for the software GPU.
import { countDraws } from "../../../tests/journeys/count-draws.mjs";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const rounded = (ms) => Number(ms.toFixed(2));

/** Runs in the page. Once the page is ready, frames and time come only from `step`, and `drain` waits for the GPU. */
function takeOverClock() {
  const realNow = performance.now.bind(performance);
  const realFrame = window.requestAnimationFrame.bind(window);
  const waiting = [];
  let now = null;
  let queue = null;
  performance.now = () => now ?? realNow();
  const isLoading = () => document.documentElement.dataset.state === "loading";
  window.requestAnimationFrame = (callback) => (isLoading() ? realFrame(callback) : waiting.push(callback));
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
  const adapter = window.GPUAdapter?.prototype ?? {};
  const { requestDevice } = adapter;
  adapter.requestDevice = async function (request) {
    const device = await requestDevice.call(this, request);
    queue = device.queue;
    return device;
  };
  window.step = (ms) =>
    new Promise((resolve) =>
      realFrame(() => {
        now = (now ?? realNow()) + ms;
        waiting.splice(0).forEach((callback) => callback(now));
        // The frame's style, layout and paint come before this.
        setTimeout(resolve);
      }),
    );
  window.drain = async () => {
    const gl = queue ? null : document.querySelector("canvas").getContext("webgl2");
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await queue?.onSubmittedWorkDone();
  };
}

/** Gives what the meter itself costs for a frame, in milliseconds, which is its reading of a blank page. */
export async function ownCost(browser) {
  const { page, time } = await meter(browser, { width: 320, height: 240 });
  await page.goto("data:text/html,<canvas></canvas>");
  const times = [];
  for (let frame = 0; frame < 100; frame++) times.push((await time()).total);
  await page.context().close();
  console.log(`The meter's own ${rounded(median(times))} ms a frame is taken off each total.`);
  return median(times);
}

/** Opens a page whose frames are run and timed one at a time. `ownMs` is taken off each total. */
export async function meter(browser, viewport, ownMs = 0) {
  const page = await browser.newPage({ viewport, serviceWorkers: "block" });
  page.on("pageerror", (error) => console.error(error));
  await page.addInitScript(takeOverClock);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const clocks = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const ms = Object.fromEntries(metrics.map((metric) => [metric.name, metric.value * 1000]));
    return { total: ms.TaskDuration - ms.DevToolsCommandDuration, script: ms.ScriptDuration };
  };
  const step = (ms) => page.evaluate((ms) => window.step(ms), ms);
  const drain = () => page.evaluate(() => window.drain());
  return {
    page,
    step,
    /** Gives the milliseconds of the next frame: all that the main thread did, and the part that was script or wasm. */
    async time() {
      await drain();
      const before = await clocks();
      await step(1000 / 60);
      const after = await clocks();
      return { total: after.total - before.total - ownMs, script: after.script - before.script };
    },
    /** Gives the milliseconds on the wall's clock until the GPU has finished the next frame. */
    async timeOnGpu() {
      await drain();
      const began = performance.now();
      await step(1000 / 60);
      await drain();
      return performance.now() - began;
    },
    /** Counts the next frame's draws at the graphics API. Counting slows the page, so it comes after the timing. */
    async count() {
      await page.evaluate(countDraws);
      await step(1000 / 60);
      await drain();
      return page.evaluate(() => window.counted);
    },
  };
}
