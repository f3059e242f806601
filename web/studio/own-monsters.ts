// The monsters that this browser keeps as drafts. They are only read here, since the viewer alone writes them.
import { ask } from "./desk";

export interface OwnMonster {
  id: string;
  name: string;
  text: string;
  /** Its text, packed for a link. */
  packed: string;
  /** When it was last changed, in milliseconds since 1970. */
  savedAt: number;
}

/** Each takes a moment to read. */
const MOST_LISTED = 24;

/** A draft's first line has a fingerprint, and then its time. */
function storedDrafts(): { text: string; savedAt: number }[] {
  try {
    const stored = Object.entries<string>(localStorage).filter(([key]) => key.startsWith("menagerie.draft."));
    return stored.map(([, value]) => ({ text: value.slice(value.indexOf("\n") + 1), savedAt: Number(/^\d+ (\d+)/.exec(value)?.[1] ?? 0) }));
  } catch {
    return [];
  }
}

/** Gives the newest draft of each monster that loads by itself, the newest first. */
export async function ownMonsters(): Promise<OwnMonster[]> {
  const monsters: OwnMonster[] = [];
  for (const draft of storedDrafts().sort((first, second) => second.savedAt - first.savedAt).slice(0, MOST_LISTED)) {
    const read = await ask<Pick<OwnMonster, "id" | "name" | "packed"> | null>({ ask: "read-draft", text: draft.text });
    if (read && monsters.every(({ id }) => id !== read.id)) monsters.push({ ...draft, ...read });
  }
  return monsters;
}
