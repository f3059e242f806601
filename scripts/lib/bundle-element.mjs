// Builds three.js into the package's element, and writes the licence that must go with it.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "rolldown";

const [folder] = process.argv.slice(2);
const element = resolve(folder, "dist/element.js");
await build({ input: element, external: [resolve(folder, "dist/index.js")], makeAbsoluteExternalsRelative: true, output: { file: element, minify: true } });
writeFileSync(join(folder, "THIRD-PARTY.txt"), `dist/element.js holds three.js, under this licence.\n\n${readFileSync("node_modules/three/LICENSE", "utf8")}`);
