// Serves a folder on loopback and opens it in headless Chromium. The journeys and the picture scripts share it.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const FLAGS = JSON.parse(await readFile(new URL("chromium-flags.json", import.meta.url), "utf8"));
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};
// The site is always served under a sub-path, as on a project's pages.
const BASE = "/games/menagerie/";

/**
 * Serves `folder`. Entries put in `extra` (path to text or bytes) are served beside its files. `served` lists the name of
 * each file that was sent, and the time at which it was asked for.
 */
export async function serve(folder = process.env.MENAGERIE_SITE ?? join(ROOT, "dist")) {
  const extra = new Map();
  const served = [];
  const server = createServer(async (request, response) => {
    const at = Date.now();
    try {
      const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname));
      if (!path.startsWith(BASE)) throw new Error("outside the site");
      const name = path.slice(BASE.length) || "index.html";
      const body = extra.get(name) ?? (await readFile(join(folder, name)));
      served.push({ name, at });
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, extra, served, close };
}

/** Starts Chromium with a software GPU on both back ends, unless `flags` replaces that. */
export function launch(flags = FLAGS.gpu) {
  if (!process.env.CHROME) throw new Error("set CHROME to Chromium's path, or run this through its script");
  return chromium.launch({ executablePath: process.env.CHROME, args: [...flags, ...FLAGS.quiet] });
}

/** Waits until the page is ready or has failed, and returns which. */
export async function settled(page) {
  await page.waitForFunction(() => document.documentElement.dataset.state !== "loading", null, { timeout: 120_000, polling: 30 });
  return page.evaluate(() => document.documentElement.dataset.state);
}

/** Waits for the gallery, which is filled after the first frame, and returns how each portrait's loading ended. */
export async function loadPortraits(page) {
  const portraits = page.locator(".gallery img");
  await portraits.first().waitFor();
  return portraits.evaluateAll((images) => {
    for (const image of images) image.loading = "eager";
    return Promise.allSettled(images.map((image) => image.decode()));
  });
}

/** Shows a link without a reload, and returns a picture of the canvas. */
export async function picture(page, link) {
  await page.evaluate((query) => window.menagerie.navigate(query), link);
  return page.screenshot({ clip: await page.locator("#view canvas").boundingBox() });
}
