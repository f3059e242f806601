// Prints the Brotli size of a built site, and fails above the budget. Usage: size.mjs [FOLDER [BUDGET_BYTES]]
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

const [folder = "dist", budget = 2_000_000] = process.argv.slice(2);
const line = (bytes, name) => console.log(`${bytes.toLocaleString("en").padStart(11)}  ${name}`);
let total = 0;
for (const name of readdirSync(folder, { recursive: true }).sort()) {
  if (!statSync(join(folder, name)).isFile()) continue;
  const bytes = brotliCompressSync(readFileSync(join(folder, name))).length;
  total += bytes;
  line(bytes, name);
}
line(total, `bytes in Brotli, of a budget of ${Number(budget).toLocaleString("en")}`);
if (total > Number(budget)) {
  console.error("The site is over its size budget.");
  process.exit(1);
}
