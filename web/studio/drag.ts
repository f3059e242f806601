// One drag of a gizmo. Each step is made from the text that the drag began with, so the whole drag is one edit.
import type { Change, Edited, Gesture, Thing } from "./answers";
import { session } from "./session";
import { readStage, readTexts, settled, tell } from "./viewer";

export function transform(thing: Thing, change: Change): Gesture {
  const { mode, mirrors, snaps } = session.choices;
  return { do: "transform", thing, change, is_posing: mode === "pose", mirrors, snaps };
}

export class Drag {
  /** The change that the stage has yet to show. Null takes the drag back. */
  private wanted: Change | null | undefined;
  private hasEnded = false;
  private wake: () => void = () => undefined;

  constructor(private readonly thing: Thing) {
    void session.inTurn(() => this.run());
  }

  update(change: Change): void {
    this.wanted = change;
    this.wake();
  }

  end(): void {
    this.hasEnded = true;
    this.wake();
  }

  cancel(): void {
    this.wanted = null;
    this.end();
  }

  /** Shows the latest change as soon as the last has reached the stage, and passes over those between. */
  private async run(): Promise<void> {
    const [first, frame] = [readTexts().inHand, readStage()];
    let text = first;
    try {
      while (this.wanted !== undefined || !this.hasEnded) {
        const change = this.wanted;
        this.wanted = undefined;
        if (change === undefined) {
          await new Promise<void>((resolve) => (this.wake = resolve));
          continue;
        }
        text = change ? (await session.ask<Edited>({ ask: "edit", text: first, frame, gesture: transform(this.thing, change) })).text : first;
        // The worker has made this step while the stage was building the last.
        await settled();
        tell("drag", text);
      }
    } finally {
      tell("write", text);
      session.mark();
    }
  }
}
