// A full party in one of Descent's busiest rooms, with its panels, effects and sound.
import { launch, serve, settled } from "../site.mjs";
import { median, meter, ownCost, rounded } from "./meter.mjs";

const ROOMS = ["mortuary-chapel"];
/** Bursts of timed frames, with untimed play between them, so that they sample the whole fight. */
const [BURSTS, FRAMES] = [20, 8];

const [site, browser] = await Promise.all([serve(), launch()]);
const [rows, ownMs] = [[], await ownCost(browser)];
for (const room of ROOMS) {
  for (const backend of ["webgl2", "webgpu"]) {
    const { page, step, time } = await meter(browser, { width: 1280, height: 720 }, ownMs);
    await page.goto(`${site.url}?play=descent&encounter=${room}&party=4&seed=3&dpr=0.25&backend=${backend}`);
    await settled(page);
    while (!(await page.locator(".orders").count())) await step(230);
    const frames = [];
    for (let burst = 0; burst < BURSTS && (await page.evaluate(() => window.menagerie.game().in_battle)); burst++) {
      await page.keyboard.press("Space");
      for (let skip = 0; skip < 3; skip++) await step(230);
      for (let frame = 0; frame < FRAMES; frame++) frames.push({ ...(await time()), ...(await page.evaluate(() => window.menagerie.stats())) });
    }
    const all = (key) => frames.map((it) => it[key]).sort((a, b) => a - b);
    rows.push({
      room,
      backend,
      frames: frames.length,
      "main thread ms": rounded(median(all("total"))),
      "of it script": rounded(median(all("script"))),
      "slowest tenth from": rounded(all("total")[Math.floor(frames.length * 0.9)]),
      "most draw calls": all("draw_calls").at(-1),
      allocations: median(all("allocations")),
    });
    await page.context().close();
  }
}
console.table(rows);
await browser.close();
site.close();
