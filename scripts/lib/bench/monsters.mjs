// Times the building of each monster.
import { launch, serve, settled } from "../site.mjs";
import { median } from "./meter.mjs";

const RUNS = 5;

const [site, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
await page.goto(`${site.url}?t=0&ui=0&backend=webgpu`);
await settled(page);

/** Shows a link, waits until the GPU has drawn it, and returns its stats. */
async function measure(link) {
  await page.evaluate((query) => window.menagerie.navigate(query), `${link}&ui=0`);
  await page.screenshot({ timeout: 300_000 });
  return page.evaluate(() => window.menagerie.stats());
}

const monsters = {};
for (const id of await page.evaluate(() => window.menagerie.monsters())) {
  const builds = [];
  const stalls = [];
  for (let run = 0; run < RUNS; run++) {
    // Another figure is shown in between, or the rig would be reused.
    await measure("monster=warden&t=0");
    // Meshes that the browser has kept would be read, and not built.
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    const { build_ms, longest_slice_ms } = await measure(`monster=${id}&t=0`);
    builds.push(build_ms);
    stalls.push(longest_slice_ms);
  }
  monsters[id] = { "build ms": Math.round(median(builds)), "longest slice ms": Math.round(median(stalls)) };
  for (const lod of ["near", "mid", "far"]) {
    monsters[id][lod] = (await measure(`monster=${id}&t=0&lod=${lod}`)).monster.triangles;
  }
}
console.table(monsters);
console.log(`Median build: ${median(Object.values(monsters).map((row) => row["build ms"]))} ms`);

await browser.close();
site.close();
