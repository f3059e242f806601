import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/site.mjs";
import { BACKENDS, DESKTOP, PHONE, SMALL, canvas, command, difference, frames, harness, navigate, parameter, snapshot, stats } from "./harness.mjs";

const site = harness();
const BOSS = join(ROOT, "tests/fixtures/format-1/bell-warden.json");
const INPUTS = "400w16.500h.200s.1100w8.300d.600w20.500h.100s.1200s.1100w0.900w24.700h.900s.1000d.800s.1100s.900w5.2000w13.1500h.100s";
const QUICK = "dpr=0.4&shadows=0";

const until = (page, text) => page.locator(".log button").filter({ hasText: text }).first().waitFor({ timeout: 90_000 });

/** Records each sound as its pan. */
function listen() {
  window.heard = [];
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (next) {
    if (next instanceof StereoPannerNode) window.heard.push(next.pan.value);
    return connect.call(this, next);
  };
}

test("a seeded bout has the same log and state hash natively and in wasm", async () => {
  const page = await site.open("monster=warden&t=0&ui=0", SMALL);
  let contacts = 0;
  for (const monster of [...command("list").map(({ id }) => id), BOSS]) {
    const url = new URL(command("fixtures", monster, "--only", "state.idle.start")[0].url);
    url.search = `${url.search.replace(/fixture=.*/, "")}ring=7&t=30000&ui=0&inputs=${INPUTS}`;
    assert.equal(await navigate(page, url.href), undefined);
    const { hash, log } = (await snapshot(page)).bout;
    const native = (seed) => command("bout", monster, "--seed", seed, "--inputs", INPUTS, "--t", "30000");
    assert.deepEqual({ hash, log }, (({ hash, log }) => ({ hash, log }))(native("7")), monster);
    contacts += log.filter(({ outcome }) => outcome).length;
    assert.notEqual(hash, native("8").hash);
  }
  assert.ok(contacts > 50);
});

test("long: keys fight a bout, the log rewinds it, and its link shows the same frame", async () => {
  const page = await site.open(`monster=ghoul&t=0&${QUICK}`);
  await page.getByRole("button", { name: "Spar" }).click();
  await page.getByText("to begin").waitFor();
  const start = (await snapshot(page)).bout.hero_position;
  await page.keyboard.down("a");
  await frames(page, 4);
  await page.keyboard.up("a");
  await until(page, "begins rake");
  await page.keyboard.press("j");
  await until(page, "strike hits Ghoul");
  await page.keyboard.press(" ");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  // The level of detail is chosen afresh in the frame after the key comes up.
  await frames(page);
  const fought = await snapshot(page);
  await page.waitForURL(new RegExp(`&t=${fought.t_ms}&.*inputs=`));
  assert.ok(fought.bout.hero_position[2] < start[2] && fought.bout.monster.health < 52);
  const shared = await site.open(page.url());
  assert.deepEqual(await snapshot(shared), fought);
  assert.equal(difference(await canvas(page), await canvas(shared)).mean, 0);

  const hit = fought.bout.log.find(({ text }) => text.startsWith("strike hits"));
  const line = page.locator(".log button").filter({ hasText: "strike hits" });
  assert.match(await line.textContent(), new RegExp(`#${hit.action_id}strike`));
  await line.click();
  await frames(page);
  assert.equal((await snapshot(page)).t_ms, hit.t_ms + 1);
  await page.keyboard.press("Shift+ArrowLeft");
  await frames(page);
  assert.equal((await snapshot(page)).bout.monster.health, 52);
  await page.getByRole("button", { name: "Spar" }).click();
  await frames(page);
  assert.deepEqual([(await snapshot(page)).bout, await parameter(page, "ring")], [undefined, null]);
});

test("a thumb moves the hero and strikes", async () => {
  const page = await site.open(`monster=slime&ring=1&t=0&${QUICK}`, PHONE);
  const session = await page.context().newCDPSession(page);
  const { x, y } = await page.locator(".stick").boundingBox();
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 10, y: y + 52 }] });
  await frames(page, 5);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.getByRole("button", { name: "Strike" }).tap();
  await page.getByRole("button", { name: "Pause" }).tap();
  await page.waitForURL(/inputs=.*s$/);
  assert.match(page.url(), /#inputs=0w\d+\.\d+h\.\d+s$/);
});

test("long: blows are heard from their side, and mute is silent and remembered", async () => {
  const page = await site.open(`monster=ghoul&ring=1&t=0&tab=ring&${QUICK}`, { ...DESKTOP, init: listen });
  await page.keyboard.press(" ");
  await until(page, "rake hits");
  await page.waitForFunction(() => window.heard.length >= 3);
  const [growl, , blow] = await page.evaluate(() => window.heard);
  assert.ok(growl < 0 && blow > 0, `${growl} ${blow}`);
  await page.keyboard.press("m");
  await frames(page);
  await page.goto(`${site.url}?monster=ghoul&ring=1&tab=ring&${QUICK}`);
  await page.getByRole("button", { name: "Hurt" }).click();
  await until(page, "rake hits");
  assert.deepEqual(await page.evaluate(() => window.heard), []);
});

test("reduced motion follows the system, and takes the flash off a hit", async () => {
  const { t_ms } = command("bout", "ghoul").log.find(({ outcome }) => outcome);
  const page = await site.open(`monster=ghoul&ring=1&t=${t_ms + 20}`, { ...DESKTOP, reducedMotion: "reduce" });
  const calm = await canvas(page);
  await page.getByRole("button", { name: "Reduced motion", pressed: true }).click();
  await frames(page);
  assert.ok(difference(calm, await canvas(page)).plain > 0.005);
});

test("a horde has one picture on both back ends, and ten times as many take no more draw calls", async () => {
  const pictures = [];
  for (const backend of BACKENDS) {
    const page = await site.open(`monster=rat&horde=30&t=6000&ui=0&quality=low&backend=${backend}`, SMALL);
    pictures.push(await canvas(page));
    const calls = [];
    for (const count of [30, 300]) {
      await navigate(page, `monster=rat&horde=${count}&t=0&ui=0&quality=low&lod=far&shadows=0`);
      calls.push((await stats(page)).draw_calls);
    }
    assert.ok(calls[1] <= calls[0], `${calls}`);
  }
  const { plain } = difference(...pictures);
  assert.ok(plain < 0.02, `${plain}`);
});

test("the hero walks into a horde straight after its size is entered, and a crowd takes its place", async () => {
  const page = await site.open("monster=rat&quality=low&dpr=0.25&shadows=0", DESKTOP);
  const field = (name) => page.getByRole("spinbutton", { name });
  await field("Horde").fill("12");
  await page.keyboard.press("Enter");
  await page.getByText("and fight for Blue").waitFor();
  await page.keyboard.down("d");
  await page.getByText("and fight for Blue").waitFor({ state: "detached", timeout: 4000 });
  await page.keyboard.up("d");
  await field("Crowd").fill("3");
  await page.keyboard.press("Enter");
  await page.locator(".gauges").waitFor({ state: "detached" });
  assert.equal(await field("Horde").inputValue(), "0");
});
