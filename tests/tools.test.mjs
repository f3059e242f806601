// Checks the scripts' search for Node.js and a browser, on a PATH that holds nothing but stand-ins.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const TOOLS = new URL("../scripts/lib/tools.sh", import.meta.url);
const find = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** Gives a script that answers as this version of Node.js would. */
const node = (version) => `case "$1" in -p) echo ${parseInt(version)} ;; *) echo v${version} ;; esac`;
/** Gives stand-ins for Debian's tools, with this version of Node.js on offer. */
const apt = (version) => ({
  id: "echo 0",
  "apt-cache": `echo "  Candidate: ${version}+dfsg-1"`,
  "apt-get": 'echo "$*" >>"$HOME/apt.log"',
});

/** Runs one function of tools.sh. `programs` gives each stand-in's script by its name. */
function run(step, programs) {
  const home = mkdtempSync(join(tmpdir(), "menagerie-"));
  const bin = join(home, "bin");
  mkdirSync(bin);
  for (const [name, script] of Object.entries({ id: "echo 501", ...programs })) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  for (const name of ["dirname", "env", "ln", "mkdir", "sed"]) symlinkSync(find(name), join(bin, name));
  mkdirSync(join(home, "scripts/lib"), { recursive: true });
  writeFileSync(join(home, "scripts/lib/tools.sh"), readFileSync(TOOLS));
  const script = `set -euo pipefail; source "$HOME/scripts/lib/tools.sh"; MAC_CHROME=absent; ${step}`;
  const { status, stderr } = spawnSync(find("bash"), ["-c", script], { env: { HOME: home, PATH: bin }, encoding: "utf8" });
  const installed = existsSync(join(home, "apt.log")) && readFileSync(join(home, "apt.log"), "utf8").includes("install");
  rmSync(home, { recursive: true });
  return { status, stderr, installed };
}

test("the versions of Node.js that are accepted are those that ESLint runs on", () => {
  const read = (name) => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url), "utf8"));
  const range = "^20.19.0 || ^22.13.0 || >=24";
  const isAccepted = (version) => run("need_node", { node: node(version), npm: "true" }).status === 0;
  assert.deepEqual(["18.19.0", "20.0.0", "20.18.3", "21.7.0", "22.12.0", "23.11.0"].filter(isAccepted), []);
  assert.ok(["20.19.0", "22.13.1", "24.0.0", "26.1.0"].every(isAccepted));
  assert.equal(read("package-lock.json").packages["node_modules/eslint"].engines.node, range);
  assert.equal(read("package.json").engines.node, range);
});

test("a Node.js that would be refused is not installed", () => {
  const tooOld = run("need_node", apt("18.19.0"));
  assert.equal(tooOld.status, 1);
  assert.equal(tooOld.installed, false);
  assert.match(tooOld.stderr, /20\.19.*nodejs\.org/s);
  assert.equal(run("need_node", apt("20.19.2")).installed, true);
});

test("a Mac is not sent to casks that Homebrew has disabled", () => {
  const { status, stderr } = run("need_browser", { brew: "true" });
  assert.equal(status, 1);
  assert.doesNotMatch(stderr, /--cask (chromium|chromedriver)/);
  assert.match(stderr, /--cask google-chrome.*CHROMEDRIVER/s);
});
