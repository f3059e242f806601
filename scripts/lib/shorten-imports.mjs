// Gives a program's imports and exports names of a letter or two, in its WebAssembly and in its minified script. Their long
// names end in hashes, which do not compress.
// Usage: shorten-imports.mjs SCRIPT WASM
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const [script, wasm] = process.argv.slice(2);
const table = execFileSync("wasm-opt", [wasm, "--minify-imports-and-exports-and-modules", "-o", wasm], { encoding: "utf8" });
const shortNames = new Map(table.trim().split("\n").map((line) => line.split(" => ")));

// An import is a key of an object, and an export is read as a property.
const text = readFileSync(script, "utf8")
  .replace(/(?<=[,{])\w+(?=:)|(?<=\.)\w+/g, (name) => shortNames.get(name) ?? name)
  .replace(/"\.\/[\w-]+_bg\.js"/, "a");

const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(wasm)));
const lost = imports.find(({ name }) => !text.includes(`,${name}:`));
if (lost) throw new Error(`${script} no longer gives the import ${lost.name}`);
writeFileSync(script, text);
