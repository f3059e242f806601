// <menagerie-keys> is the dope sheet: a lane under the timeline with a diamond for each key.
import { type TemplateResult, html, nothing, render } from "lit-html";
import type { Key } from "./answers";
import { SessionElement, session } from "./session";
import { tell } from "./viewer";
import { button, dropDown, toggle } from "./widgets";

const EASES = ["smooth", "linear", "in", "out", "overshoot"].map((id) => ({ id, name: `Ease: ${id}` }));
/** The playhead is on a key if it is within this many milliseconds of it. */
const ON_A_KEY_MS = 8;
/** A key is dragged and nudged in steps of this many milliseconds. */
const STEP_MS = 10;

interface PlacedKey extends Key {
  place: { span: number; key: number };
}

export class DopeSheet extends SessionElement {
  private dragged: { key: PlacedKey; fromX: number; t_ms: number } | undefined;
  /** The key that Copy has taken, with its track. */
  private copied: { track: string; place: PlacedKey["place"] } | undefined;
  private shownSkins = "";

  private get keys(): PlacedKey[] {
    return session.look?.spans.flatMap(({ keys }, span) => keys.map((key, index) => ({ ...key, place: { span, key: index } }))) ?? [];
  }

  private get durationMs(): number {
    const last = session.look?.spans.at(-1);
    return last ? last.start_ms + last.length_ms : 1;
  }

  protected draw(): void {
    const { keys } = this;
    const t_ms = session.stage?.is_playing ? NaN : (session.look?.t_ms ?? NaN);
    const current = keys.filter((key) => Math.abs(key.t_ms - t_ms) <= ON_A_KEY_MS).sort((first, second) => Math.abs(first.t_ms - t_ms) - Math.abs(second.t_ms - t_ms))[0];
    this.showSkins(keys, t_ms);
    render(
      html`<div class="lane" role="group" aria-label="Keys">${keys.map((key) => this.diamond(key, key === current))}</div>
        <div class="row">${this.tools(current, t_ms)}</div>`,
      this,
    );
  }

  /** The onion skins are the keys on either side of the playhead. */
  private showSkins(keys: Key[], t_ms: number): void {
    const around = [keys.findLast((key) => key.t_ms < t_ms - ON_A_KEY_MS), keys.find((key) => key.t_ms > t_ms + ON_A_KEY_MS)];
    const skins = session.choices.showsSkins ? around.flatMap((key) => key?.t_ms ?? []).join() : "";
    if (skins !== this.shownSkins) tell("skins", (this.shownSkins = skins));
  }

  private tools(current: PlacedKey | undefined, t_ms: number): unknown[] {
    const track = session.stage?.track ?? "";
    const copied = this.copied?.track === track ? this.copied.place : undefined;
    const always = toggle("Onion skins", session.choices.showsSkins, (showsSkins) => session.choose({ showsSkins }));
    if (!current) {
      const add = (): void => {
        session.pause();
        session.choose({ mode: "pose" });
        void session.apply({ do: "add-key" });
      };
      const paste = (): unknown => session.apply({ do: "copy-key", place: copied, t_ms });
      return [always, button("Add key", add), button("Paste key", paste, { isEnabled: copied !== undefined && !Number.isNaN(t_ms) })];
    }
    const { place } = current;
    const poses = session.monster?.body.poses?.map(({ id }) => ({ id, name: `Pose: ${id}` })) ?? [];
    return [
      always,
      button("Copy key", () => (this.copied = { track, place })),
      button("Delete key", () => session.apply({ do: "remove-key", place })),
      dropDown("Ease", EASES, current.ease, (ease) => session.apply({ do: "ease-key", place, ease })),
      dropDown("Pose", poses, current.pose, (pose) => session.apply({ do: "pose-key", place, pose })),
      button("Own pose", () => session.apply({ do: "pose-key", place }), { name: "Own pose: a copy that no other key uses" }),
    ];
  }

  private diamond(key: PlacedKey, isCurrent: boolean): TemplateResult {
    const { dragged } = this;
    const isDragged = dragged?.key.place.span === key.place.span && dragged.key.place.key === key.place.key;
    const t_ms = isDragged ? dragged.t_ms : key.t_ms;
    return html`<button style="left: ${(t_ms / this.durationMs) * 100}%" aria-label="Key ${key.pose} at ${key.t_ms} ms" title=${key.pose}
      aria-pressed=${isCurrent} ?data-held=${key.is_held}
      @click=${(event: MouseEvent) => event.detail === 0 && this.goTo(key.t_ms)} @keydown=${(event: KeyboardEvent) => this.nudge(event, key)}
      @pointerdown=${(event: PointerEvent) => this.hold(event, key)} @pointermove=${(event: PointerEvent) => this.follow(event)}
      @pointerup=${(event: PointerEvent) => this.drop(event.altKey)} @pointercancel=${() => (this.dragged = undefined)}
      >${isDragged && t_ms !== key.t_ms ? html`<span>${t_ms} ms</span>` : nothing}</button>`;
  }

  private goTo(t_ms: number): void {
    tell("seek", t_ms);
    if (session.choices.mode !== "attacks") session.choose({ mode: "pose", selected: session.choices.mode === "pose" ? session.choices.selected : null });
  }

  private hold(event: PointerEvent, key: PlacedKey): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.dragged = { key, fromX: event.clientX, t_ms: key.t_ms };
  }

  private follow(event: PointerEvent): void {
    const { dragged } = this;
    const width = this.querySelector(".lane")?.clientWidth ?? 1;
    if (!dragged || (dragged.t_ms === dragged.key.t_ms && Math.abs(event.clientX - dragged.fromX) < 4)) return;
    const t_ms = dragged.key.t_ms + ((event.clientX - dragged.fromX) / width) * this.durationMs;
    dragged.t_ms = Math.min(Math.max(Math.round(t_ms / STEP_MS) * STEP_MS, 0), this.durationMs - 1);
    session.choose({});
  }

  private drop(copies: boolean): void {
    const { dragged } = this;
    this.dragged = undefined;
    if (!dragged) return;
    if (dragged.t_ms === dragged.key.t_ms) this.goTo(dragged.t_ms);
    else void this.place(dragged.key, dragged.t_ms, copies);
  }

  private nudge(event: KeyboardEvent, key: PlacedKey): void {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction && event.key !== "Delete") return;
    event.preventDefault();
    event.stopPropagation();
    if (session.gesturesUnderWay > 0) return;
    if (direction) void this.place(key, key.t_ms + direction * (event.shiftKey ? 1 : STEP_MS), false);
    else void session.apply({ do: "remove-key", place: key.place });
  }

  /** Moves or copies a key, and takes the playhead to where it has gone. */
  private async place({ place }: PlacedKey, t_ms: number, copies: boolean): Promise<void> {
    await session.apply({ do: copies ? "copy-key" : "move-key", place, t_ms });
    await session.inTurn(async () => {
      const { spans } = await session.ask<{ spans: { keys: Key[] }[] }>({ ask: "look" });
      this.goTo(copies ? t_ms : (spans[place.span]?.keys[place.key]?.t_ms ?? t_ms));
    });
  }
}
