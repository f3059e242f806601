// Checks an unpacked release archive. scripts/test gives the path of its command in MENAGERIE.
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
  const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const pages = ["README.md", ...docs.map((name) => `docs/${name}`)];
  const links = pages.flatMap((page) => {
    const matches = readFileSync(join(root, page), "utf8").matchAll(/\]\(([^)#:]+)[)#]/g);
    return [...matches].map(([, target]) => join(dirname(page), target));
  });
  assert.ok(links.includes("docs/tutorial.md"));
  const broken = links.filter((link) => !existsSync(join(root, link)));
  assert.deepEqual(broken, []);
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
