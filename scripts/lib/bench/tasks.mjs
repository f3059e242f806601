// Finds the longest task of the page's main thread while an author edits or imports, and while new monsters are met. It
// goes by that thread's own CPU clock, which leaves out its waits for the software GPU.
import { join } from "node:path";
import { launch, serve, settled } from "../site.mjs";

const MODEL = process.env.MENAGERIE_MODELS && join(process.env.MENAGERIE_MODELS, "khronos-samples/Fox/glTF-Binary/Fox.glb");
const CHEAP = "quality=low&dpr=0.25";

const verdictOf = (page) => page.locator(".verdict:not([data-verdict=pending])").first().waitFor({ state: "attached", timeout: 60_000 });

async function edit(page) {
  const text = await page.locator("#source").evaluate((editor) => editor.value);
  for (const changed of [text.replace(/"startup_ms": \d+/, '"startup_ms": 777'), text.replace(/"color": "#./, '"color": "#1')]) {
    await page.evaluate((text) => {
      const field = document.getElementById("source");
      // The edit is a task of its own, as a keystroke is.
      setTimeout(() => {
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }, changed);
    await page.waitForTimeout(600);
    await verdictOf(page);
  }
}

async function browse(page) {
  for (const id of ["dragon", "crypt-tyrant", "grave-root"]) await page.evaluate((link) => window.menagerie.navigate(link), `monster=${id}&t=0&${CHEAP}`);
}

async function importModel(page) {
  await page.locator("input[type=file]").first().setInputFiles(MODEL);
  await page.getByRole("button", { name: "Make it a monster" }).click();
  await verdictOf(page);
}

async function startGame(page) {
  await page.evaluate((link) => window.menagerie.navigate(link), `play=descent&party=3&seed=3&${CHEAP}`);
  await page.locator(".dock").waitFor();
  await page.locator(".loading").waitFor({ state: "detached" });
}

const SCENES = {
  "Editing the ghoul": { link: "monster=ghoul&t=0&tab=source", before: verdictOf, act: edit },
  "Editing the tyrant": { link: "monster=crypt-tyrant&t=0&tab=source", before: verdictOf, act: edit },
  "Opening three large monsters": { link: "monster=ghoul&t=0", act: browse },
  ...(MODEL && { "Importing the Fox": { link: "monster=ghoul&t=0", act: importModel } }),
  "Entering Descent's first zone": { link: "", act: startGame },
};

const [site, browser] = await Promise.all([serve(), launch()]);
const rows = {};
for (const [name, { link, before, act }] of Object.entries(SCENES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  await page.goto(`${site.url}?${link}&${CHEAP}`);
  await settled(page);
  await before?.(page);
  await page.waitForTimeout(500);
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await act(page);
  await page.waitForTimeout(500);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mainThreads = traceEvents.filter((event) => event.args?.name === "CrRendererMain");
  const isOnMain = (event) => mainThreads.some(({ pid, tid }) => pid === event.pid && tid === event.tid);
  const tasks = traceEvents.filter((event) => event.name.endsWith("RunTask") && event.tdur && isOnMain(event)).map((event) => Math.round(event.tdur / 1000));
  rows[name] = { "longest tasks, ms": tasks.sort((a, b) => b - a).slice(0, 4).join(", ") };
  await page.close();
}
console.table(rows);
await browser.close();
site.close();
