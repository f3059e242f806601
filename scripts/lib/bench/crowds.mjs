// The main thread's time for animated crowds, beside three.js.
import { launch, serve, settled } from "../site.mjs";
import { crowdPages } from "./crowd-pages.mjs";
import { median, meter, ownCost, rounded } from "./meter.mjs";

const CANVAS = { width: 320, height: 240 };
/** Each count, and the frames that are timed. As many again come first, to warm up. */
const COUNTS = [[1, 40], [100, 15], [1000, 7], [10_000, 3]];

const [site, browser] = [await serve(), await launch()];
const pages = crowdPages(site);
const [rows, ownMs] = [[], await ownCost(browser)];
for (const [count, frames] of COUNTS) {
  for (const [name, link] of Object.entries(pages)) {
    const { page, time, count: draws } = await meter(browser, CANVAS, ownMs);
    await page.goto(`${site.url}${link}count=${count}`, { timeout: 300_000 });
    if ((await settled(page)) !== "ready") throw new Error(await page.getByRole("alert").textContent());
    const times = [];
    for (let frame = 0; frame < 2 * frames; frame++) times.push(await time());
    const [total, script] = ["total", "script"].map((key) => rounded(median(times.slice(frames).map((it) => it[key]))));
    rows.push({ count, name, "main thread ms": total, "of it script": script, ...(await draws()) });
    console.error(`${count}: ${name}, ${total} ms`);
    await page.context().close();
  }
}
console.table(rows);
await browser.close();
site.close();
