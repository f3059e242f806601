// Plays each game for an hour, with a seeded key each second, and prints the memory in use as the hour goes by.
import { frame, game, manualClock } from "../../../tests/journeys/player.mjs";
import { launch, serve, settled } from "../site.mjs";

const KEYS = {
  descent: ["w", "a", "d", "Space", "Space", "1", "2"],
  delve: ["w", "a", "s", "d", "x", "f", "f", "."],
  gambit: ["1", "2", "3", "r", "f", "f"],
};

const megabytes = (bytes) => Number((bytes / 1e6).toFixed(1));

/** Says whether the game has ended, or has a menu over it. */
const hasStopped = (state) => !state || state.page || /won|lost/.test(state.stage) || (state.standing ?? "playing") !== "playing";

/** Collects the garbage, and gives the table's columns for what is left. */
async function memory(page, session) {
  await session.send("HeapProfiler.collectGarbage");
  const stats = await page.evaluate(() => window.menagerie.stats());
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes } = await session.send("Memory.getDOMCounters");
  return {
    "wasm MB": megabytes(stats.wasm_bytes),
    "in use": megabytes(stats.heap_bytes),
    "GPU MB": megabytes(stats.gpu_bytes),
    "script MB": megabytes(usedSize),
    nodes,
  };
}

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
    const key = keys[seed % keys.length];
    await page.keyboard.down(key);
    await page.evaluate(async () => {
      for (let quarter = 0; quarter < 4; quarter++) await window.turnClock(250);
    });
    await page.keyboard.up(key);
    if (hasStopped(await game(page))) {
      await page.evaluate((link) => void window.menagerie.navigate(link), `play=${mode}&seed=${1 + (second % 3)}&dpr=0.25`);
      await frame(page);
    }
    if (second % 900 === 0) rows.push({ mode, minute: second / 60, ...(await memory(page, session)) });
  }
  await page.context().close();
}
console.table(rows);
await browser.close();
site.close();
