import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, SMALL, alerts, command, harness, navigate, parameter, scratchFolder, serveCommand, snapshot, sourceText } from "./harness.mjs";

const site = harness();
const EDIT = "monster=warden&fixture=attack.strike.active.start&tab=source";
const WARDEN = readFileSync(join(ROOT, "assets/heroes/warden.json"), "utf8");
const variant = (keys) => JSON.stringify({ format: 1, id: "mine", extends: "warden", ...keys }, null, 2);
const startup = (startup_ms) => variant({ attacks: [{ id: "strike", startup_ms }] });

const shows = (page, ms) => page.waitForFunction((ms) => window.menagerie?.snapshot()?.t_ms === ms, ms);

/** Selects some text in the editor and types over it. */
async function retype(page, old, typed) {
  await page.locator("#source .cm-content").waitFor();
  await page.locator("#source").evaluate((field, old) => {
    field.setSelectionRange(field.value.indexOf(old), field.value.indexOf(old) + old.length);
  }, old);
  await page.keyboard.type(typed);
}

test("long: typing rebuilds the monster and its verdict, and the link carries the edit", async () => {
  const page = await site.open(EDIT);
  await page.getByText("✓ conforms").waitFor();
  await retype(page, "420", "250");
  await shows(page, 250);
  await page.getByText("fails: 1 finding").waitFor();
  assert.ok(await page.locator("#source").evaluate((field) => field === document.activeElement && field.value.slice(0, field.selectionStart).endsWith("250")));
  assert.equal((await snapshot(await site.open(page.url()))).t_ms, 250);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download" }).click()]);
  assert.deepEqual([download.suggestedFilename(), readFileSync(await download.path(), "utf8")], ["warden.json", WARDEN.replace("420", "250")]);
  await page.keyboard.press("Control+z");
  await page.waitForURL(/monster=warden/);
  assert.equal(await sourceText(page), WARDEN);
  await page.getByRole("button", { name: "Redo" }).click();
  await shows(page, 250);
});

test("long: an error is marked at its line, the last good monster stays, and the draft survives a reload", async () => {
  const page = await site.open(EDIT);
  await retype(page, "420", "515");
  await page.waitForURL(/#def=/);
  await retype(page, "515", "0.45");
  const draft = await sourceText(page);
  const line = draft.slice(0, draft.indexOf("0.45, \"active")).split("\n").length;
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    await page.getByRole("alert").getByText("write 450").waitFor();
    assert.match((await alerts(page))[0], new RegExp(`^Line ${line}, column \\d+, at attacks\\[0\\].startup_ms: 0.45 looks like seconds`));
    // The editor draws only the lines that are in view.
    await page.getByRole("alert").getByRole("button").click();
    assert.equal(await page.locator(".cm-line.problems").textContent(), draft.split("\n")[line - 1]);
    assert.deepEqual([await sourceText(page), (await snapshot(page)).t_ms], [draft, 515]);
  }
  // A link to the original shows the original, and only offers the draft.
  await page.goto(`${site.url}?${EDIT}`);
  await settled(page);
  assert.equal(await sourceText(page), WARDEN);
  await page.getByRole("button", { name: "Restore" }).click();
  assert.equal(await sourceText(page), draft);
});

test("with storage blocked, editing goes on and says that no draft is kept", async () => {
  const init = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } });
  const page = await site.open(EDIT, { ...DESKTOP, init });
  await retype(page, "420", "444");
  await shows(page, 444);
  await page.getByText("this draft is not kept").waitFor();
});

test("long: an edge is dragged or nudged, and the text follows", async () => {
  const page = await site.open(EDIT);
  const edge = page.getByRole("button", { name: /^End of startup/ });
  const [{ x, y, width }, track] = [await edge.boundingBox(), await page.getByRole("slider").boundingBox()];
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + track.width * 0.18, y + 20, { steps: 4 });
  await page.getByText("startup 600 ms").last().waitFor();
  await page.mouse.up();
  await shows(page, 600);
  assert.equal(await sourceText(page), WARDEN.replace("420", "600"));
  await edge.focus();
  for (const [key, ms] of [["ArrowLeft", 590], ["Shift+ArrowRight", 591]]) {
    await page.locator(".edges button:focus").waitFor();
    await page.keyboard.press(key);
    await shows(page, ms);
  }
  await page.getByRole("button", { name: "Undo" }).click();
  await shows(page, 590);
});

