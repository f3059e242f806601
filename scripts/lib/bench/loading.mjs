// Times the way from the start of navigation to the first frame, on loopback: in a new browser, and then on a second visit.
// If MENAGERIE_BASELINE names the folder of another build, that is timed beside this one.
import { launch, serve, settled } from "../site.mjs";
import { median } from "./meter.mjs";

const RUNS = Number(process.env.MENAGERIE_RUNS ?? 5);
const LINKS = { title: "", viewer: "monster=ghoul&t=0", battle: "play=descent&encounter=mortuary-chapel&party=4&seed=3" };

/** Runs in the page. It notes when a frame has first been drawn of what the link asks for, and not of a loading bar. */
function watchForFirstFrame() {
  window.firstFrame = new Promise((resolve) => {
    const look = () => {
      const isDrawn = window.menagerie?.stats().frames > 0 && !document.querySelector(".loading");
      if (isDrawn) resolve(performance.now());
      else setTimeout(look, 4);
    };
    look();
  });
}

async function visit(page, url) {
  await page.goto(url);
  const ms = await page.evaluate(() => window.firstFrame);
  await settled(page);
  await page.goto("about:blank");
  return ms;
}

const folders = { ...(process.env.MENAGERIE_BASELINE && { baseline: process.env.MENAGERIE_BASELINE }), now: undefined };
const sites = await Promise.all(Object.entries(folders).map(async ([name, folder]) => [name, await serve(folder)]));
const rows = {};
for (const [scene, link] of Object.entries(LINKS)) {
  for (const backend of ["webgl2", "webgpu"]) {
    const times = {};
    for (let run = 0; run < RUNS; run++) {
      for (const [name, site] of sites) {
        const browser = await launch();
        const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
        await page.addInitScript(watchForFirstFrame);
        for (const column of [name, `${name}, again`]) {
          (times[column] ??= []).push(await visit(page, `${site.url}?${link}&backend=${backend}`));
        }
        await browser.close();
      }
    }
    rows[`${scene}, ${backend}`] = Object.fromEntries(Object.entries(times).map(([column, all]) => [column, Math.round(median(all))]));
  }
}
console.table(rows);
for (const [, site] of sites) site.close();
