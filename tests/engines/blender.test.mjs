// Takes an export through Blender, and imports it again.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/site.mjs";
import { emptyFolder, run } from "./harness.mjs";

const folder = emptyFolder();
const menagerie = (...args) => spawnSync(process.env.MENAGERIE, args, { cwd: folder, encoding: "utf8" });
const edit = (output, properties) => run(folder, "blender", "-b", "--python-exit-code", "1", "-P", join(ROOT, "tests/engines/blender.py"), "--", "first.glb", join(folder, output), properties);

function imported(model, ...options) {
  const { stdout, stderr } = menagerie("import", model, "-o", "back.json", "--force", "--json", ...options);
  assert.ok(stdout, stderr);
  const { body, asset, ...rules } = JSON.parse(readFileSync(join(folder, "back.json"), "utf8"));
  assert.ok(body.sockets.length > 0 && asset.source === model);
  return { rules, report: JSON.parse(stdout) };
}

test("an export that is edited in Blender is imported with its definition", () => {
  menagerie("export", "ghoul", "--lod", "mid", "-o", "first.glb");
  const { rules } = imported("first.glb");
  assert.equal(rules.id, "ghoul");
  edit("kept.glb", "kept");
  const kept = imported("kept.glb");
  assert.deepEqual(kept.rules, rules);
  assert.equal(kept.report.verdict, "conforms");

  edit("bare.glb", "dropped");
  assert.match(imported("bare.glb").report.notes.join(), /Custom Properties/);
  assert.deepEqual(imported("bare.glb", "--like", "first.glb").rules, rules);
});
