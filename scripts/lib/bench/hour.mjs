// An hour of each game in the page, with a seeded key each second. It prints the memory in use as the hour goes by.
import { frame, game, manualClock } from "../../../tests/journeys/player.mjs";
import { launch, serve, settled } from "../site.mjs";

const KEYS = { descent: ["w", "a", "d", "Space", "Space", "1", "2"], delve: ["w", "a", "s", "d", "x", "f", "f", "."], gambit: ["1", "2", "3", "r", "f", "f"] };

const [site, browser] = await Promise.all([serve(), launch()]);
const rows = [];
for (const [mode, keys] of Object.entries(KEYS)) {
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, serviceWorkers: "block" });
  const session = await page.context().newCDPSession(page);
  await page.addInitScript(manualClock);
  await page.goto(`${site.url}?play=${mode}&seed=1&dpr=0.25`);
  await settled(page);
  for (let second = 1, seed = 1; second <= 3600; second++) {
    seed = (seed * 48271) % 2147483647;
    await page.keyboard.down(keys[seed % keys.length]);
    await page.evaluate(async () => {
      for (let quarter = 0; quarter < 4; quarter++) await window.turnClock(250);
    });
    await page.keyboard.up(keys[seed % keys.length]);
    const state = await game(page);
    if (!state || state.page || /won|lost/.test(state.stage) || (state.standing ?? "playing") !== "playing") {
      await page.evaluate((link) => void window.menagerie.navigate(link), `play=${mode}&seed=${1 + (second % 3)}&dpr=0.25`);
      await frame(page);
    }
    if (second % 900 > 0) continue;
    await session.send("HeapProfiler.collectGarbage");
    const [stats, { usedSize }, { nodes }] = [await page.evaluate(() => window.menagerie.stats()), await session.send("Runtime.getHeapUsage"), await session.send("Memory.getDOMCounters")];
    const megabytes = (bytes) => Number((bytes / 1e6).toFixed(1));
    rows.push({ mode, minute: second / 60, "wasm MB": megabytes(stats.wasm_bytes), "in use": megabytes(stats.heap_bytes), "GPU MB": megabytes(stats.gpu_bytes), "script MB": megabytes(usedSize), nodes });
  }
  await page.context().close();
}
console.table(rows);
await browser.close();
site.close();
