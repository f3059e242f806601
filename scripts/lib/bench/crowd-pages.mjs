// The same animated crowd in three.js and in the viewer: one model, WebGL2, and no shadows in either.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../site.mjs";

const THREE = ["build/three.module.js", "build/three.core.js", ...["loaders/GLTFLoader", "utils/SkeletonUtils", "utils/BufferGeometryUtils"].map((it) => `examples/jsm/${it}.js`)];
const IMPORTS = { three: "./three/build/three.module.js", "three/addons/": "./three/examples/jsm/" };

/** Khronos's Fox, or without it a bundled monster's export. */
function model() {
  if (process.env.MENAGERIE_MODELS) return join(process.env.MENAGERIE_MODELS, "khronos-samples/Fox/glTF-Binary/Fox.glb");
  const path = join(ROOT, "dist/rat.glb");
  execFileSync("cargo", ["run", "--locked", "-p", "menagerie-cli", "--", "export", "rat", "--lod", "far", "-o", path, "--force"]);
  return path;
}

/** Adds three.js and the model to `site`, and gives each page's link, to which `count=` is added. */
export function crowdPages(site) {
  const glb = readFileSync(model());
  const clip = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12))).animations[0].name;
  for (const file of THREE) site.extra.set(`three/${file}`, readFileSync(join(ROOT, "node_modules/three", file)));
  site.extra.set("model.glb", glb).set("three-crowd.js", readFileSync(new URL("three-crowd.js", import.meta.url)));
  site.extra.set(
    "three.html",
    `<html data-state="loading"><body style="margin: 0"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>` +
      '<script type="module" src="three-crowd.js"></script>',
  );
  const plain = "backend=webgl2&ui=0&hero=0&shadows=0";
  return {
    "three.js": "three.html?",
    Menagerie: `?src=model.glb&clip=${clip}&lod=near&${plain}&`,
    "Menagerie, generated ghouls": `?monster=ghoul&lod=far&${plain}&`,
  };
}
