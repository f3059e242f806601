// The ways that zones and monsters come into the editor: new, from files, from the studio, and from `menagerie view`.
import { type Files, Refusal, ask, askForFiles } from "../desk";
import { type OwnMonster, ownMonsters } from "../own-monsters";
import { mayBeServed, saveServed, servedFile } from "../served-file";
import { suffix } from "../widgets";
import type { Kit } from "./answers";
import { type Draft, type Dungeon, listDrafts } from "./drafts";
import { decode, editor, encode } from "./editor";

/** Several files may come to this many bytes together, which is the most that a pack unzips to. */
const MOST_BYTES = 128 << 20;
/** A file that `menagerie view` serves is looked at this often. */
const WATCH_MS = 1000;
const FIRST_MAP = ["####!###!####", "#...........#", "#...........#", "#...........#", "#...........#", "#####...#####", "#####...#####", "###.......###", "###...@..+###", "#############"];

/** The zone that `menagerie view` serves, and what its file held when it was last read or written. */
export let served: { path: string; onDisk: string } | undefined;

const folderOf = (path: string): string => path.replace(/[^/]*$/, "");

function newZone(): { name: string; bytes: Uint8Array<ArrayBuffer> } {
  const id = `zone-${suffix()}`;
  const rows = FIRST_MAP.map((row) => `    "${row}"`).join(",\n");
  const text = `{\n  "format": 1,\n  "id": "${id}",\n  "name": "A new zone",\n  "tier": 1,\n  "encounters": [],\n  "map": [\n${rows}\n  ]\n}\n`;
  return { name: `${id}.json`, bytes: encode(text) };
}

export function newDungeon(): Promise<void> {
  const { name, bytes } = newZone();
  return editor.open({ files: new Map([[name, bytes]]), paths: [name] });
}

export function addZone(): Promise<void> {
  const { name, bytes } = newZone();
  const { files, paths } = editor.dungeon;
  const path = folderOf(editor.path) + name;
  Object.assign(editor, { shown: paths.length, selected: undefined, cursor: undefined });
  return editor.change({ files: new Map(files).set(path, bytes), paths: [...paths, path] });
}

/** Puts files beside the zone, and makes the first new monster among them the one to place. */
async function addFiles(added: Files): Promise<void> {
  const files = new Map(editor.dungeon.files);
  for (const [name, bytes] of added) {
    // A zone finds a monster in the file that is named after its ID. It keeps its own name too, for any that extend it.
    const id = /\.jsonc?$/i.test(name) ? /"id"\s*:\s*"([a-z0-9-]+)"/.exec(decode(bytes))?.[1] : undefined;
    for (const each of id ? [name, `${id}.json`] : [name]) files.set(folderOf(editor.path) + each, bytes);
    if (id) Object.assign(editor, { monster: id, tool: "encounter" });
  }
  const wanted = editor.monster;
  editor.kit = undefined;
  await editor.change({ paths: editor.dungeon.paths, files });
  const monster = (editor.kit as Kit | undefined)?.monsters.find(({ id, is_own }) => id === wanted && is_own);
  if (monster) editor.say(`Press on the map, where ${monster.name} should wait.`);
  else editor.say("No monster among those files loads. Open it in the viewer to see why, and add it with the files that it needs.", true);
}

/** Opens a pack or zones. Any other files are added to the dungeon in hand. */
export async function openFiles(chosen: File[]): Promise<void> {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw new Refusal(`those files come to over ${MOST_BYTES >> 20} MiB`);
  const files: Files = new Map();
  for (const file of chosen) {
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal(`${file.name} cannot be read; choose files, and not a folder`)));
    files.set(file.name, new Uint8Array(bytes));
  }
  const zip = [...files].find(([name]) => /\.zip$/i.test(name));
  if (zip) {
    const { value: paths, files: unzipped } = await askForFiles<string[]>({ ask: "unzip" }, { files: new Map([zip]) });
    return editor.open({ files: unzipped, paths });
  }
  const { game_files: paths } = await ask<Kit>({ ask: "zone-kit" }, { files });
  return paths.length > 0 ? editor.open({ files, paths }) : addFiles(files);
}

async function readServed(): Promise<Dungeon & { stamp: string }> {
  const { src, files: addresses, stamp } = await servedFile();
  const files: Files = new Map();
  for (const address of addresses) files.set(decodeURIComponent(address), new Uint8Array(await (await fetch(address)).arrayBuffer()));
  return { files, paths: [decodeURIComponent(src)], stamp };
}

/** Opens the served zone, and takes in each change on disk as a step that can be undone. */
async function followServed(): Promise<void> {
  const first = await readServed();
  const path = first.paths[0] ?? "";
  let { stamp } = first;
  served = { path, onDisk: decode(first.files.get(path)) };
  await editor.open(first);
  const takeIn = async (): Promise<void> => {
    const now = await readServed();
    const text = decode(now.files.get(path));
    if (!served || !editor.dungeon.paths.includes(path)) return;
    // The author's own edits stay unless the zone itself has changed.
    if (text === served.onDisk) now.files.delete(path);
    served.onDisk = text;
    if ([...now.files].every(([name, bytes]) => decode(editor.dungeon.files.get(name)) === decode(bytes))) return;
    editor.kit = undefined;
    await editor.change({ paths: editor.dungeon.paths, files: new Map([...editor.dungeon.files, ...now.files]) });
    editor.say("This is the version that has just been saved on disk. Undo brings back what was here.");
  };
  setInterval(async () => {
    const latest = await servedFile().catch(() => undefined);
    if (!latest || latest.stamp === stamp) return;
    stamp = latest.stamp;
    void editor.inTurn(takeIn);
  }, WATCH_MS);
}

export async function saveServedZone(): Promise<void> {
  if (served?.path !== editor.path) return;
  const { text } = editor;
  await saveServed(encodeURIComponent(served.path), served.onDisk, text);
  served.onDisk = text;
  editor.say(`Saved ${served.path.replace(/.*\//, "")}. Monsters and zones that were added here are only in the pack.`);
}

/** Opens a kept dungeon. Any of its monsters that the studio has changed since is brought up to date, as a step that can be undone. */
export async function openDraft(draft: Draft): Promise<void> {
  await editor.open(draft, draft);
  const pathOf = (id: string): string => `${folderOf(editor.path)}${id}.json`;
  const isChanged = ({ id, text, savedAt }: OwnMonster): boolean => savedAt > draft.keptAt && draft.files.has(pathOf(id)) && decode(draft.files.get(pathOf(id))) !== text;
  const changed = (await ownMonsters()).filter(isChanged);
  if (changed.length === 0) return;
  editor.kit = undefined;
  await editor.change({ paths: draft.paths, files: new Map([...draft.files, ...changed.map(({ id, text }) => [pathOf(id), encode(text)] as const)]) });
  editor.say(`This dungeon now has your latest ${changed.map(({ name }) => name).join(" and ")}. Undo brings back the earlier.`);
}

/** Opens what the address asks for, or else the last draft. */
export async function openAtStart(): Promise<void> {
  editor.drafts = await listDrafts();
  const [last] = editor.drafts;
  const packed = new URLSearchParams(location.hash.slice(1)).get("monster");
  if (mayBeServed(new URLSearchParams(location.search).get("src") ?? "")) await followServed();
  else if (last) await openDraft(last);
  else await newDungeon();
  if (!packed) return;
  history.replaceState(null, "", location.pathname + location.search);
  const { id, text } = await ask<{ id: string; text: string }>({ ask: "unpack", packed });
  await addFiles(new Map([[`${id}.json`, encode(text)]]));
}
