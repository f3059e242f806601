// Takes the gallery's portraits and the README's screenshot from the built site.
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, launch, picture, serve, settled } from "./site.mjs";

const PORTRAIT_PIXELS = 112;
const SCREENSHOT = "?monster=ghoul&fixture=attack.rake.startup.mid&camera=-36,12,4.7&pan=-0.4,0.28,-0.25";

const [site, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ viewport: { width: 448, height: 448 } });

/** The browser is the encoder. */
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

await page.goto(`${site.url}?t=0&ui=0`);
await settled(page);
for (const file of ["monsters", "heroes"].flatMap((folder) => readdirSync(join(ROOT, "assets", folder)))) {
  const id = basename(file, ".json");
  const portrait = await picture(page, `monster=${id}&fixture=state.idle.start&camera=close&hero=0&ui=0`);
  await save(portrait, `web/portraits/${id}.webp`, PORTRAIT_PIXELS, 0.8);
}

const wide = await browser.newPage({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: 1.5 });
await wide.goto(site.url + SCREENSHOT);
await settled(wide);
await save(await wide.screenshot(), "docs/viewer.webp", 2040, 0.88);
await browser.close();
site.close();
