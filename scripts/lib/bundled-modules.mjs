// Writes each bundled monster, hero, part and pose as a module, and a table that imports each on demand.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["heroes", "monsters", "parts", "poses"];

const [output] = process.argv.slice(2);
const rows = [];
for (const folder of FOLDERS) {
  mkdirSync(join(output, folder), { recursive: true });
  for (const name of readdirSync(join("assets", folder)).filter((name) => name.endsWith(".json")).sort()) {
    const module = `${folder}/${name.replace(/json$/, "js")}`;
    writeFileSync(join(output, module), `export default ${JSON.stringify(readFileSync(join("assets", folder, name), "utf8"))};\n`);
    rows.push(`  "${folder}/${name}": () => import("./${module}"),\n`);
  }
}
writeFileSync(join(output, "bundle.js"), `export const FILES = {\n${rows.join("")}};\n`);
writeFileSync(join(output, "bundle.d.ts"), "export const FILES: Record<string, () => Promise<{ default: string }>>;\n");
