// Times baked crowds and live hordes here, and crowds in three.js with InstancedMesh2, with one model, one canvas size and no shadows.
// InstancedMesh2 has only WebGL2. MENAGERIE_COUNT picks one size of crowd.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, launch, serve, settled } from "../site.mjs";
import { meter, ownCost, rounded } from "./meter.mjs";

const CANVAS = { width: 320, height: 240 };
/** The size of each crowd, and how many frames are timed. As many again come first, to warm up. */
const CROWDS = [
  { count: 100, frames: 18 },
  { count: 1000, frames: 12 },
  { count: 10_000, frames: 3 },
];
/** A horde is timed from when it has fought for this long. */
const FOUGHT_MS = 8000;
const THREE_FILES = [
  "build/three.module.js",
  "build/three.core.js",
  "examples/jsm/loaders/GLTFLoader.js",
  "examples/jsm/utils/SkeletonUtils.js",
  "examples/jsm/utils/BufferGeometryUtils.js",
  "examples/jsm/utils/SortUtils.js",
];
const LIBRARIES = { "@three.ez/instanced-mesh": "./instanced-mesh.js", "bvh.js": "./bvh.js" };
const IMPORTS = { ...LIBRARIES, three: "./three/build/three.module.js", "three/addons/": "./three/examples/jsm/" };

/** Gives the path of Khronos's Fox, or without it that of a bundled monster's export. */
function modelPath() {
  if (process.env.MENAGERIE_MODELS) return join(process.env.MENAGERIE_MODELS, "khronos-samples/Fox/glTF-Binary/Fox.glb");
  const path = join(ROOT, "dist/rat.glb");
  execFileSync("cargo", ["run", "--locked", "-p", "menagerie-cli", "--", "export", "rat", "--lod", "far", "-o", path, "--force"]);
  return path;
}

const site = await serve();
const browser = await launch();
const glb = readFileSync(modelPath());
// A GLB file has the length of its JSON at byte 12, and the JSON itself from byte 20.
const clip = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12))).animations[0].name;
for (const file of THREE_FILES) site.extra.set(`three/${file}`, readFileSync(join(ROOT, "node_modules/three", file)));
for (const [name, file] of Object.entries(LIBRARIES)) site.extra.set(file.slice(2), readFileSync(join(ROOT, "node_modules", name, "build/index.js")));
site.extra.set("model.glb", glb).set("three-crowd.js", readFileSync(new URL("three-crowd.js", import.meta.url)));
site.extra.set(
  "three.html",
  `<html data-state="loading"><body style="margin: 0"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>` +
    '<script type="module" src="three-crowd.js"></script>',
);

const PLAIN = "ui=0&hero=0&shadows=0&quality=low";
const baked = (backend) => (count) => `?src=model.glb&clip=${clip}&lod=near&${PLAIN}&backend=${backend}&count=${count}`;
const live = (backend) => (count) => `?monster=ghoul&${PLAIN}&backend=${backend}&horde=${count}&t=${FOUGHT_MS}`;
const PAGES = {
  "InstancedMesh2, WebGL2": (count) => `three.html?count=${count}`,
  "Baked crowd, WebGL2": baked("webgl2"),
  "Baked crowd, WebGPU": baked("webgpu"),
  "Live horde of ghouls, WebGL2": live("webgl2"),
  "Live horde of ghouls, WebGPU": live("webgpu"),
};
const ownMs = await ownCost(browser);
const rows = [];
for (const { count, frames } of CROWDS.filter((crowd) => crowd.count === Number(process.env.MENAGERIE_COUNT ?? crowd.count))) {
  for (const [name, link] of Object.entries(PAGES)) {
    const { page, time, count: draws } = await meter(browser, CANVAS, ownMs);
    await page.goto(`${site.url}${link(count)}`, { timeout: 300_000 });
    if ((await settled(page)) !== "ready") throw new Error(await page.getByRole("alert").textContent());
    if (link(count).includes("horde")) await page.keyboard.press("Space");
    const times = [];
    for (let frame = 0; frame < 2 * frames; frame++) times.push(await time());
    const warm = times.slice(frames);
    // One frame in six of a horde has no step of the arena, so the mean is fairer than the median.
    const mean = (key) => rounded(warm.reduce((sum, frame) => sum + frame[key], 0) / frames);
    const [total, script] = [mean("total"), mean("script")];
    rows.push({ count, name, "main thread ms": total, "of it script": script, ...(await draws()) });
    console.error(`${count}: ${name}, ${total} ms`);
    await page.context().close();
  }
}
console.table(rows);
await browser.close();
site.close();
