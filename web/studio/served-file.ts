// The user's file, when `menagerie view` serves it.
import { Refusal } from "./desk";
import { isLocal } from "./public-address";

export interface ServedFile {
  /** Its address, and those of all the files that it reads. */
  src: string;
  files: string[];
  /** It changes whenever one of those does. */
  stamp: string;
  token: string;
}

export function mayBeServed(path: string): boolean {
  return isLocal() && path.startsWith("files/");
}

export async function servedFile(): Promise<ServedFile> {
  try {
    return (await (await fetch("changes")).json()) as ServedFile;
  } catch {
    throw new Refusal("`menagerie view` is not serving a file here. Start it again, or use Download.");
  }
}

/** Has the command write the file at `path`. It refuses unless that still holds `base`. */
export async function saveServed(path: string, base: string, text: string): Promise<void> {
  const { src, token } = await servedFile();
  if (decodeURIComponent(src) !== decodeURIComponent(path)) throw new Refusal("`menagerie view` was started with another file. Download keeps your text.");
  const headers = { "content-type": "application/json", "menagerie-token": token };
  const answer = await fetch("save", { method: "POST", headers, body: JSON.stringify({ base, text }) }).catch(() => undefined);
  if (!answer?.ok) throw new Refusal(`Not saved. ${(await answer?.text()) ?? "The command has stopped."}`);
}
