// Making a monster and a dungeon by hand, and giving them to a friend.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, PHONE, command, harness, scratchFolder, serveCommand, sourceText } from "./harness.mjs";
import { faults } from "./look.mjs";
import { click, dot, drag, idle, middleOf, openZoneEditor, pressTile, shownText, tile, turnTo } from "./maker.mjs";
import { fight, frame, game, manualClock, until } from "./player.mjs";

const site = harness();
const CHEAP = "quality=low&dpr=0.25";
const WIDE = { viewport: { width: 1360, height: 800 } };
const SWING = `monster=goblin&track=attack.slash&t=510&camera=close&hero=0&tab=edit&${CHEAP}`;
const HALL = `{ "format": 1, "id": "hall", "name": "<img src=x>", "tier": 1, // A comment.
  "encounters": [{ "id": "guard", "at": "a", "pack": ["rat"] }],
  "map": ["#####", "#.a.#", "#...#", "#.@.#", "#####"] }`;

const conforms = (page) => page.locator(".verdict[data-verdict=conforms]").waitFor({ timeout: 120_000 });
const placeOf = (page, joint) => page.evaluate((joint) => window.menagerie.snapshot().joints[joint], joint);

async function makeMonster(page) {
  await turnTo(page, "monster");
  await click(page, "New biped");
  await page.getByRole("heading", { name: "New biped" }).waitFor();
  await conforms(page);

  await turnTo(page, "shapes");
  await click(page, "spike");
  const stage = await middleOf(page.locator("#view canvas"));
  await page.mouse.click(stage.x + 40, stage.y - 90);
  await idle(page);
  await page.getByRole("heading", { name: /^spike on/ }).waitFor();

  await turnTo(page, "attacks");
  await click(page, "Add attack");
  await page.getByRole("button", { name: /^Key strike-startup-2/ }).click();
  await turnTo(page, "pose");
  await drag(page, await middleOf(dot(page, "arm-l")), { x: 10, y: -40 });
  await turnTo(page, "attacks");
  await click(page, "Fit the contact to this socket");
  await conforms(page);
}

