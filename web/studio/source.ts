// The Source tab's editor. It has help from the schema, and its caret and the stage select the same thing.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Thing, isSameThing } from "./answers";
import { CodeEditor } from "./code";
import { Refusal } from "./desk";
import { schemaHelp } from "./schema-help";
import { session } from "./session";

/** While the text does not load, the caret and the stage have nothing in common. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

export class SourceEditor extends CodeEditor {
  private stopWatching: (() => void) | undefined;
  /** The thing that the caret was last put on, or was found on. */
  private atCaret: Thing | null = null;

  connectedCallback(): void {
    this.stopWatching = session.watch(() => void this.followSelection());
  }

  disconnectedCallback(): void {
    this.stopWatching?.();
  }

  protected override extensions(): Extension {
    const listener = EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some((transaction) => transaction.isUserEvent("select"))) void this.selectAtCaret();
    });
    return [schemaHelp, listener];
  }

  private async selectAtCaret(): Promise<void> {
    const caret = this.view.state.selection.main.head;
    if (!session.stage || this.value !== session.texts.shown) return;
    const thing = await session.ask<Thing | null>({ ask: "thing-at", caret }).catch(unlessRefused);
    if (thing === undefined || caret !== this.view.state.selection.main.head) return;
    this.atCaret = thing;
    session.select(thing);
  }

  private async followSelection(): Promise<void> {
    const { selected } = session;
    if (!selected?.path || isSameThing(selected.thing, this.atCaret) || this.value !== session.texts.shown) return;
    this.atCaret = selected.thing;
    const place = await session.ask<{ line: number; column: number } | null>({ ask: "locate", path: selected.path }).catch(unlessRefused);
    // An author who has gone on typing keeps the caret.
    if (place && !this.view.hasFocus) this.goTo(place.line, place.column);
  }
}
