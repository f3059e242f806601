import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/site.mjs";

/** A page that fetches one file before its first frame, if it is a game, and another after. */
const PAGE = `<html data-state="loading"><script type="module">
  const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
  if (location.search.includes("play=")) await fetch("early.bin");
  await pause();
  const first_frame_ms = performance.now();
  await pause();
  await fetch("late.bin");
  window.menagerie = { stats: () => ({ frames: 1, first_frame_ms }) };
  document.documentElement.dataset.state = "ready";
</script></html>`;

test("the size check counts only what comes before a game's first frame, and fails above its limit", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-size-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "index.html"), PAGE);
  writeFileSync(join(folder, "early.bin"), randomBytes(10_000));
  writeFileSync(join(folder, "late.bin"), randomBytes(10_000));
  const check = (limit) => spawnSync(process.execPath, ["scripts/lib/size.mjs", folder, limit], { cwd: ROOT, encoding: "utf8" });
  const over = check("9000");
  assert.equal(over.status, 1);
  assert.match(over.stderr, /fetches too much/);
  assert.equal(check("11000").status, 0);
});
