// Real frames on the machine's own GPU: the page runs freely on its own clock, and nothing is taken off.
import { GPU_FLAGS, HAS_GPU, launch, serve, settled } from "../site.mjs";
import { crowdPages } from "./crowd-pages.mjs";
import { rounded, threadClocks } from "./meter.mjs";

const SCREEN = { width: 1920, height: 1080 };
/** Each game's link, and the keys that are pressed in turn to keep it busy. */
const GAMES = {
  "Descent's battle": ["play=descent&encounter=mortuary-chapel&party=4&seed=3", ["Space"]],
  "Delve, exploring": ["play=delve&seed=5", ["x", "Space"]],
  "Gambit's table": ["play=gambit&encounter=croupier&seed=1", ["1", "r", "f"]],
};
const KEY_MS = 400;

/** Runs in the page: the gaps between its frames. */
const gaps = (ms) =>
  new Promise((resolve) => {
    const times = [];
    const frame = () => {
      times.push(performance.now());
      if (times.at(-1) - times[0] < ms) requestAnimationFrame(frame);
      else resolve(times.slice(1).map((it, place) => it - times[place]));
    };
    requestAnimationFrame(frame);
  });

async function watch(browser, url, ms, keys = []) {
  const page = await browser.newPage({ viewport: SCREEN, serviceWorkers: "block" });
  const clocks = await threadClocks(page);
  await page.goto(url, { timeout: 300_000 });
  if ((await settled(page)) !== "ready") throw new Error(await page.getByRole("alert").textContent());
  await page.evaluate(gaps, 1000);
  let presses = 0;
  const player = setInterval(() => keys.length && page.keyboard.press(keys[presses++ % keys.length]), KEY_MS);
  const [before, frames, after] = [await clocks(), await page.evaluate(gaps, ms), await clocks()];
  clearInterval(player);
  if (process.env.MENAGERIE_SHOTS) await page.screenshot({ path: `${process.env.MENAGERIE_SHOTS}/${new URL(url).search.replace(/\W/g, "-")}.png` });
  await page.context().close();
  return {
    "frames a second": Math.round((1000 * frames.length) / frames.reduce((sum, it) => sum + it)),
    "main thread ms": rounded((after.total - before.total) / frames.length),
    frames: frames.length,
    "over 25 ms": frames.filter((it) => it > 25).length,
    "longest ms": Math.round(frames.reduce((most, it) => Math.max(most, it))),
  };
}

/** Both back ends' names for the GPU, since Chromium falls back to software without a word. */
async function adapters(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}offline.js`);
  const names = await page.evaluate(async () => {
    const gl = document.createElement("canvas").getContext("webgl2");
    const { vendor, architecture } = (await navigator.gpu.requestAdapter()).info;
    return `${gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL)}; ${vendor} ${architecture}`;
  });
  await page.context().close();
  return names;
}

if (!HAS_GPU) throw new Error("set MENAGERIE_GPU=1 on a machine that has a GPU");
const [site, paced] = [await serve(), await launch()];
const gpu = await adapters(paced, site.url);
if (/swiftshader|llvmpipe/i.test(gpu)) throw new Error(`Chromium found only a software GPU: ${gpu}`);
console.log(gpu);

const games = [];
for (const [name, [link, keys]] of Object.entries(GAMES)) {
  for (const backend of ["webgl2", "webgpu"]) {
    games.push({ name, backend, ...(await watch(paced, `${site.url}?${link}&dpr=1&backend=${backend}`, 15_000, keys)) });
  }
}
console.table(games);
await paced.close();

const [unpaced, crowds] = [await launch([...GPU_FLAGS, "--disable-gpu-vsync", "--disable-frame-rate-limit"]), []];
const pages = crowdPages(site);
for (const count of [1, 100, 1000, 10_000]) {
  for (const [name, link] of Object.entries(pages)) crowds.push({ count, name, ...(await watch(unpaced, `${site.url}${link}count=${count}`, 3000)) });
}
console.table(crowds);
await unpaced.close();
site.close();
