import assert from "node:assert/strict";
import { test } from "node:test";
import { picture } from "../../scripts/lib/site.mjs";
import { countDraws, countGlObjects } from "./count-draws.mjs";
import { BACKENDS, DESKTOP, SMALL, STRIKE, canvas, difference, frames, harness, navigate, stats } from "./harness.mjs";

const site = harness();
const takeCount = (page) =>
  page.evaluate(() => {
    const taken = { ...window.counted };
    Object.assign(window.counted, { draw_calls: 0, triangles: 0 });
    return taken;
  });

for (const backend of BACKENDS) {
  test(`${backend}: a fixture gives identical pixels on two loads, and after other frames`, async () => {
    const link = `${STRIKE}&overlay=attack,trail&ui=0&backend=${backend}`;
    const [first, second] = [await site.open(link, SMALL), await site.open(link, SMALL)];
    assert.equal((await stats(first)).backend, backend);
    const expected = await canvas(first);
    assert.equal(difference(expected, await canvas(second)).mean, 0);
    assert.ok(difference(expected, await picture(second, "monster=ghoul&track=attack.rake&t=702&overlay=attack,trail&ui=0")).mean > 0);
    await navigate(second, "monster=slime&count=5&ui=0");
    assert.equal(difference(expected, await picture(second, link)).mean, 0);
  });

  test(`${backend}: stats() equals the draws counted at the graphics API`, async () => {
    const page = await site.open(`${STRIKE}&ui=0&backend=${backend}`, { ...SMALL, init: countDraws });
    const seen = [];
    for (const more of ["lod=near", "lod=far&shadows=0", "overlay=wireframe,skeleton,hurt,attack", "count=4", "count=60"]) {
      await takeCount(page);
      const before = await stats(page);
      await navigate(page, `${STRIKE}&ui=0&${more}`);
      const { frames: drawn, draw_calls, triangles } = await stats(page);
      assert.equal(drawn, before.frames + 1);
      assert.deepEqual({ draw_calls, triangles }, await takeCount(page), more);
      seen.push({ draw_calls, triangles });
    }
    assert.ok(seen[1].draw_calls < seen[0].draw_calls && seen[1].triangles < seen[0].triangles / 4);
    assert.equal(seen[4].draw_calls, seen[3].draw_calls, "a larger crowd takes no more draw calls");
  });

  test(`${backend}: a frozen scene draws nothing until something changes`, async () => {
    const page = await site.open(`${STRIKE}&backend=${backend}`, { ...DESKTOP, init: countDraws });
    await frames(page, 5);
    await takeCount(page);
    await page.mouse.move(500, 300);
    await frames(page, 30);
    assert.equal((await takeCount(page)).draw_calls, 0);
    await page.getByRole("button", { name: "Skeleton" }).click();
    await frames(page, 30);
    assert.equal((await takeCount(page)).draw_calls, (await stats(page)).draw_calls, "one change is one frame");
  });
}

test("the two back ends agree closely", async (t) => {
  const page = await site.open(`${STRIKE}&ui=0`, { viewport: { width: 480, height: 360 } });
  const links = [`${STRIKE}&camera=close&overlay=hurt,skeleton`, "monster=slime&t=900", "monster=carrion-moth&count=6&t=0"];
  const pictures = {};
  for (const backend of BACKENDS) {
    pictures[backend] = [];
    for (const link of links) pictures[backend].push(await picture(page, `${link}&ui=0&backend=${backend}`));
    assert.equal((await stats(page)).backend, backend);
  }
  const agree = ({ mean, plain }) => mean < 1 && plain < 0.01;
  links.forEach((link, i) => {
    const found = difference(pictures.webgpu[i], pictures.webgl2[i]);
    t.diagnostic(`${link}: ${JSON.stringify(found)}`);
    assert.ok(agree(found));
  });
  assert.ok(!agree(difference(pictures.webgpu[1], await picture(page, "monster=slime&t=900&shadows=0&hero=0&ui=0"))));
});

test("without a WebGPU adapter it falls back to WebGL2, unless WebGPU was asked for", async () => {
  const init = () => (GPU.prototype.requestAdapter = async () => null);
  const page = await site.open(`${STRIKE}&ui=0`, { ...SMALL, init });
  assert.equal((await stats(page)).backend, "webgl2");
  assert.match(await navigate(page, `${STRIKE}&backend=webgpu`), /webgpu back end, which this browser does not offer/);
});

test("a WebGL2 shader that will not compile gives a message with the driver's log", async () => {
  const init = () => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, source.replace("gl_Position", "misspelt"));
    };
  };
  // Shaders are compiled by the first frame, so the page may be ready for a moment before it fails.
  const page = await site.open(`${STRIKE}&ui=0&backend=webgpu`, { ...SMALL, init });
  await page.goto(`${site.url}?${STRIKE}&ui=0&backend=webgl2`);
  await page.waitForFunction(() => document.documentElement.dataset.state === "error");
  assert.match(await page.getByRole("alert").textContent(), /WebGL2 cannot draw the page .*label = .*misspelt/s);
});

test("webgl2: stats() equals the buffers and images alive in the context, and no call is refused", async () => {
  const page = await site.open(`${STRIKE}&ui=0&backend=webgl2`, { ...SMALL, init: countGlObjects });
  for (const link of ["monster=slime&count=90&t=0&dpr=0.5", `${STRIKE}&overlay=wireframe,skeleton,hurt`, "monster=warden&t=0"]) {
    assert.equal(await navigate(page, `${link}&ui=0`), undefined);
    const { buffers, textures } = await stats(page);
    // wgpu keeps three buffers of its own, and a texture that stands for the canvas.
    assert.deepEqual({ buffers: buffers + 3, textures: textures + 1 }, await page.evaluate(() => window.alive), link);
    assert.equal(await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getError()), 0, link);
  }
});
