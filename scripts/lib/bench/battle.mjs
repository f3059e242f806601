// Times the frames of a full party in one of Descent's busiest rooms, with its panels, effects and sound. An argument picks one back end.
import { launch, serve, settled } from "../site.mjs";
import { median, meter, ownCost, rounded } from "./meter.mjs";

const ROOMS = ["mortuary-chapel"];
/** Frames are timed in bursts, with untimed play between them, so that they sample the whole fight. */
const BURSTS = 20;
const FRAMES_PER_BURST = 8;

const [site, browser] = await Promise.all([serve(), launch()]);
const ownMs = await ownCost(browser);
const rows = [];
for (const room of ROOMS) {
  for (const backend of process.argv[2] ? [process.argv[2]] : ["webgl2", "webgpu"]) {
    const { page, step, time } = await meter(browser, { width: 1280, height: 720 }, ownMs);
    await page.goto(`${site.url}?play=descent&encounter=${room}&party=4&seed=3&dpr=0.25&quality=high&backend=${backend}`);
    await settled(page);
    while (!(await page.locator(".orders").count())) await step(230);
    const frames = [];
    for (let burst = 0; burst < BURSTS && (await page.evaluate(() => window.menagerie.game().in_battle)); burst++) {
      await page.keyboard.press("Space");
      for (let skip = 0; skip < 3; skip++) await step(230);
      for (let frame = 0; frame < FRAMES_PER_BURST; frame++) {
        const times = await time();
        const stats = await page.evaluate(() => window.menagerie.stats());
        frames.push({ ...times, ...stats });
      }
    }
    const sorted = (key) => frames.map((frame) => frame[key]).sort((a, b) => a - b);
    rows.push({
      room,
      backend,
      frames: frames.length,
      "main thread ms": rounded(median(sorted("total"))),
      "of it script": rounded(median(sorted("script"))),
      "slowest tenth from": rounded(sorted("total")[Math.floor(frames.length * 0.9)]),
      "most draw calls": sorted("draw_calls").at(-1),
      allocations: median(sorted("allocations")),
    });
    await page.context().close();
  }
}
console.table(rows);
await browser.close();
site.close();