test("long: the page gives the command's findings, and each jumps to its fixture and its line", async () => {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-"));
  const body = { poses: [{ id: "recoil", move: { plume: [0, 0.5, 0] } }] };
  const exceptions = [{ code: "weak-telegraph", reason: "<b>A jab.</b>" }];
  writeFileSync(join(folder, "mine.json"), variant({ attacks: [{ id: "strike", startup_ms: 250 }], body, exceptions }));
  const [{ findings }] = command("check", folder, "--base-url", site.url);
  rmSync(folder, { recursive: true });
  const page = await site.open(findings[0].url);
  await page.getByText("fails: 2 findings").waitFor();
  assert.deepEqual(await page.locator(".finding h3").allTextContents(), ["floating-attachment", "weak-telegraph"]);
  assert.match(await page.locator(".finding").last().textContent(), /<b>A jab\.<\/b>/);
  for (const { fixture } of findings.toReversed()) {
    await page.getByRole("button", { name: `Show ${fixture}` }).click();
    await settled(page);
    assert.equal(await parameter(page, "fixture"), fixture);
  }
  await page.getByRole("button", { name: /^Edit line/ }).click();
  await page.locator("#source .cm-focused").waitFor();
  assert.match(await page.locator("#source").evaluate((field) => field.value.slice(field.selectionStart)), /^ *"startup_ms": 250/);
  assert.equal(await navigate(page, "monster=slime&tab=checks&t=0"), undefined);
  await page.getByText("✓ conforms").waitFor();
});

test("menagerie view follows each save, and a bad save keeps the last good monster", async (t) => {
  const folder = scratchFolder(t);
  const file = join(folder, "my monster.json");
  writeFileSync(file, startup(400));
  const url = await serveCommand(t, "view", file);
  const page = await site.open(`${url}&fixture=attack.strike.active.start`);
  await shows(page, 400);
  writeFileSync(file, startup(250));
  await shows(page, 250);
  await page.getByText("fails: 1 finding").waitFor();
  writeFileSync(file, "{ oops");
  await page.getByRole("alert").getByText("not valid JSON").waitFor();
  assert.equal((await snapshot(page)).t_ms, 250);
  writeFileSync(file, startup(3333));
  await shows(page, 3333);
  assert.deepEqual(await alerts(page), []);
});

test("menagerie view takes a neighbour over a bundled parent as soon as there is one", async (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, "mine.json"), variant({}));
  const url = await serveCommand(t, "view", join(folder, "mine.json"));
  const page = await site.open(`${url}&fixture=attack.strike.active.start`);
  await shows(page, 420);
  writeFileSync(join(folder, "warden.json"), variant({ id: "warden", attacks: [{ id: "strike", startup_ms: 777 }] }));
  await shows(page, 777);
  assert.deepEqual(await alerts(page), []);
});

test("a save under menagerie view leaves the title screen in another tab alone", async (t) => {
  const folder = scratchFolder(t);
  const file = join(folder, "mine.json");
  writeFileSync(file, startup(400));
  const url = await serveCommand(t, "view", file);
  const title = await site.open(new URL("/", url).href, SMALL);
  const address = async () => {
    // The page has acted on one answer by the time that it asks again.
    for (let answers = 0; answers < 3; answers++) await title.waitForResponse(/changes$/);
    await settled(title);
    return title.url();
  };
  const before = await address();
  writeFileSync(file, startup(2500));
  assert.equal(await address(), before);
});

test("long: src= takes a hosted neighbour, and not the page that some hosts send for a missing file", async () => {
  site.extra.set("own/warden.json", variant({ id: "warden", attacks: [{ id: "strike", startup_ms: 777 }] }));
  site.extra.set("fallback/warden.json", "<!doctype html><p>Home");
  const startups = [];
  for (const folder of ["own", "fallback", "missing"]) {
    site.extra.set(`${folder}/mine.json`, variant({}));
    startups.push((await snapshot(await site.open(`src=${folder}/mine.json&fixture=attack.strike.active.start`))).t_ms);
  }
  assert.deepEqual(startups, [777, 420, 420]);
});
