// Uses the packed package from Node, in an empty folder.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { brotliCompressSync } from "node:zlib";
import * as THREE from "three";
import { ROOT } from "../../scripts/lib/site.mjs";
import { TARBALL, emptyFolder, guideBlocks, install, playFight, reference, run } from "./harness.mjs";

const folder = emptyFolder();
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
install(folder, TARBALL);
symlinkSync(join(ROOT, "node_modules/three"), join(folder, "node_modules/three"));
writeFileSync(join(folder, "all.js"), 'export * from "menagerie-monsters"; export * from "menagerie-monsters/three";');
const monsters = await import(pathToFileURL(join(folder, "all.js")));
const { Arena, ArenaView, MonsterError, MonsterObject, loadMonster, soundOf } = monsters;
const { fight, sockets } = reference();

test("the guide's first script runs as it is written", (context) => {
  writeFileSync(join(folder, "first.js"), guideBlocks()[0]);
  assert.match(run(folder, "node", "first.js"), /^\d+ \w+ \d+$/m);
  const wasm = readFileSync(join(folder, "node_modules/menagerie-monsters/dist/generated/core_bg.wasm"));
  context.diagnostic(`The WebAssembly is ${brotliCompressSync(wasm).length} bytes in Brotli.`);
});

test("the guide's hero and its own monster work as they are written", () => {
  const [player, , own] = guideBlocks().slice(2);
  const check = 'console.log(mine.definition.attacks.find(({ id }) => id === "rake").startup_ms, hero.socket("attach-hand-l").length);';
  writeFileSync(join(folder, "rest.js"), `import { Arena, loadMonster } from "menagerie-monsters";\n${player}${own}${check}`);
  assert.equal(run(folder, "node", "rest.js").trim(), "900 3");
});

test("a seeded fight has the native events and hash at any frame rate, and another seed has not", async () => {
  for (const kind of ["contact", "summoned", "inflicted", "upkeep"]) assert.ok(fight.events.some((event) => event.kind === kind), kind);
  for (const frameMs of [17, 90_000]) assert.deepEqual(await playFight(monsters, fight, frameMs), { events: fight.events, hash: fight.hash });
  assert.notEqual((await playFight(monsters, { ...fight, seed: 8 }, 1000)).hash, fight.hash);
});

test("in three.js, sockets are within a millimetre of ours at every fixture", async (context) => {
  for (const [name, frames] of Object.entries(sockets)) {
    const monster = await loadMonster(name);
    const object = new MonsterObject(monster);
    const missAt = ({ sockets }) => Math.max(...Object.entries(sockets).map(([id, ours]) => object.socket(id).getWorldPosition(new THREE.Vector3()).distanceTo(new THREE.Vector3(...ours))));
    let furthest = 0;
    for (const frame of frames) {
      object.show(monster.fixture(frame.fixture, frame.phase));
      furthest = Math.max(furthest, missAt(frame));
    }
    context.diagnostic(`${monster.id}: ${(furthest * 1000).toFixed(4)} mm over ${frames.length} fixtures`);
    assert.ok(furthest < 0.001, `${name} is off by ${furthest} m`);
    assert.ok(frames.some((frame) => missAt(frame) > 0.05), "the comparison cannot see a wrong pose");
    object.dispose();
  }
});

test("a fault is thrown with its file, line and key, and a file is read as editors save it", async () => {
  const save = (name, text, encoding) => (writeFileSync(join(folder, name), text, encoding), join(folder, name));
  const bad = save("bad.json", '{ "format": 1, "id": "bad", "extends": "rat",\n  "stats": { "speed": "fast" } }');
  await assert.rejects(loadMonster(bad), { constructor: MonsterError, file: "bad.json", line: 2, key: "stats.speed" });
  await assert.rejects(loadMonster("goul"), /nearest: ghoul/);
  await assert.rejects(loadMonster(join(folder, "absent.json")), /absent\.json: cannot read it/);
  await assert.rejects(loadMonster({ format: 1, id: "x", extends: "base.json" }), /give loadMonster a `base`/);
  save("base #1.json", '\ufeff{ "format": 1, "id": "base", "extends": "slime", "name": "Gel\u00e9e", } // Mine.\r\n', "utf16le");
  assert.equal((await loadMonster(save("child.json", '{ "format": 1, "id": "child", "extends": "base #1.json" }'))).name, "Gel\u00e9e");
});

