import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import validator from "gltf-validator";
import { PNG } from "pngjs";
import { picture, settled } from "../../scripts/lib/site.mjs";
import { PHONE, SMALL, STRIKE, alerts, command, difference, fillSource, harness, navigate, snapshot, sourceText, stats } from "./harness.mjs";
import { faults as barriers } from "./look.mjs";

const site = harness();
const folder = mkdtempSync(join(tmpdir(), "menagerie-"));
const BEAST = join(folder, "beast.glb");
before(() => command("export", "ghoul", "--lean", "-o", BEAST, "--lod", "mid"));
after(() => rmSync(folder, { recursive: true }));

async function faults(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 200 });
  return issues.messages.filter(({ severity }) => severity <= 1).map(({ code, pointer }) => `${code} ${pointer}`);
}

async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name, exact: true }).click()]);
  await saved.saveAs(join(folder, saved.suggestedFilename()));
  return join(folder, saved.suggestedFilename());
}

/** The export as a .gltf with two side files, textured in one colour. */
function unpacked(color, [data, skin]) {
  const glb = readFileSync(BEAST);
  const end = 20 + glb.readUInt32LE(12);
  const file = JSON.parse(glb.subarray(20, end));
  file.buffers[0].uri = data;
  Object.assign(file, { images: [{ uri: skin }], textures: [{ source: 0 }] });
  file.materials = file.materials.map(() => ({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }));
  return [JSON.stringify(file), glb.subarray(end + 8), PNG.sync.write({ width: 1, height: 1, data: Buffer.from(color) })];
}

test("every bundled monster's export passes the Khronos validator", async () => {
  const path = join(folder, "checked.glb");
  for (const { id } of command("list")) {
    command("export", id, "-o", path);
    assert.deepEqual(await faults(readFileSync(path)), [], id);
  }
  const broken = Buffer.from(readFileSync(path).toString("latin1").replace('"scene":0', '"scene":7'), "latin1");
  assert.deepEqual(await faults(broken), ["UNRESOLVED_REFERENCE /scene"]);
});

