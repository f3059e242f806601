// <menagerie-save> is the Save button. It writes through `menagerie view`, or else through the browser's file access.
import { html, nothing, render } from "lit-html";
import { Refusal, sentenceOf } from "./desk";
import { mayBeServed, saveServed } from "./served-file";
import { SessionElement, session } from "./session";
import { type Texts, readTexts, tell } from "./viewer";

/** The file that the monster in hand is saved to. */
interface Home {
  /** The editor that it is for, by the text that this was opened with. */
  opened: string;
  /** The address under `menagerie view`, or the browser's hold on a file. */
  place: string | FileSystemFileHandle;
  /** What the file held when it was last read or written. */
  onDisk: string;
}

/** After a reload the address holds only the edited text, so this tab remembers which file that came from. */
const REMEMBERED = "menagerie.served-file";

let home: Home | undefined;

function homeOf({ opened, path }: Texts): Home | undefined {
  if (home?.opened === opened) return home;
  if (mayBeServed(path) && opened !== "") return (home = { opened, place: path, onDisk: opened });
  const remembered = JSON.parse(withSession(() => sessionStorage.getItem(REMEMBERED)) ?? "null") as Home | null;
  return (home = remembered?.opened === opened ? remembered : undefined);
}

/** A browser that blocks storage throws at any use of it. */
function withSession<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

async function writeThroughBrowser(texts: Texts, known: Home | undefined): Promise<FileSystemFileHandle | undefined> {
  const name = /[^/]*\.jsonc?$/i.exec(texts.path)?.[0] ?? `${/"id"\s*:\s*"([a-z0-9-]+)"/.exec(texts.shown)?.[1] ?? "monster"}.json`;
  try {
    const file = known && typeof known.place !== "string" ? known.place : await window.showSaveFilePicker?.({ suggestedName: name });
    if (file && known && (await (await file.getFile()).text()) !== known.onDisk) {
      home = undefined;
      throw new Refusal(`Not saved, since ${file.name} has changed on disk. Save again to choose a place.`);
    }
    // The browser writes a copy, and puts it in the file's place as it is closed.
    const stream = await file?.createWritable();
    await stream?.write(texts.inHand);
    await stream?.close();
    return file;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    home = undefined;
    if (error.name !== "AbortError") throw new Refusal(`Not saved. ${error.message.replace(/\.?$/, ".")}`);
    return undefined;
  }
}

async function save(): Promise<void> {
  const texts = readTexts();
  const known = homeOf(texts);
  try {
    const served = typeof known?.place === "string" ? known.place : undefined;
    if (known && served) await saveServed(served, known.onDisk, texts.inHand);
    const place = served ?? (await writeThroughBrowser(texts, known));
    if (!place) return;
    home = { opened: texts.opened, place, onDisk: texts.inHand };
    tell("say", `Saved ${typeof place === "string" ? decodeURIComponent(place.replace(/.*\//, "")) : place.name}.`);
  } catch (error) {
    tell("refuse", sentenceOf(error));
  }
}

export class SaveButton extends SessionElement {
  private isSaving = false;
  private readonly onKey = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || !this.querySelector("button")) return;
    event.preventDefault();
    void this.save();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    document.addEventListener("keydown", this.onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.removeEventListener("keydown", this.onKey);
  }

  protected draw(): void {
    const texts = readTexts();
    const known = homeOf(texts);
    if (typeof known?.place === "string") withSession(() => sessionStorage.setItem(REMEMBERED, JSON.stringify({ ...known, opened: texts.shown })));
    const canSave = known !== undefined || window.showSaveFilePicker !== undefined;
    render(canSave ? html`<button title="Ctrl S" ?disabled=${known?.onDisk === texts.inHand} @click=${() => this.save()}>Save</button>` : nothing, this);
  }

  private async save(): Promise<void> {
    if (this.isSaving) return;
    this.isSaving = true;
    await save().finally(() => (this.isSaving = false));
    session.choose({});
  }
}
