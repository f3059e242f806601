// The viewer loads this when a tab first needs it. It defines the elements that the viewer's panels leave empty.
import fieldStyles from "../css/fields.css";
import gizmoStyles from "../css/gizmos.css";
import keyStyles from "../css/keys.css";
import panelStyles from "../css/studio.css";
import type { Gesture } from "./answers";
import { Gizmos } from "./gizmos";
import { DopeSheet } from "./keys";
import { Panel } from "./panel";
import { SaveButton } from "./save";
import { session } from "./session";
import { listenToKeys } from "./shortcuts";
import { SourceEditor } from "./source";

document.head.append(Object.assign(document.createElement("style"), { textContent: fieldStyles + panelStyles + gizmoStyles + keyStyles }));
customElements.define("menagerie-code", SourceEditor);
customElements.define("menagerie-gizmos", Gizmos);
customElements.define("menagerie-keys", DopeSheet);
customElements.define("menagerie-save", SaveButton);
customElements.define("menagerie-studio", Panel);
listenToKeys();

// A finding's button carries the gesture that mends it.
document.addEventListener("click", ({ target }) => {
  const gesture = target instanceof HTMLElement ? target.dataset.gesture : undefined;
  if (gesture && session.gesturesUnderWay === 0) void session.apply(JSON.parse(gesture) as Gesture);
});