test("long: a model is made a monster, corrected, downloaded and sparred with", async () => {
  const page = await site.open(STRIKE);
  assert.deepEqual(await faults(readFileSync(await download(page, "Save GLB"))), []);
  await page.locator("#picker").setInputFiles(BEAST);
  await page.getByRole("button", { name: "Make it a monster" }).click();
  const field = (key) => page.getByLabel(key, { exact: true });
  const drafted = () => page.locator('.import[aria-busy="false"] .verdict[data-verdict^="conforms"]').waitFor();
  const type = async (key, value) => {
    await field(key).fill(value);
    await field(key).press("Enter");
    await drafted();
  };
  await drafted();
  assert.deepEqual(await barriers(page), []);
  await type("attack.1.timing", "soon");
  assert.match((await alerts(page))[0], /"soon" is not 3 numbers/);
  await type("attack.1.timing", "870 150 600");
  await type("provenance", "<b>me</b>");
  await field("state.pursue").selectOption("generated");
  await drafted();
  await page.getByRole("button", { name: "Undo" }).click();
  await drafted();
  assert.deepEqual([await field("state.pursue").inputValue(), await alerts(page)], ["state.pursue", []]);
  await page.getByRole("button", { name: "Show attack.1.timing" }).click();
  await page.locator(".timeline").getByText("startup 870 ms").waitFor();

  const saved = await download(page, "Download");
  const { asset, attacks } = command("show", saved);
  assert.deepEqual([asset.source, asset.provenance, attacks[0].startup_ms], ["beast.glb", "<b>me</b>", 870]);
  assert.deepEqual(await faults(readFileSync(await download(page, "Save GLB"))), []);
  await page.getByRole("button", { name: "Spar with it" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByRole("tabpanel").getByText(/hits Warden for/).first().waitFor({ timeout: 120_000 });

  await page.reload();
  await settled(page);
  await page.locator("#picker").setInputFiles(BEAST);
  await page.getByRole("button", { name: "Restore" }).click();
  await settled(page);
  await page.getByRole("tab", { name: "Source" }).click();
  assert.equal(await sourceText(page), readFileSync(saved, "utf8"));

  await page.getByRole("tab", { name: "Import" }).click();
  await page.getByRole("button", { name: "Draft it again" }).click();
  await drafted();
  assert.equal(await field("attack.1.timing").inputValue(), "870 150 600");
  await page.getByRole("tab", { name: "Source" }).click();
  await fillSource(page, readFileSync(saved, "utf8").replace('"max_health": 50', '"max_health": 57'));
  await page.getByRole("tab", { name: "Import" }).click();
  await type("name", "Beast");
  const { name, stats } = command("show", await download(page, "Download"));
  assert.deepEqual([name, stats.max_health], ["Beast", 57]);
});

test("the guided import fits a phone", async () => {
  site.extra.set("beast.glb", readFileSync(BEAST));
  const page = await site.open("src=beast.glb&tab=import&t=0", { ...PHONE, deviceScaleFactor: 1 });
  await page.getByRole("button", { name: "Make it a monster" }).tap();
  await page.getByLabel("scale", { exact: true }).waitFor();
  const spills = (selector) => page.locator(selector).evaluate((element) => element.scrollWidth > element.clientWidth);
  assert.deepEqual([await spills("[role=tabpanel]"), await spills(".sheets"), await spills(".top")], [false, false, false]);
});

test("side files come from an address, under either spelling, and a missing one is named", async () => {
  const serve = (place, color, uris, names) => {
    const files = unpacked(color, uris);
    ["my beast.gltf", ...names].forEach((name, index) => site.extra.set(`${place}/${name}`, files[index]));
    return `src=${place}/my%2520beast.gltf&t=0&camera=close&hero=0&ui=0`;
  };
  const page = await site.open("monster=slime&ui=0&t=0", SMALL);
  const red = await picture(page, serve("a", [255, 0, 0, 255], ["100%25%20%231.bin", "maps/%E2%9D%A4.png"], ["100% #1.bin", "maps/❤.png"]));
  assert.equal((await snapshot(page)).monster, "my-beast");
  const blue = await picture(page, serve("b", [0, 0, 255, 255], ["a%20b.bin", "skin.png"], ["a%20b.bin", "skin.png"]));
  assert.ok(difference(red, blue).plain > 0.005);
  const clear = await picture(page, serve("e", [255, 0, 0, 0], ["a.bin", "skin.png"], ["a.bin", "skin.png"]));
  assert.equal(difference(red, clear).mean, 0, "an opaque material keeps its colour where its texture has no alpha");
  await navigate(page, serve("c", [0, 0, 0, 0], ["a.bin", "skin.png"], ["a.bin"]).replace("ui=0", "tab=import"));
  await page.getByText(/The texture skin\.png is left out: .*the server answered 404/).first().waitFor();
  assert.match(await navigate(page, serve("f", [0, 0, 0, 0], ["a.bin", "skin.png"], [])), /side file a\.bin: the server answered 404/);
  assert.match(await navigate(page, serve("d", [0, 0, 0, 0], ["../c/a.bin", "x"], [])), /outside the model's own folder/);
});

test("long: a folder opens, dropped or chosen, and so do its files together", async () => {
  const pack = join(folder, "pack");
  mkdirSync(join(pack, "maps"), { recursive: true });
  const paths = ["beast.gltf", "data.bin", "maps/Skin.png"].map((name) => join(pack, name));
  unpacked([0, 255, 0, 255], ["data.bin", "../textures/skin.png"]).forEach((bytes, index) => writeFileSync(paths[index], bytes));
  writeFileSync(join(pack, "credits.json"), '{ "artist": "us" }');
  const page = await site.open(STRIKE);
  const browser = await page.context().newCDPSession(page);
  const drop = async (files) => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
    }
  };
  for (const open of [() => drop([pack]), () => page.locator("#folder-picker").setInputFiles(pack), () => drop(paths)]) {
    await navigate(page, STRIKE);
    await open();
    await page.getByRole("button", { name: "Make it a monster" }).waitFor();
    assert.deepEqual([await settled(page), (await stats(page)).monster.textures], ["ready", 1]);
  }
  await drop(paths.slice(0, 1));
  await page.getByRole("alert").waitFor();
  assert.match((await alerts(page))[0], /beast\.gltf: cannot read its side file data\.bin: .*drop it together/);
});

test("long: the decoders are fetched only for a file that needs them", async () => {
  const hasDecoder = () => site.served.some(({ name }) => name.startsWith("menagerie-decoder"));
  const [json, data] = unpacked([0, 0, 0, 0], ["data.bin", "skin.ktx2"]);
  const files = { "plain.glb": readFileSync(BEAST), "draco.glb": readFileSync("tests/fixtures/packed/slime-draco.glb") };
  Object.assign(files, { "ktx.gltf": json, "data.bin": data, "skin.ktx2": readFileSync("tests/fixtures/packed/uastc.ktx2") });
  for (const [name, bytes] of Object.entries(files)) site.extra.set(`packed/${name}`, bytes);
  const page = await site.open("src=packed/plain.glb&t=0");
  assert.equal(hasDecoder(), false);
  await picture(page, "src=packed/draco.glb&t=0&lod=near");
  assert.deepEqual([(await snapshot(page)).monster, hasDecoder()], ["draco", true]);
  await picture(page, "src=packed/ktx.gltf&t=0");
  assert.equal((await stats(page)).monster.textures, 1);
});

test("files of clips come with their model, and an FBX file names the command that opens it", async () => {
  const glb = readFileSync(BEAST);
  const end = 20 + glb.readUInt32LE(12);
  const file = JSON.parse(glb.subarray(20, end));
  file.buffers[0].uri = "rig.bin";
  const idle = { ...file.animations[0], name: "mixamo.com" };
  const parts = {
    "rig.bin": glb.subarray(end + 8),
    "character.gltf": JSON.stringify({ ...file, animations: [] }),
    "Idle.gltf": JSON.stringify({ ...file, animations: [idle], nodes: file.nodes.map((node) => ({ ...node, mesh: undefined })) }),
  };
  for (const [name, bytes] of Object.entries(parts)) writeFileSync(join(folder, name), bytes);
  const page = await site.open(STRIKE);
  await page.locator("#picker").setInputFiles(Object.keys(parts).map((name) => join(folder, name)));
  await page.getByRole("button", { name: "Make it a monster" }).click();
  assert.equal(await page.getByLabel("state.idle", { exact: true }).inputValue(), "Idle");
  assert.deepEqual(JSON.parse(readFileSync(await download(page, "Download"))).asset.clips, ["Idle.gltf"]);

  await page.locator("#picker").setInputFiles("tests/fixtures/flag.fbx");
  await page.getByRole("alert").waitFor();
  assert.match((await alerts(page))[0], /flag\.fbx: .*menagerie view/);
});
