// The games' pages say what the rules do, where only the page can show it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, settled } from "../../scripts/lib/site.mjs";
import { DESKTOP, PHONE, harness } from "./harness.mjs";
import { clashes, looker } from "./look.mjs";
import { frame, game, manualClock, press, shown, until } from "./player.mjs";

const site = harness();
const look = looker("words");
const FINGER = { ...PHONE, deviceScaleFactor: 1, init: manualClock };
const MOUSE = { ...DESKTOP, init: manualClock };

/** Continues a released save, after `edit` has changed it. */
async function resume(mode, options, edit) {
  const save = JSON.parse(readFileSync(join(ROOT, `tests/fixtures/format-1/${mode}-save.json`), "utf8"));
  edit(save);
  const page = await site.open("", options);
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [`menagerie.save.${mode}.0`, JSON.stringify(save)]);
  await page.reload();
  await settled(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await shown(page, ".standing");
  return page;
}

/** Presses a button, as a player who has had time to read it. */
async function choose(page, name) {
  await frame(page);
  await frame(page, 600);
  await press(page, name);
}

test("Descent: gear is given and taken off, and the Book opens at a written page with its words in sight", async () => {
  const page = await resume("descent", MOUSE, (save) => delete save.progress.book.rat);
  await choose(page, "Book");
  assert.doesNotMatch(await shown(page, ".entry"), /Not yet met/);
  assert.deepEqual(await clashes(page, ".entry dl, .entries"), []);
  await look(page, "book");
  await choose(page, "Back");
  await choose(page, "Party");
  await choose(page, "Give Knotted Rat Tail to Arcanist");
  await look(page, "party");
  await choose(page, "Take off Bone Mail");
  assert.match(await shown(page, ".parts"), /No armour\s+No charm[^]*Bone Mail \(1\)[^]*Venom Fang \(1\)/);
});

test("Descent: Flee ends a link's fight, and the Book then opens at its foe on a phone", async () => {
  const page = await site.open("play=descent&encounter=troll&seed=1", FINGER);
  await until(page, (state) => state.is_choosing);
  await choose(page, /^Flee/);
  assert.match(await shown(page, ".notice"), /You fled/);
  await choose(page, "Book");
  assert.match(await shown(page, ".entry"), /^Troll[^]*Advice/);
  assert.deepEqual(await clashes(page, ".entry dl, .entries"), []);
  await look(page, "book-phone");
});

test("Gambit by touch: the stun threshold is shown, a set is cancelled, and a fatal curse warns and is named", async () => {
  const page = await resume("gambit", FINGER, ({ run }) => {
    Object.assign(run.hero, { health: 3, charms: ["set"] });
    run.fight.tray.effects = [{ hex: "curse", by: 1, is_odd: false, turns: 1 }];
    run.fight.tray.dice.forEach((die, place) => Object.assign(die, { face: 6, marks: place === 0 ? 1 : 0 }));
  });
  assert.match(await shown(page, '[data-foe="0"] .plate'), /Stun at 14/);
  const { hash } = await game(page);
  for (const name of ["Set", /^Die 2/]) await choose(page, name);
  await look(page, "set");
  await choose(page, "Cancel");
  await choose(page, "Score (fatal)");
  assert.match(await shown(page, ".news"), /costs 4 HP, and would kill you/);
  assert.equal((await game(page)).hash, hash);
  await look(page, "fatal");
  await choose(page, "Score and die");
  assert.match(await shown(page, ".summary"), /Killed by scoring with a cursed die, on floor 3 of the Dicing Hall\./);
});