test("a slip in a call is refused by its name, and leaves the arena usable", async () => {
  const ghoul = await loadMonster("ghoul");
  const arena = new Arena();
  assert.throws(() => arena.spawn(loadMonster("ghoul")), /await loadMonster/);
  assert.throws(() => arena.spawn(ghoul, { x: 0, y: 4 }), /unknown option "y"/);
  assert.throws(() => arena.spawn(ghoul, { x: NaN }), /x must be a finite number/);
  const actor = arena.spawn(ghoul, { control: "commanded" });
  assert.throws(() => actor.perform("rak"), /nearest: rake/);
  assert.throws(() => arena.advance(undefined), /untilMs/);
  assert.throws(() => ghoul.sample("hnt", 0), /nearest: hunt/);
  assert.deepEqual([actor.perform("rake"), actor.perform("rake"), actor.move], [true, false, "rake"]);
  assert.equal(ghoul.sample("hunt", 1900).attack, "rake");
});

test("a game's own rule and walls decide a fight, and its cues can be heard", async () => {
  const ghoul = await loadMonster("ghoul");
  const duel = (walls) => {
    const arena = new Arena({ walls });
    return [arena, ...[0, 1].map((team) => arena.spawn(ghoul, { z: team * 3, team }))];
  };
  const [arena, spared, other] = duel();
  const events = arena.advance(60_000, (event) => event.kind === "contact" && (event.damage = event.target === spared ? null : 30));
  assert.deepEqual([spared.health, other.health], [spared.maxHealth, 0]);
  const cues = events.flatMap((event) => event.cue ?? []);
  for (const kind of ["telegraph", "contact", "parry", "death"]) assert.ok(soundOf(cues.find((cue) => cue.kind === kind)).samples.some((sample) => sample > 0.05), kind);

  assert.deepEqual(duel({ wallBetween: () => 0.5, step: (from, to) => to })[0].advance(5000), []);
  const [broken] = duel({ wallBetween: () => null, step: () => ({ x: 1 }) });
  assert.throws(() => broken.advance(1000), /step must give \[x, z\]/);
  assert.equal(broken.now, 1000);
});

test("a view follows a boss's forms, keeps what it holds, and frees what it made", async () => {
  const arena = new Arena();
  const view = new ArenaView(arena);
  const tyrant = await loadMonster("crypt-tyrant");
  const [boss, twin] = [0, 9].map((x) => arena.spawn(tyrant, { x, control: "commanded" }));
  const torch = new THREE.Object3D();
  view.objectOf(boss).socket("target").add(torch);
  const geometryOf = (actor) => view.objectOf(actor).getObjectByProperty("isSkinnedMesh", true).geometry;
  const first = geometryOf(twin);
  assert.equal(geometryOf(boss), first);
  boss.enterPhase(1);
  arena.advance(500);
  view.update();
  assert.notEqual(geometryOf(boss), first);
  assert.ok(torch.getWorldPosition(new THREE.Vector3()).distanceTo(new THREE.Vector3(...boss.socket("target"))) < 0.001);

  let isFreed = false;
  first.addEventListener("dispose", () => (isFreed = true));
  for (const actor of [twin, boss]) {
    assert.equal(isFreed, false);
    arena.remove(actor);
    view.update();
  }
  assert.deepEqual([isFreed, boss.isGone, boss.perform("x")], [true, true, false]);
});
