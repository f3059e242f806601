// Prints the Brotli size of all that a built site fetches before a game's first frame, and fails above the limit.
// Usage: size.mjs [FOLDER [LIMIT_BYTES]]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { launch, serve, settled } from "./site.mjs";

/** The title screen, and each game. A file counts if any of them fetches it. */
const LINKS = ["", "play=descent", "play=delve", "play=gambit"];

const [folder = "dist", limit = 2_000_000] = process.argv.slice(2);

/** Opens a link as a first visit. The server's log is used, since it also shows what workers fetch. */
async function fetchedBeforeFirstFrame(site, browser, link) {
  const context = await browser.newContext({ viewport: { width: 640, height: 400 } });
  const page = await context.newPage();
  site.served.length = 0;
  await page.goto(`${site.url}?${link}`);
  if ((await settled(page)) !== "ready") throw new Error(`"?${link}" did not open`);
  await page.waitForFunction(() => window.menagerie.stats().frames > 0);
  const firstFrameAt = await page.evaluate(() => performance.timeOrigin + window.menagerie.stats().first_frame_ms);
  await context.close();
  return site.served.filter((request) => request.at <= firstFrameAt).map((request) => request.name);
}

const names = new Set();
const [site, browser] = await Promise.all([serve(folder), launch()]);
try {
  for (const link of LINKS) {
    for (const name of await fetchedBeforeFirstFrame(site, browser, link)) names.add(name);
  }
} finally {
  await browser.close();
  site.close();
}

const print = (bytes, label) => console.log(`${bytes.toLocaleString("en").padStart(11)}  ${label}`);
let total = 0;
for (const name of [...names].sort()) {
  const bytes = brotliCompressSync(readFileSync(join(folder, name))).length;
  total += bytes;
  print(bytes, name);
}
print(total, `bytes in Brotli before a game's first frame, of a limit of ${Number(limit).toLocaleString("en")}`);
if (total > Number(limit)) {
  console.error("The site fetches too much before a game's first frame.");
  process.exit(1);
}
