// Reads the viewer's state, and asks it for changes. The viewer keeps the text, its undo and its drafts.
import type { Frame } from "./answers";

export interface Stage extends Frame {
  /** It changes whenever anything but the time may have. */
  revision: number;
  tab: string;
  is_playing: boolean;
  is_loading: boolean;
  /** True if the text in hand does not load. */
  is_broken: boolean;
  /** `joint NAME` or `socket NAME`, if the Rig tab has one marked. */
  marked: string | null;
}

export interface Texts {
  /** The text to the last keystroke. */
  inHand: string;
  /** The text of the monster on the stage. */
  shown: string;
  /** The text as it was opened, and the path of its file. */
  opened: string;
  path: string;
}

type Verb = "drag" | "write" | "track" | "seek" | "mark" | "skins" | "overlays" | "say" | "refuse";

export function tell(verb: Verb, value: string | number): void {
  window.menagerie?.studio(verb, String(value));
}

/** It is null unless one monster is playing one of its tracks. */
export function readStage(): Stage | null {
  return (window.menagerie?.studio("frame") ?? null) as Stage | null;
}

export function readTexts(): Texts {
  const texts = window.menagerie?.studio("texts") as string[] | null;
  const [inHand = "", shown = "", opened = "", path = ""] = texts ?? [];
  return { inHand, shown, opened, path };
}

export function readSubject(): Uint8Array {
  return window.menagerie?.studio("subject") as Uint8Array;
}

/** Waits until the last edit is on the stage, or has been refused. */
export async function settled(): Promise<void> {
  while (readStage()?.is_loading) await new Promise(requestAnimationFrame);
}
