// Animated crowds beside three.js: one model, one canvas size, WebGL2, and no shadows in either.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, launch, serve, settled } from "../site.mjs";
import { median, meter, ownCost, rounded } from "./meter.mjs";

const CANVAS = { width: 320, height: 240 };
/** Each count, and the frames that are timed. As many again come first, to warm up. */
const COUNTS = [[1, 40], [100, 15], [1000, 7], [10_000, 3]];
const THREE = ["build/three.module.js", "build/three.core.js", ...["loaders/GLTFLoader", "utils/SkeletonUtils", "utils/BufferGeometryUtils"].map((it) => `examples/jsm/${it}.js`)];
const IMPORTS = { three: "./three/build/three.module.js", "three/addons/": "./three/examples/jsm/" };

/** Khronos's Fox, or without it a bundled monster's export. */
function model() {
  if (process.env.MENAGERIE_MODELS) return join(process.env.MENAGERIE_MODELS, "khronos-samples/Fox/glTF-Binary/Fox.glb");
  const path = join(ROOT, "dist/rat.glb");
  execFileSync("cargo", ["run", "--locked", "-p", "menagerie-cli", "--", "export", "rat", "--lod", "far", "-o", path, "--force"]);
  return path;
}

const [site, browser, glb] = [await serve(), await launch(), readFileSync(model())];
const clip = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12))).animations[0].name;
for (const file of THREE) site.extra.set(`three/${file}`, readFileSync(join(ROOT, "node_modules/three", file)));
site.extra.set("model.glb", glb).set("three-crowd.js", readFileSync(new URL("three-crowd.js", import.meta.url)));
site.extra.set(
  "three.html",
  `<html data-state="loading"><body style="margin: 0"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>` +
    '<script type="module" src="three-crowd.js"></script>',
);

const PLAIN = "backend=webgl2&ui=0&hero=0&shadows=0";
const PAGES = {
  "three.js": "three.html?",
  Menagerie: `?src=model.glb&clip=${clip}&lod=near&${PLAIN}&`,
  "Menagerie, generated ghouls": `?monster=ghoul&lod=far&${PLAIN}&`,
};
const [rows, ownMs] = [[], await ownCost(browser)];
for (const [count, frames] of COUNTS) {
  for (const [name, link] of Object.entries(PAGES)) {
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
