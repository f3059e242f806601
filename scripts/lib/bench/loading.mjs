// Times the way from the start of navigation to the first frame, on loopback and with nothing cached.
import { launch, serve, settled } from "../site.mjs";
import { median } from "./meter.mjs";

const RUNS = 5;
const LINKS = { title: "", viewer: "monster=ghoul&t=0", battle: "play=descent&encounter=mortuary-chapel&party=4&seed=3" };

const site = await serve();
const rows = {};
for (const [name, link] of Object.entries(LINKS)) {
  rows[name] = {};
  for (const backend of ["webgl2", "webgpu"]) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const browser = await launch();
      const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
      await page.goto(`${site.url}?${link}&backend=${backend}`);
      await settled(page);
      await page.waitForFunction(() => window.menagerie.stats().frames > 0);
      times.push(await page.evaluate(() => window.menagerie.stats().first_frame_ms));
      await browser.close();
    }
    rows[name][`${backend} ms`] = Math.round(median(times));
  }
}
console.table(rows);
site.close();
