import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, command, harness, parameter, sourceText } from "./harness.mjs";

const site = harness();
const BALANCE = "fixture=state.idle.start&tab=balance";

const simulated = (page) => page.locator("progress[data-done=true]").waitFor({ state: "attached", timeout: 180_000 });
const band = (page, name) => page.locator(".band", { hasText: name }).locator("b").textContent();
const verdict = (page, tone) => page.locator(`[data-fairness=${tone}]`).waitFor();

test("long: a tuned stat is judged at once, a finding's button mends it, and both edit the monster's text", async () => {
  const page = await site.open(`monster=goblin&${BALANCE}`);
  await verdict(page, "fair");
  assert.deepEqual([await band(page, "Top hit"), await band(page, "Turns to kill")], ["7", "6"]);
  await page.getByLabel("Defense").fill("8");
  await page.keyboard.press("Enter");
  await verdict(page, "errors");
  assert.equal(await band(page, "Turns to kill"), "11");
  assert.equal(await page.locator(".checklist [data-tick=fails]").first().textContent(), "✗It sits between its neighbouring tiersout-tanks-next-tier");
  await page.waitForURL(/#def=/);
  await verdict(await site.open(page.url()), "errors");
  await page.locator(".finding", { hasText: "out-tanks-next-tier" }).getByRole("button", { name: "Set stats.defense = 4" }).click();
  await verdict(page, "fair");
  await page.getByRole("button", { name: "Undo" }).click();
  await verdict(page, "errors");
  await page.getByRole("button", { name: /^Edit line/ }).first().click();
  assert.match(await sourceText(page), /"defense": 8/);
});

test("long: the heat map holds the command's own fights, and fills between frames and presses", async () => {
  const page = await site.open(`monster=crypt-tyrant&${BALANCE}`, DESKTOP);
  const done = () => page.locator(".balance progress").evaluate((bar) => bar.value);
  await page.getByRole("button", { name: /^Level 11, party of 1/ }).click();
  await page.waitForURL(/level=11/);
  assert.ok((await done()) < 1);
  await simulated(page);
  const { wins, turns } = command("simulate", "crypt-tyrant", "--level", "11", "--fights", "100");
  assert.ok(wins > 0 && wins < 50);
  await page.getByText(`${wins} of 100`).waitFor();
  await page.getByText(turns.toFixed(1), { exact: true }).waitFor();
  const unticked = page.locator(".checklist li:not([data-tick=passes])");
  assert.equal(await unticked.getAttribute("data-tick"), "explained");
  assert.match(await unticked.textContent(), /timing windows/);
  assert.deepEqual([await page.locator(".curves figure").count(), await page.locator(".triggers li").count()], [command("show", "crypt-tyrant").attacks.length, 3]);
  await page.getByRole("button", { name: "Passive" }).click();
  await page.waitForURL(/skill=passive/);
  assert.equal(await parameter(page, "level"), "11");
  await page.getByRole("button", { name: /^Level 11, party of 1: 0% won/ }).waitFor();
});
