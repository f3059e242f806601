// Times the way from an edit to its verdict. If MENAGERIE_BASELINE names the folder of another build, that is timed too.
import { launch, serve, settled } from "../site.mjs";
import { median } from "./meter.mjs";

const RUNS = 5;
/** Each edit changes the first match of its pattern, to another value in each run. */
const CHANGES = {
  timing: { pattern: /"startup_ms": \d+/, changed: (run) => `"startup_ms": 60${run}` },
  pose: { pattern: /(?<="poses": [^]*"turn": \{ "[^"]+": \[-?\d+)/, changed: (run) => `.${run + 1}` },
  colour: { pattern: /"color": "#./, changed: (run) => `"color": "#${run}` },
};

/** Runs in the page. It types a text into the Source tab, and gives the milliseconds until its verdict is shown. */
async function edit(text) {
  const field = document.getElementById("source");
  const isPending = () => document.querySelector(".verdict").dataset.verdict === "pending";
  let wasPending = false;
  // The old verdict must first go, and then the new one must come.
  const shown = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      wasPending ||= isPending();
      if (!wasPending || isPending()) return;
      observer.disconnect();
      resolve(performance.now());
    }).observe(document.body, { subtree: true, attributes: true, childList: true });
  });
  const began = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return (await shown) - began;
}

const folders = { ...(process.env.MENAGERIE_BASELINE && { baseline: process.env.MENAGERIE_BASELINE }), now: undefined };
const browser = await launch();
const rows = {};
for (const [build, folder] of Object.entries(folders)) {
  const site = await serve(folder);
  for (const id of ["slime", "ghoul", "crypt-tyrant"]) {
    // The picture is small and plain, so that the software GPU leaves the processor to the checks.
    const page = await browser.newPage({ viewport: { width: 320, height: 240 }, serviceWorkers: "block" });
    await page.goto(`${site.url}?monster=${id}&t=0&tab=source&backend=webgpu&quality=low&dpr=0.25`);
    await settled(page);
    await page.locator(".verdict[data-verdict=conforms]").waitFor({ state: "attached", timeout: 60_000 });
    const text = await page.locator("#source").evaluate((editor) => editor.value);
    const row = (rows[`${id}, ${build}`] = {});
    for (const [name, { pattern, changed }] of Object.entries(CHANGES)) {
      const times = [];
      for (let run = 0; run < RUNS && pattern.test(text); run++) {
        await page.waitForTimeout(400);
        times.push(await page.evaluate(edit, text.replace(pattern, changed(run))));
      }
      row[`${name} edit, ms`] = Math.round(median(times));
    }
    await page.close();
  }
  site.close();
}
console.table(rows);
await browser.close();