test("by pointer alone: a new monster with a part, a pose and an attack, in a new zone, is beaten in another browser", async (t) => {
  const page = await site.open(`monster=rat&tab=edit&${CHEAP}`, WIDE);
  await makeMonster(page);
  const folder = scratchFolder(t);
  writeFileSync(join(folder, "mine.json"), await shownText(page));
  const { id, attacks, body } = command("show", join(folder, "mine.json"));
  assert.equal(command("check", join(folder, "mine.json"))[0].verdict, "conforms");
  assert.deepEqual([attacks.at(-1).id, body.shapes.at(-1).part], ["strike", "spike"]);
  assert.ok(body.poses.find((pose) => pose.id === "strike-startup-2").reach["arm-l"]);

  await turnTo(page, "monster");
  await page.getByRole("button", { name: "Put it in a zone" }).click();
  await page.getByText("where New biped should wait").waitFor();
  await pressTile(page, 6, 4);
  await page.getByRole("button", { name: "Carpet" }).click();
  const [from, to] = [await tile(page, 6, 5), await tile(page, 6, 7)];
  await drag(page, from, { x: 0, y: to.y - from.y });
  await page.getByText("The linter finds nothing wrong.").waitFor();
  await click(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download the pack")]);
  await download.saveAs(join(folder, "gift.zip"));
  await page.close();

  const friend = await site.open("monster=rat&t=0", { ...DESKTOP, init: manualClock });
  const [chooser] = await Promise.all([friend.waitForEvent("filechooser"), friend.getByRole("button", { name: "Open file" }).click()]);
  await chooser.setFiles(join(folder, "gift.zip"));
  await friend.locator(".dock").waitFor();
  const pressStage = () => friend.mouse.click(550, 200);
  await frame(friend);
  await pressStage();
  await until(friend, (state) => state.is_choosing || state.ring_ms);
  assert.match(await friend.locator(".tags").textContent(), /New biped/);
  const portrait = friend.locator(`.portrait[data-monster="${id}"]`).first();
  assert.match(await portrait.evaluate((element) => getComputedStyle(element).content), /^url\("data:image\/png/);
  await fight(friend, () => friend.getByRole("button", { name: /^Strike/ }).click(), pressStage);
  await until(friend, (state) => state.standing === "victorious");
  await frame(friend);
  await friend.getByRole("heading", { name: "You have won" }).waitFor();
});

test("each gizmo has its keys, the selection is shared, and undoing everything restores the file", async () => {
  const page = await site.open(SWING, WIDE);
  await turnTo(page, "pose");
  const original = await shownText(page);
  await click(page, "shoulder-l");
  const presses = ["r", "z", "g", "y", "t", "u"];
  const places = [await placeOf(page, "elbow-l")];
  for (const name of presses) {
    await page.keyboard.press(name);
    await idle(page);
    if ("zyu".includes(name)) places.push(await placeOf(page, "elbow-l"));
  }
  assert.equal(new Set(places.map(String)).size, 4);
  assert.ok(Math.abs(places[2][1] - places[1][1] - 0.01) < 0.002);
  const changed = (await shownText(page)).split("\n").filter((line) => !original.includes(line));
  assert.ok(changed.length <= 3 && changed.join().includes("teeter"), changed.join("\n"));

  await page.getByRole("tab", { name: "Rig" }).click();
  await page.locator(".tree [aria-pressed=true]", { hasText: "shoulder-l" }).waitFor();
  await page.getByRole("tab", { name: "Source" }).click();
  await page.locator(".cm-activeLine", { hasText: '"id": "shoulder-l"' }).waitFor();
  for (let step = 0; step < 3; step++) await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Undo", disabled: true }).waitFor();
  assert.equal(await sourceText(page), original);
});

test("a finding's button mends it, and the code editor completes a key", async () => {
  const page = await site.open(SWING, WIDE);
  await turnTo(page, "attacks");
  await page.getByRole("spinbutton", { name: "Windup, ms" }).fill("200");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Set startup_ms to/ }).click();
  await conforms(page);

  await page.getByRole("tab", { name: "Source" }).click();
  await page.locator("#source .cm-content").waitFor();
  await page.locator("#source").evaluate((editor) => editor.setSelectionRange(1, 1));
  await page.keyboard.type('"excep');
  await page.getByRole("option", { name: "exceptions" }).click();
  assert.match(await sourceText(page), /^\{"exceptions": \[/);
});

test("under menagerie view, Save writes a monster or a zone, and a pack becomes a site", async (t) => {
  const folder = scratchFolder(t);
  const [monster, zone] = ["mine.json", "hall.json"].map((name) => join(folder, name));
  writeFileSync(monster, '// Mine.\r\n{ "format": 1, "id": "mine", "extends": "rat", "name": "Old" }\r\n');
  const page = await site.open(`${(await serveCommand(t, "view", monster)).replace("checks", "edit")}&${CHEAP}`, WIDE);
  await turnTo(page, "monster");
  await page.getByRole("textbox", { name: "Name" }).fill("New");
  await page.keyboard.press("Enter");
  await idle(page);
  await click(page, "Save");
  await page.getByText("Saved mine.json").waitFor();
  assert.equal(readFileSync(monster, "utf8"), '// Mine.\r\n{ "format": 1, "id": "mine", "extends": "rat", "name": "New" }\r\n');

  writeFileSync(zone, HALL);
  await openZoneEditor(page, `${await serveCommand(t, "view", zone)}&${CHEAP}`);
  await page.getByRole("button", { name: "Pool" }).click();
  await pressTile(page, 1, 2);
  await click(page, "Save");
  assert.equal(readFileSync(zone, "utf8"), HALL.replace("#...#", "#~..#"));

  command("pack", zone, "--publish", join(folder, "out"), "--site", process.env.MENAGERIE_SITE ?? "dist");
  await page.goto(await serveCommand(t, "play", undefined, join(folder, "out")));
  await settled(page);
  assert.equal((await game(page)).zone, "hall");
  assert.equal(await page.locator(".standing b").textContent(), "<img src=x>");
});

test("a dungeon is back after a reload, plays from any spot, and its link names a public address", async () => {
  const page = await site.open(`monster=rat&t=0&${CHEAP}`, { ...WIDE, permissions: ["clipboard-read", "clipboard-write"] });
  await openZoneEditor(page, `${site.url}zones.html?${CHEAP}`);
  await click(page, "Encounter");
  await pressTile(page, 1, 1);
  await openZoneEditor(page, page.url());
  assert.equal(await page.locator(".mark.encounter").count(), 1);

  await click(page, "Share");
  await click(page, "Copy a link");
  await page.getByText("A friend cannot open it").waitFor();
  await page.getByRole("textbox", { name: "Public address" }).fill("example.org/games");
  await click(page, "Copy a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /^https:\/\/example\.org\/games\/\?play=descent#pack=/);

  await click(page, "Play from here");
  await pressTile(page, 11, 3);
  await page.frameLocator("iframe").locator(".dock").waitFor();
  const { position, zone } = await page.frames()[1].evaluate(() => window.menagerie.game());
  assert.equal(position[0], 5);
  await page.goto(link.replace("https://example.org/games/?", `${site.url}?${CHEAP}&`));
  await settled(page);
  assert.equal((await game(page)).zone, zone);
});

test("a monster that was left is listed, and a dungeon takes its later changes", async () => {
  const page = await site.open(SWING, WIDE);
  const rename = async (name) => {
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await page.keyboard.press("Enter");
    await idle(page);
  };
  await click(page, "New blob");
  await page.getByRole("heading", { name: "New blob" }).waitFor();
  await rename("Ember");
  await page.getByRole("button", { name: "Put it in a zone" }).click();
  await page.getByText("where Ember should wait").waitFor();
  await pressTile(page, 6, 2);
  await click(page, "Add a zone below");
  await page.getByText("needs a stair").waitFor();

  await page.goto(`${site.url}?${SWING}`);
  await click(page, "Ember");
  await page.getByRole("heading", { name: "Ember" }).waitFor();
  await rename("Cinder");
  await page.getByRole("link", { name: "Open the zone editor" }).click();
  await page.getByText("now has your latest Cinder").waitFor();
});

for (const [name, options] of Object.entries({ desktop: WIDE, phone: PHONE })) {
  test(`long: ${name}: axe-core passes each page of the studio and the zone editor, and none is wider than the window`, async () => {
    const page = await site.open(SWING, options);
    const look = async (what) => {
      assert.deepEqual(await faults(page), [], what);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), what);
    };
    for (const mode of ["monster", "shapes", "joints", "sockets", "colliders", "pose", "attacks"]) {
      await turnTo(page, mode);
      await look(mode);
      assert.ok((await page.locator("#view").boundingBox()).height > 240, mode);
    }
    await openZoneEditor(page, `${site.url}zones.html?${CHEAP}`);
    await click(page, "Encounter");
    await pressTile(page, 6, 2);
    for (const tab of ["Details", "Source", "Share"]) {
      await click(page, tab);
      await look(tab);
    }
  });
}
