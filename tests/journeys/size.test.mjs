import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/site.mjs";

test("the size check fails above its budget", () => {
  const status = (budget) => spawnSync(process.execPath, ["scripts/lib/size.mjs", "web/css", budget], { cwd: ROOT }).status;
  assert.deepEqual([status("100"), status("100000")], [1, 0]);
});
