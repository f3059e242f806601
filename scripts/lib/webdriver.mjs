// Prints the capabilities that wasm-bindgen-test starts Chromium with.
import { readFileSync } from "node:fs";

const { gpu, quiet } = JSON.parse(readFileSync(new URL("chromium-flags.json", import.meta.url), "utf8"));
// Chromium will not start as root with its sandbox on.
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
console.log(JSON.stringify({ "goog:chromeOptions": { binary: process.env.CHROME, args: [...gpu, ...quiet, ...asRoot] } }));
