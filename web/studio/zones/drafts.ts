// Keeps each dungeon in the browser. A tab replaces only the version that it last read or wrote.
import { createStore, del, entries, update } from "idb-keyval";
import type { Files } from "../desk";

/** One or more zones, with the files that they need. */
export interface Dungeon {
  files: Files;
  /** The paths of the zones from the top down, and of any rosters. */
  paths: string[];
}

export interface Draft extends Dungeon {
  key: string;
  name: string;
  /** When it was kept, in milliseconds since 1970. */
  keptAt: number;
  /** Tells this version from every other. */
  version: string;
}

const store = (): ReturnType<typeof createStore> => createStore("menagerie", "dungeons");
const randomWord = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Gives the drafts, the newest first. */
export async function listDrafts(): Promise<Draft[]> {
  try {
    return (await entries<string, Draft>(store())).map(([, draft]) => draft).sort((first, second) => second.keptAt - first.keptAt);
  } catch {
    return [];
  }
}

/** Keeps a dungeon that has grown from `earlier`. If another tab has changed that since, this one goes on as a draft of its own. */
export async function keepDraft({ files, paths }: Dungeon, name: string, earlier: Draft | undefined): Promise<Draft> {
  const draft: Draft = { files, paths, name, key: earlier?.key ?? randomWord(), keptAt: Date.now(), version: randomWord() };
  let isOvertaken = false;
  const replace = (stored: Draft | undefined): Draft => {
    isOvertaken = stored !== undefined && stored.version !== earlier?.version;
    return isOvertaken && stored ? stored : draft;
  };
  await update(draft.key, replace, store());
  return isOvertaken ? keepDraft(draft, name, undefined) : draft;
}

export function deleteDraft({ key }: Draft): Promise<void> {
  return del(key, store());
}
