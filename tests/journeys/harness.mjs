// One server and one browser for a file of journeys, and the checks that they share.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { PNG } from "pngjs";
import { ROOT, launch, serve, settled } from "../../scripts/lib/site.mjs";

export const BACKENDS = ["webgpu", "webgl2"];
export const DESKTOP = { viewport: { width: 1100, height: 700 } };
export const SMALL = { viewport: { width: 320, height: 240 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
export const STRIKE = "monster=ghoul&fixture=attack.rake.active.mid";

export function harness(flags) {
  const contexts = [];
  const thrown = [];
  let isFaultExpected = false;
  const site = {
    /** This test's pages may throw. */
    expectFault: () => (isFaultExpected = true),
    /** Opens a link and waits for it. `init` runs in the page before any of its own code. */
    async open(link, { init, state = "ready", ...options } = DESKTOP) {
      const context = await site.browser.newContext({ serviceWorkers: "block", ...options });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => thrown.push(error.message));
      if (init) await page.addInitScript(init);
      await page.goto(link.startsWith("http") ? link : `${site.url}?${link}`);
      assert.equal(await settled(page), state, (await alerts(page)).join());
      return page;
    },
  };
  before(async () => Object.assign(site, await serve(), { browser: await launch(flags) }));
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    const unexpected = thrown.splice(0).filter(() => !isFaultExpected);
    isFaultExpected = false;
    assert.deepEqual(unexpected, []);
  });
  after(async () => {
    await site.browser.close();
    site.close();
  });
  return site;
}

export const alerts = (page) => page.getByRole("alert").allTextContents();
export const snapshot = (page) => page.evaluate(() => window.menagerie.snapshot());
export const stats = (page) => page.evaluate(() => window.menagerie.stats());
export const parameter = (page, key) => page.evaluate((key) => new URLSearchParams(location.search).get(key), key);

export const sourceText = (page) => page.locator("#source").evaluate((editor) => editor.value);

/** Selects all that is in the Source tab's editor, and pastes over it. */
export async function fillSource(page, text) {
  await page.locator("#source .cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** Resolves to the error's message if the page refuses the link. */
export const navigate = (page, link) =>
  page.evaluate((link) => window.menagerie.navigate(link).catch((error) => error.message), link);

/** Lets the page run a few frames, which is enough for it to act on any input. */
export const frames = (page, count = 3) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

export const canvas = async (page) => page.screenshot({ clip: await page.locator("#view canvas").boundingBox() });

/** The mean difference of a colour channel, 0 to 255, and the share of pixels that differ plainly. */
export function difference(first, second) {
  const [a, b] = [first, second].map((png) => PNG.sync.read(png).data);
  assert.equal(a.length, b.length);
  let [total, plain] = [0, 0];
  for (let i = 0; i < a.length; i += 4) {
    const gaps = [0, 1, 2].map((channel) => Math.abs(a[i + channel] - b[i + channel]));
    total += (gaps[0] + gaps[1] + gaps[2]) / 3;
    plain += Math.max(...gaps) > 24 ? 1 : 0;
  }
  return { mean: total / (a.length / 4), plain: plain / (a.length / 4) };
}

/** A file that release 1a4c787 made in a browser. */
export const released = (name) => readFileSync(join(ROOT, "tests/fixtures/release-1a4c787/browser", name), "utf8");

/** Runs the native command, which scripts/test names in MENAGERIE. */
export const command = (...args) =>
  JSON.parse(spawnSync(process.env.MENAGERIE, [...args, "--json"], { maxBuffer: 1 << 26 }).stdout);

/** Starts `menagerie view` or `play`, and gives its address. The server stops when the test `t` ends. */
export async function serveCommand(t, verb, file, site = process.env.MENAGERIE_SITE ?? join(ROOT, "dist")) {
  const server = spawn(process.env.MENAGERIE, [verb, ...(file ? [file] : []), "--site", site, "--port", "0", "--json"]);
  t.after(() => server.kill());
  return JSON.parse((await once(server.stdout, "data"))[0]).url;
}

/** Makes a folder with an awkward name, which goes when the test `t` ends. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "menagerie é #"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
