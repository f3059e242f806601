// Installs the packed package as a user would, and runs the reference that every engine must agree with.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { ROOT } from "../../scripts/lib/site.mjs";

export const TARBALL = join(ROOT, "target/npm", readdirSync(join(ROOT, "target/npm"))[0]);

/** What the example `reference` of the crate `menagerie-monsters` has printed. */
export const reference = () => JSON.parse(readFileSync(process.env.MENAGERIE_REFERENCE, "utf8"));

export const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-engines-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const install = (folder, ...packages) => run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages);

/** Gives the blocks of code in the package's README. */
export const guideBlocks = () => [...readFileSync(join(ROOT, "packages/monsters/README.md"), "utf8").matchAll(/```\w+\n([^]*?)```/g)].map((match) => match[1]);

/** Plays the reference's fight with the package, in frames of so many milliseconds. It also runs in a page. */
export async function playFight({ Arena, loadMonster }, { seed, ms, room, entrants }, frameMs) {
  const arena = new Arena({ seed, walls: room.map((from, index) => ({ from, to: room[(index + 1) % room.length] })) });
  for (const { id, ...place } of entrants) arena.spawn(await loadMonster(id), place);
  const events = [];
  while (arena.now < ms) events.push(...arena.advance(Math.min(arena.now + frameMs, ms)));
  return { events: JSON.parse(JSON.stringify(events)), hash: arena.hash() };
}
