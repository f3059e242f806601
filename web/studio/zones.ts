// Starts the zone editor, which is the page zones.html.
import { render } from "lit-html";
import { CodeEditor } from "./code";
import { editor } from "./zones/editor";
import { openAtStart, openFiles, saveServedZone } from "./zones/opening";
import { page } from "./zones/page";
import { picture } from "./zones/picture";

customElements.define("menagerie-code", CodeEditor);

let isDrawDue = false;
editor.redraw = () => {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    render(page(), document.body);
  });
};
editor.afterSurvey = () => picture.lookAgain();

function followCamera(): void {
  requestAnimationFrame(followCamera);
  picture.drawOverlay();
}

addEventListener("keydown", (event) => {
  const isInField = event.target instanceof HTMLInputElement;
  if (!(event.ctrlKey || event.metaKey) || isInField) return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) void editor.step(editor.done, editor.undone);
  else if (key === "z" || key === "y") void editor.step(editor.undone, editor.done);
  else if (key === "s") void editor.inTurn(saveServedZone);
  else return;
  event.preventDefault();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  void editor.inTurn(() => openFiles(files));
});
addEventListener("beforeunload", (event) => {
  if (editor.isUnkept) event.preventDefault();
});

void editor.inTurn(openAtStart);
followCamera();
