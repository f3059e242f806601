// Lays out the zone editor: its top bar, its tools, the map, the picture and the side panel.
import { type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { CodeEditor } from "../code";
import { button, dropDown, toggle } from "../widgets";
import { detailsPage, monsterOptions, sharePage } from "./details";
import { deleteDraft, listDrafts } from "./drafts";
import { decode, editor, nameOf } from "./editor";
import { mapView } from "./map";
import { addZone, newDungeon, openDraft, openFiles, saveServedZone, served } from "./opening";
import { picture } from "./picture";
import { PAINTS, TOOLS } from "./tools";

const TABS = ["Details", "Source", "Share"] as const;
let tab: (typeof TABS)[number] = "Details";

function choose(change: () => unknown): () => void {
  return () => {
    change();
    editor.redraw();
  };
}

async function discard(): Promise<void> {
  if (!editor.draft || !confirm(`Take ${editor.draft.name} out of this browser?`)) return;
  await deleteDraft(editor.draft);
  Object.assign(editor, { draft: undefined, drafts: await listDrafts() });
  editor.say("The browser no longer keeps this dungeon. It is kept again if you change it.");
}

function header(): TemplateResult {
  const { drafts, draft, dungeon, done, undone } = editor;
  const pickFiles = (event: Event): void => {
    const picker = event.target as HTMLInputElement;
    const files = [...(picker.files ?? [])];
    picker.value = "";
    void editor.inTurn(() => openFiles(files));
  };
  const chooseDraft = (key: string): unknown =>
    editor.inTurn(async () => {
      const chosen = (await listDrafts()).find((each) => each.key === key);
      if (chosen) await openDraft(chosen);
    });
  const turnTo = (index: string): unknown =>
    editor.inTurn(async () => {
      Object.assign(editor, { shown: Number(index), selected: undefined, cursor: undefined });
      await editor.look();
    });
  const kept = drafts.map(({ key, name, keptAt }) => ({ id: key, name: `${name}, ${new Date(keptAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}` }));
  const zones = dungeon.paths.map((path, index) => ({ id: String(index), name: `${index + 1}. ${nameOf(dungeon, path)}` }));
  const { isPlaying } = picture;
  return html`<header>
    <a class="wordmark" href="./?tab=edit">Menagerie</a><h1>Zone editor</h1>
    <span class="row">
      ${kept.length > 0 ? dropDown("Your dungeons", kept, draft?.key, chooseDraft) : nothing}
      ${button("New", () => editor.inTurn(newDungeon), { name: "New dungeon" })}
      ${button("Open…", () => document.getElementById("picker")?.click(), { name: "Open zones or a pack, or add monsters" })}
      ${draft ? button("Discard", () => editor.inTurn(discard)) : nothing}
      <input id="picker" type="file" multiple hidden aria-label="Files" @change=${pickFiles} />
    </span>
    <span class="row">${zones.length > 1 ? dropDown("Zone", zones, String(editor.shown), turnTo) : nothing}${button("Add a zone below", () => editor.inTurn(addZone))}</span>
    <span class="row">
      ${button("Undo", () => editor.step(done, undone), { isEnabled: done.length > 0 })}
      ${button("Redo", () => editor.step(undone, done), { isEnabled: undone.length > 0 })}
      ${served?.path === editor.path ? button("Save", () => editor.inTurn(saveServedZone), { isEnabled: served.onDisk !== editor.text }) : nothing}
      <button class="primary" @click=${() => (isPlaying ? picture.stop() : editor.inTurn(() => picture.play()))}>${isPlaying ? "Back to the map" : "Play"}</button>
    </span>
  </header>`;
}

function palette(): TemplateResult {
  const take = (tool: string): (() => void) => choose(() => (editor.tool = tool));
  const paint = ({ sign, name, color, glyph }: (typeof PAINTS)[number]): TemplateResult =>
    html`<button aria-pressed=${editor.tool === sign} @click=${take(sign)}><i aria-hidden="true" style="background: ${color}">${glyph}</i>${name}</button>`;
  const chooseMonster = (monster: string): void => choose(() => Object.assign(editor, { monster, tool: editor.tool === "spawn" ? "spawn" : "encounter" }))();
  return html`<nav aria-label="Tools">
    <h2>Place</h2><div class="tools">${TOOLS.map(({ id, name }) => toggle(name, editor.tool === id, take(id)))}</div>
    ${dropDown("Monster to place", monsterOptions(), editor.monster, chooseMonster)}
    <h2>Paint</h2><div class="tools">${PAINTS.map(paint)}</div>
  </nav>`;
}

function zonesWithNoStair(): string[] {
  const { dungeon } = editor;
  const maps = dungeon.paths.map((path) => ({ path, map: /"map"\s*:\s*\[([^\]]*)/.exec(decode(dungeon.files.get(path)))?.[1] }));
  const upper = maps.filter(({ map }) => map !== undefined).slice(0, -1);
  return upper.filter(({ map }) => !map?.includes(">")).map(({ path }) => nameOf(dungeon, path));
}

function sidePanel(): TemplateResult {
  const { zone, survey, text } = editor;
  const remarks = survey?.remarks ?? [];
  const linesOf = (isProblem: boolean): string => remarks.filter((remark) => remark.is_problem === isProblem).map(({ line }) => line).join(" ");
  const source = (): TemplateResult =>
    html`<menagerie-code data-problems=${linesOf(true)} data-findings=${linesOf(false)} .value=${live(text)} @input=${(event: Event) => editor.typed((event.target as CodeEditor).value)}></menagerie-code>`;
  const page = tab === "Share" ? sharePage() : tab === "Details" && zone ? detailsPage(zone) : source();
  const findings = remarks.map((remark) => html`<li ?data-problem=${remark.is_problem}>${remark.text}</li>`);
  for (const name of zonesWithNoStair()) findings.push(html`<li>${name} needs a stair, since another zone follows it.</li>`);
  return html`<aside aria-label="Details">
    <div class="segments">${TABS.map((each) => toggle(each, each === tab, choose(() => (tab = each))))}</div>
    <div class="page">${survey ? page : nothing}</div>
    <ul class="findings" tabindex="0" aria-label="Findings">${findings.length > 0 || !survey ? findings : html`<li class="fine">The linter finds nothing wrong.</li>`}</ul>
  </aside>`;
}

export function page(): TemplateResult {
  const { zone, survey, message, isUnkept } = editor;
  const hint = TOOLS.find(({ id }) => id === editor.tool)?.hint ?? "Drag to paint. Painting beyond an edge makes the map grow.";
  const waiting = survey ? "The text does not load as a zone. Mend it in Source, or undo." : "Loading…";
  return html`<div class="editor" data-tab=${tab} ?data-playing=${picture.isPlaying} aria-busy=${editor.busy > 0}>
    ${header()}${palette()}
    <main>
      <div class="map">${zone && survey ? mapView(zone, survey) : html`<p class="about">${waiting}</p>`}</div>
      <div class="picture">${picture.frame}${picture.overlay}</div>
      <p class="message" role="status" ?data-bad=${message?.isBad || isUnkept}>
        ${isUnkept ? "The browser's storage is full or blocked, so this is not kept. Download the pack. " : ""}${message?.text ?? hint}
      </p>
    </main>
    ${sidePanel()}
  </div>`;
}
