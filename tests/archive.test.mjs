// The command of an unpacked release archive, which scripts/test names in MENAGERIE.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { SMALL, harness, snapshot } from "./journeys/harness.mjs";

const site = harness();

test("every link of the manual leads to a file of the archive", () => {
  const root = dirname(process.env.MENAGERIE);
  const pages = ["README.md", ...readdirSync(join(root, "docs")).map((it) => `docs/${it}`)].filter((it) => it.endsWith(".md"));
  const links = pages.flatMap((page) => [...readFileSync(join(root, page), "utf8").matchAll(/\]\(([^)#:]+)[)#]/g)].map((it) => join(dirname(page), it[1])));
  assert.deepEqual([links.includes("docs/tutorial.md"), links.filter((it) => !existsSync(join(root, it)))], [true, []]);
});

test("view finds the site beside it, from an empty folder", async (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "menagerie-"));
  execFileSync(process.env.MENAGERIE, ["new", "mine", "--from", "slime", "-o", "mine.json"], { cwd });
  const view = spawn(process.env.MENAGERIE, ["view", "mine.json", "--port", "0", "--json"], { cwd });
  t.after(() => {
    view.kill();
    rmSync(cwd, { recursive: true });
  });
  const { url } = JSON.parse(await once(view.stdout, "data"));
  assert.equal((await snapshot(await site.open(url, SMALL))).monster, "mine");
});
