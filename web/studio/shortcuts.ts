// The studio's keys. Each does what a gizmo or a button does.
import { transform } from "./drag";
import { AXIS_NAMES, nudge, toolFor } from "./grips";
import { type Tool, session } from "./session";
import { readStage } from "./viewer";

const TOOLS: Record<string, Tool> = { g: "move", r: "turn", t: "size" };

/** Gives what a key does just now, if anything. */
function meaning({ key, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
  const letter = key.toLowerCase();
  const { selected } = session;
  const tool = TOOLS[letter];
  if (tool) return () => session.choose({ tool });
  if (letter === "k") return () => session.apply({ do: "add-key" });
  if (key === "Escape") return () => session.select(null);
  if (!selected) return undefined;
  if (key === "Delete" && ["shape", "socket", "collider"].includes(selected.thing.kind)) return () => removeSelected();

  const axis = (AXIS_NAMES as readonly string[]).indexOf(letter);
  const inHand = toolFor(selected);
  const change = inHand && (axis >= 0 || letter === "u") ? nudge(inHand, axis < 0 ? undefined : axis, shiftKey ? -1 : 1) : undefined;
  return change && (() => session.apply(transform(selected.thing, change)));
}

export function removeSelected(): void {
  const path = session.selected?.path;
  session.select(null);
  if (path) void session.apply({ do: "remove", path });
}

export function listenToKeys(): void {
  document.addEventListener("keydown", (event) => {
    const isInField = event.target instanceof Element && event.target.matches("input, select, textarea, menagerie-code");
    if (isInField || event.ctrlKey || event.metaKey || event.altKey || !document.querySelector("menagerie-studio") || !readStage()) return;
    const act = meaning(event);
    // A key that is held must not queue more edits than the stage can show.
    if (!act || (event.repeat && session.gesturesUnderWay > 0)) return;
    event.preventDefault();
    session.pause();
    act();
  });
}
