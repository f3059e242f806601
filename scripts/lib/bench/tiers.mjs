// Times each quality tier on the GPU. If MENAGERIE_BASELINE names the folder of another build, that is timed beside them.
import { launch, serve, settled } from "../site.mjs";
import { median, meter } from "./meter.mjs";

const SCENES = {
  title: "",
  viewer: "monster=ghoul&moveset=hunt&ui=0",
  walk: "play=descent&party=3&seed=3",
  battle: "play=descent&encounter=mortuary-chapel&party=4&seed=3",
  delve: "play=delve&seed=5",
  gambit: "play=gambit&encounter=croupier&seed=4",
};
const FRAMES = 5;

const [site, browser] = await Promise.all([serve(), launch()]);
const baseline = process.env.MENAGERIE_BASELINE && (await serve(process.env.MENAGERIE_BASELINE));
const builds = { ...(baseline && { baseline: `${baseline.url}?` }), low: `${site.url}?quality=low&`, high: `${site.url}?quality=high&` };
const rows = {};
for (const [scene, link] of Object.entries(SCENES)) {
  rows[scene] = {};
  for (const [name, start] of Object.entries(builds)) {
    const { page, step, timeOnGpu } = await meter(browser, { width: 1280, height: 720 });
    await page.goto(`${start}${link}&dpr=1`);
    await settled(page);
    while (await page.locator(".loading").count()) await step(16);
    for (let frame = 0; frame < 3; frame++) await step(230);
    const times = [];
    for (let frame = 0; frame < FRAMES; frame++) times.push(await timeOnGpu());
    const { draw_calls, triangles } = await page.evaluate(() => window.menagerie.stats());
    rows[scene][name] = `${Math.round(median(times))} ms, ${draw_calls} calls, ${Math.round(triangles / 1000)}k`;
    await page.context().close();
  }
}
console.table(rows);
await browser.close();
site.close();
baseline?.close();
