// Takes the gallery's portraits and the docs' pictures from the built site.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, launch, loadPortraits, picture, serve, settled } from "./site.mjs";

const PORTRAIT_PIXELS = 112;
const SCREENSHOT = "?monster=ghoul&fixture=attack.rake.startup.mid&camera=-36,12,4.7&pan=-0.4,0.28,-0.25";

const [site, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ viewport: { width: 448, height: 448 }, serviceWorkers: "block" });

/** Writes a PNG as a WebP file that is `width` pixels wide. `quality` is from 0 to 1. The browser is the encoder. */
async function save(png, path, width, quality) {
  const dataUrl = await page.evaluate(async ([base64, resizeWidth, quality]) => {
    const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
    const bitmap = await createImageBitmap(blob, { resizeWidth, resizeQuality: "high" });
    const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return canvas.toDataURL("image/webp", quality);
  }, [png.toString("base64"), width, quality]);
  writeFileSync(join(ROOT, path), Buffer.from(dataUrl.split(",")[1], "base64"));
  console.log(path);
}

// Each monster and hero gets a portrait, and a card for the sheet of them all.
await page.goto(`${site.url}?t=0&ui=0`);
await settled(page);
const cards = [];
for (const folder of ["monsters", "heroes"]) {
  for (const id of readdirSync(join(ROOT, "assets", folder)).map((file) => basename(file, ".json"))) {
    const shot = (fixture) => picture(page, `monster=${id}&fixture=${fixture}&camera=close&hero=0&effects=0&ui=0`);
    const portrait = await shot("state.idle.start");
    await save(portrait, `web/portraits/${id}.webp`, PORTRAIT_PIXELS, 0.7);
    const name = (await page.title()).split(" · ")[0];
    // An ambusher's idle is its disguise.
    const hides = readFileSync(join(ROOT, "assets", folder, `${id}.json`), "utf8").includes('"ambush"');
    const png = hides ? await shot("state.windup.end") : portrait;
    cards.push({ name, base64: png.toString("base64") });
  }
}

const sheet = await browser.newPage({ viewport: { width: 1920, height: 100 } });
await sheet.evaluate(async (cards) => {
  document.body.style = "display: flex; flex-wrap: wrap; justify-content: center; margin: 0; background: #0e0f17";
  for (const { name, base64 } of cards) {
    const image = Object.assign(new Image(213, 213), { src: `data:image/png;base64,${base64}` });
    const card = document.body.appendChild(document.createElement("div"));
    card.style = "width: 213px; padding-bottom: 8px; color: #f0c064; font: 600 17px Georgia, serif; text-align: center";
    card.append(image, name);
    await image.decode();
  }
}, cards);
await save(await sheet.screenshot({ fullPage: true }), "docs/bestiary.webp", 1920, 0.85);

// The rest are screenshots of the viewer and of each game.
const wide = await browser.newPage({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: 1.5 });
await wide.goto(site.url + SCREENSHOT);
await settled(wide);
await loadPortraits(wide);
await save(await wide.screenshot(), "docs/viewer.webp", 2040, 0.88);
await wide.goto(`${site.url}?monster=crypt-tyrant&fixture=attack.verdict.startup.end&tab=balance`);
await wide.locator("progress[data-done=true]").waitFor({ state: "attached", timeout: 300_000 });
await loadPortraits(wide);
await save(await wide.screenshot(), "docs/balance.webp", 2040, 0.85);
await wide.goto(`${site.url}?play=descent&encounter=mortuary-chapel&party=3&seed=3&dpr=1.5`);
await wide.locator(".orders").waitFor({ timeout: 300_000 });
await wide.waitForTimeout(6000);
await save(await wide.screenshot({ timeout: 120_000 }), "docs/descent.webp", 2040, 0.85);
await wide.goto(`${site.url}?play=delve&encounter=troll&seed=5&dpr=1.5`);
await wide.locator(".odds").waitFor({ timeout: 300_000 });
for (let turn = 0; turn < 3; turn++) await wide.keyboard.press("f");
await wide.waitForTimeout(6000);
await save(await wide.screenshot({ timeout: 120_000 }), "docs/delve.webp", 2040, 0.85);
await wide.goto(`${site.url}?play=gambit&encounter=croupier&seed=4&dpr=1.5`);
await wide.locator(".bones").waitFor({ timeout: 300_000 });
for (const key of "12") await wide.keyboard.press(key);
await wide.waitForTimeout(6000);
await save(await wide.screenshot({ timeout: 120_000 }), "docs/gambit.webp", 2040, 0.85);
await browser.close();
site.close();
