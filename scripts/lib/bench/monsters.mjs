// Times the building of each monster, and the way from an edit to its verdict.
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

/** Types a text into the source tab, and returns the milliseconds until its verdict is on the page. */
const edit = (text) =>
  page.evaluate(async (text) => {
    const field = document.getElementById("source");
    const began = performance.now();
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    const isPending = () => document.querySelector(".verdict").dataset.verdict === "pending";
    // The old verdict must first go, and then the new one must come.
    for (const wanted of [true, false]) {
      while (isPending() !== wanted) {
        if (performance.now() - began > 60_000) throw new Error("the edit got no verdict");
        await new Promise((resolve) => setTimeout(resolve, 2));
      }
    }
    return performance.now() - began;
  }, text);

const verdicts = {};
for (const id of ["ghoul", "slime", "crypt-tyrant"]) {
  await page.evaluate((query) => window.menagerie.navigate(query), `monster=${id}&t=0&tab=source`);
  await page.locator(".verdict[data-verdict=conforms]").waitFor({ state: "attached" });
  const text = await page.locator("#source").inputValue();
  const changes = {
    timing: { pattern: /"startup_ms": \d+/, changed: (run) => `"startup_ms": 50${run}` },
    colour: { pattern: /"color": "#./, changed: (run) => `"color": "#${run}` },
  };
  verdicts[id] = {};
  for (const [name, { pattern, changed }] of Object.entries(changes)) {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await edit(text.replace(pattern, changed(run))));
    verdicts[id][`${name} edit to verdict, ms`] = Math.round(median(times));
  }
}
console.table(verdicts);
await browser.close();
site.close();
