// The zone editor's state: the dungeon in hand, its undo, and what the worker last said of it.
import type { Gesture } from "../answers";
import { Refusal, ask, sentenceOf } from "../desk";
import type { Kit, Survey, Tile, Zone } from "./answers";
import { type Draft, type Dungeon, keepDraft, listDrafts } from "./drafts";

const MOST_STEPS = 200;
/** Keystrokes that are closer together than this are one step to undo. */
const TYPING_RESTS_MS = 800;

export const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

/** Reads a text as the loader does, which takes UTF-16 by its mark and makes every line end a line feed. */
export function decode(bytes: Uint8Array | undefined): string {
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes?.[0] ?? 0];
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** Gives the name of one of a dungeon's zones, or else that of its file. */
export function nameOf({ files }: Dungeon, path: string): string {
  return /"name"\s*:\s*"([^"\\]+)"/.exec(decode(files.get(path)))?.[1] ?? path.replace(/.*\//, "");
}

class Editor {
  dungeon: Dungeon = { files: new Map(), paths: [] };
  /** The index in `dungeon.paths` of the zone that is showing. */
  shown = 0;
  survey: Survey | undefined;
  kit: Kit | undefined;
  drafts: Draft[] = [];
  draft: Draft | undefined;
  /** A sign to paint, or the name of a tool. */
  tool = "select";
  /** The monster that the next encounter or spawn has. */
  monster = "";
  /** The sign of the selected mark. */
  selected: string | undefined;
  /** The tile that the keys act on, and that the picture looks at. */
  cursor: Tile | undefined;
  message: { text: string; isBad: boolean } | undefined;
  isUnkept = false;
  /** The number of pieces of work that have not ended. */
  busy = 0;
  readonly undone: Dungeon[] = [];
  readonly done: Dungeon[] = [];
  /** The page sets these. The second is called once the worker has seen a new version. */
  redraw: () => void = () => undefined;
  afterSurvey: () => void = () => undefined;

  private lastWork: Promise<void> = Promise.resolve();
  private typedAt = 0;
  private surveyed: Dungeon | undefined;

  get path(): string {
    return this.dungeon.paths[this.shown] ?? "";
  }

  get text(): string {
    return decode(this.dungeon.files.get(this.path));
  }

  get zone(): Zone | undefined {
    return this.survey?.zone ?? undefined;
  }

  say(text: string, isBad = false): void {
    this.message = { text, isBad };
    this.redraw();
  }

  /** Runs some work after all earlier work, and tells the author if it is refused. */
  inTurn(work: () => Promise<void>): Promise<void> {
    this.busy += 1;
    this.redraw();
    const run = async (): Promise<void> => {
      try {
        await work();
      } catch (error) {
        this.say(sentenceOf(error), true);
      } finally {
        this.busy -= 1;
        this.redraw();
      }
    };
    return (this.lastWork = this.lastWork.then(run, run));
  }

  /** Turns to another dungeon. The one in hand is a draft already if it was changed. */
  async open(dungeon: Dungeon, draft?: Draft): Promise<void> {
    Object.assign(this, { dungeon, draft, shown: 0, selected: undefined, cursor: undefined, kit: undefined, message: undefined, tool: "select", isUnkept: false });
    this.done.length = this.undone.length = 0;
    await this.look();
  }

  /** Gives the dungeon with a gesture made on the zone that is showing. */
  async edited(gesture: Gesture): Promise<Dungeon> {
    const text = await ask<string>({ ask: "edit-zone", path: this.path, gesture }, this.dungeon);
    return this.withText(text);
  }

  apply(gesture: Gesture): Promise<void> {
    return this.inTurn(async () => {
      const before = this.dungeon;
      const edited = await this.edited(gesture);
      if (this.dungeon !== before) throw new Refusal("the text was changed meanwhile");
      await this.change(edited);
    });
  }

  /** Makes a new version the one in hand, as one step to undo. */
  async change(dungeon: Dungeon): Promise<void> {
    this.record(dungeon, false);
    this.message = undefined;
    await this.catchUp();
  }

  typed(text: string): void {
    const isSameStep = performance.now() - this.typedAt < TYPING_RESTS_MS;
    this.record(this.withText(text), isSameStep);
    this.typedAt = performance.now();
    void this.inTurn(() => this.catchUp());
  }

  step(from: Dungeon[], to: Dungeon[]): Promise<void> {
    return this.inTurn(async () => {
      const dungeon = from.pop();
      if (!dungeon) return;
      to.push(this.dungeon);
      Object.assign(this, { dungeon, typedAt: 0, shown: Math.min(this.shown, dungeon.paths.length - 1), kit: undefined });
      await this.catchUp();
    });
  }

  /** Has the worker survey the zone that is showing. */
  async look(): Promise<void> {
    this.surveyed = this.dungeon;
    const { files } = this.dungeon;
    this.kit ??= await ask<Kit>({ ask: "zone-kit" }, { files });
    if (!this.kit.monsters.some(({ id }) => id === this.monster)) this.monster = this.kit.monsters[0]?.id ?? "";
    this.survey = await ask<Survey>({ ask: "survey-zone", path: this.path }, { files });
    this.afterSurvey();
  }

  async keep(): Promise<void> {
    try {
      this.draft = await keepDraft(this.dungeon, this.zone?.name || (this.zone?.id ?? this.path), this.draft);
      this.drafts = await listDrafts();
      this.isUnkept = false;
    } catch {
      this.isUnkept = true;
    }
  }

  private withText(text: string): Dungeon {
    return { paths: this.dungeon.paths, files: new Map(this.dungeon.files).set(this.path, encode(text)) };
  }

  private record(dungeon: Dungeon, isSameStep: boolean): void {
    if (!isSameStep) this.done.push(this.dungeon);
    if (this.done.length > MOST_STEPS) this.done.shift();
    this.undone.length = 0;
    this.typedAt = 0;
    this.dungeon = dungeon;
  }

  private async catchUp(): Promise<void> {
    if (this.surveyed === this.dungeon) return;
    await this.look().finally(() => this.keep());
  }
}

export const editor = new Editor();
