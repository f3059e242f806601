// Builds the three.js example from the packed package with Vite and strict TypeScript, and plays it. MENAGERIE_SHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { PNG } from "pngjs";
import { ROOT, launch, serve } from "../../scripts/lib/site.mjs";
import { TARBALL, emptyFolder, guideBlocks, install, playFight, reference, run } from "./harness.mjs";

const folder = emptyFolder();
cpSync(join(ROOT, "examples/three"), folder, { recursive: true, filter: (path) => !path.includes("node_modules") });
install(folder, TARBALL);
run(folder, "npm", "run", "build");
const [browser, site] = await Promise.all([launch(), serve(folder)]);
after(() => Promise.all([browser.close(), site.close()]));
const PACKAGE = "node_modules/menagerie-monsters/dist";

async function open(url, options) {
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, ...options });
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  await page.goto(url);
  return page;
}

/** Counts the colours in a picture, coarsely. An empty one has only a few. */
async function colorsIn(target, name) {
  const { data } = PNG.sync.read(await target.screenshot({ path: process.env.MENAGERIE_SHOTS && join(process.env.MENAGERIE_SHOTS, `${name}.png`) }));
  return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4).map((pixel) => pixel & 0xf0f0f0)).size;
}

test("the example is played to its second wave with keys, and fetches only its own monsters", async () => {
  const page = await open(`${site.url}dist/index.html`);
  await page.getByText("Wave 1").waitFor();
  await page.keyboard.down("Space");
  await page.getByText("Wave 2").waitFor({ timeout: 120_000 });
  await page.waitForTimeout(2500);
  assert.ok((await colorsIn(page, "three")) > 60);
  assert.deepEqual(page.faults, []);
  assert.ok(!site.served.some(({ name }) => name.includes("dragon")));
  await page.close();
});

test("a seeded fight has the native events and hash in the browser", async () => {
  site.extra.set("blank.html", "");
  const page = await open(`${site.url}blank.html`);
  const { fight } = reference();
  const played = await page.evaluate(`import("./${PACKAGE}/index.js").then((monsters) => (${playFight})(monsters, ${JSON.stringify(fight)}, 16))`);
  assert.deepEqual(played, { events: fight.events, hash: fight.hash });
  await page.close();
});

test("the guide's three.js script draws a fight under Vite's development server", async (context) => {
  writeFileSync(join(folder, "guide.js"), guideBlocks()[1]);
  writeFileSync(join(folder, "guide.html"), '<body style="margin: 0"><script type="module" src="guide.js"></script>');
  const vite = spawn("node", ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0"], { cwd: folder });
  context.after(() => vite.kill());
  let url;
  while (!url) url = /http:\S+/.exec(stripVTControlCharacters(String(await once(vite.stdout, "data"))))?.[0];
  const page = await open(`${url}guide.html`);
  await page.locator("canvas").waitFor();
  await page.waitForTimeout(1500);
  assert.ok((await colorsIn(page, "guide")) > 30);
  assert.deepEqual(page.faults, []);
  await page.close();
});

test("twenty elements share a plain page, a frozen one keeps still, and a fault is shown as text", async () => {
  const model = Object.keys(reference().sockets).at(-1);
  cpSync(join(model, ".."), join(folder, "own"), { recursive: true });
  site.extra.set("bad.json", '{ "format": 1, "id": "<img src=x onerror=alert(1)>" }');
  const small = '<menagerie-monster monster="rat" t="0" style="width: 40px"></menagerie-monster>'.repeat(15);
  const elements = ['monster="ghoul" fixture="attack.rake.active.mid" overlay', 'monster="crypt-tyrant" phase="1" t="0"', 'monster="bell-ringer" track="state.pursue"', `src="own/${model.split("/").at(-1)}" t="0"`, 'src="bad.json"'];
  const tags = elements.map((attributes) => `<menagerie-monster ${attributes} style="width: 250px"></menagerie-monster>`);
  site.extra.set("wiki.html", `<script type="module" src="${PACKAGE}/element.js"></script>${tags.join("")}${small}`);
  const page = await open(`${site.url}wiki.html`, { viewport: { width: 800, height: 620 } });
  await page.waitForFunction(() => document.querySelectorAll("[data-state=ready]").length === 19, null, { timeout: 60_000 });
  const all = page.locator("menagerie-monster");
  for (const index of [0, 1, 2, 3, 19]) assert.ok((await colorsIn(all.nth(index), `element-${index}`)) > 8, `element ${index} is empty`);
  assert.deepEqual(await all.first().screenshot(), await all.first().screenshot());
  assert.match(await all.nth(4).getByRole("alert").textContent(), /bad\.json: line 1.*<img/);
  await colorsIn(page, "elements");
  assert.deepEqual(page.faults, []);
  await page.close();
});
