// <menagerie-studio> is the Edit tab's panel. It has a page for each mode.
import { type TemplateResult, html, render } from "lit-html";
import { MODES, type Mode, SessionElement, session } from "../session";
import { tell } from "../viewer";
import { attacksPage } from "./attacks";
import { collidersPage, jointsPage, posePage, socketsPage } from "./body";
import { monsterPage } from "./monster";
import { shapesPage } from "./shapes";

const PAGES: Record<Mode, () => TemplateResult> = {
  monster: monsterPage,
  shapes: shapesPage,
  joints: jointsPage,
  sockets: socketsPage,
  colliders: collidersPage,
  pose: posePage,
  attacks: attacksPage,
};

export class Panel extends SessionElement {
  /** The overlays that were last asked for. */
  private overlays = "";

  override connectedCallback(): void {
    super.connectedCallback();
    // Handles are drawn only on a still monster.
    requestAnimationFrame(() => session.pause());
  }

  protected draw(): void {
    const { mode, selected } = session.choices;
    this.showOverlays(mode === "attacks" ? "attack" : mode === "colliders" ? (selected?.kind === "collider" ? selected.layer : "hurt") : "");
    const tab = (each: Mode): TemplateResult => html`<button aria-pressed=${each === mode} @click=${() => this.turnTo(each)}>${each}</button>`;
    const waiting = session.stage ? "Loading the studio…" : "To edit the monster, leave the ring, or choose a state, a move or a moveset on the timeline.";
    this.ariaBusy = String(session.gesturesUnderWay > 0 || !session.monster || session.stage?.is_loading === true);
    render(
      html`<nav aria-label="What to edit">${MODES.map(tab)}</nav>
        <div class="page" data-mode=${mode}>${session.monster && session.stage ? PAGES[mode]() : html`<p class="about">${waiting}</p>`}</div>`,
      this,
    );
  }

  private turnTo(mode: Mode): void {
    session.pause();
    this.querySelector(".page")?.scrollTo(0, 0);
    session.choose({ mode, selected: null, placing: null, tool: mode === "pose" ? "turn" : "move" });
    const [first] = session.monster?.attacks ?? [];
    if (mode === "attacks" && first && !session.attack) session.show(`attack.${first.id}`);
  }

  private showOverlays(overlays: string): void {
    if (overlays !== this.overlays) tell("overlays", `overlay=${(this.overlays = overlays)}`);
  }
}
