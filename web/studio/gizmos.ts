// <menagerie-gizmos> lies over the stage. It draws the handles and the gizmo, and picks what is pressed.
import { type TemplateResult, html, nothing, render, svg } from "lit-html";
import { Vector2, Vector3 } from "three";
import { type Handle, type Ray, type Thing, type Xyz, isSameThing } from "./answers";
import { Camera } from "./camera";
import { Drag } from "./drag";
import { type Grip, freeMove, gripsOf, toolFor, toolsFor } from "./grips";
import { SessionElement, type Tool, session } from "./session";
import { toggle } from "./widgets";

/** A pointer that goes no further than this, in pixels, has pressed and not dragged. */
const SLOP = 4;
const TOOL_KEYS: Record<Tool, string> = { move: "G", turn: "R", size: "T" };

interface Held {
  grip: Grip;
  handle: Handle;
  from: Vector2;
  drag?: Drag;
  /** Where the gizmo is drawn, which is ahead of the stage. */
  at: Xyz;
}

export class Gizmos extends SessionElement {
  private camera: Camera | undefined;
  private held: Held | undefined;
  private pressedAt: Vector2 | undefined;
  private listening = new AbortController();

  override connectedCallback(): void {
    super.connectedCallback();
    this.listening = new AbortController();
    const { signal } = this.listening;
    const view = document.getElementById("view");
    view?.addEventListener("pointerdown", (event) => (this.pressedAt = event.isPrimary && event.button === 0 ? this.spot(event) : undefined), { signal });
    view?.addEventListener("pointerup", (event) => this.pressStage(this.spot(event)), { signal });
    this.addEventListener("pointermove", (event) => this.follow(event), { signal });
    this.addEventListener("pointerup", () => this.letGo(), { signal });
    this.addEventListener("pointercancel", () => this.letGo(true), { signal });
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.letGo(true), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.letGo();
    this.listening.abort();
  }

  protected override hasOwnChange(): boolean {
    const [earlier, camera] = [this.camera, new Camera(window, this.clientWidth, this.clientHeight)];
    this.camera = camera;
    return !camera.equals(earlier);
  }

  protected draw(): void {
    const { camera } = this;
    const isEditing = session.stage?.tab === "edit";
    const isStill = session.stage?.is_playing === false;
    const marks = camera && isStill ? this.marks(camera, isEditing) : nothing;
    render(html`<svg aria-hidden="true">${marks}</svg>${isEditing ? this.toolbar() : nothing}`, this);
  }

  private toolbar(): TemplateResult {
    const { selected, choices } = session;
    const tools = selected ? toolsFor(selected) : [];
    const button = (tool: Tool): TemplateResult =>
      html`<button title="Key ${TOOL_KEYS[tool]}" aria-pressed=${selected !== undefined && toolFor(selected) === tool} ?disabled=${!tools.includes(tool)} @click=${() => session.choose({ tool })}>${tool}</button>`;
    const hint = choices.placing ? `Press on the body, where the ${choices.placing} should go.` : selected?.label;
    return html`<div class="gizmo-bar">
      <span class="segments" role="group" aria-label="Tool">${(["move", "turn", "size"] as const).map(button)}</span>
      ${toggle("Snap", choices.snaps, (snaps) => session.choose({ snaps }))}
      ${toggle("Mirror", choices.mirrors, (mirrors) => session.choose({ mirrors }))}
      ${hint ? html`<p role="status" ?data-urgent=${choices.placing !== null}>${hint}</p>` : nothing}
    </div>`;
  }

  private marks(camera: Camera, isEditing: boolean): TemplateResult {
    const { selected, choices } = session;
    // A shape is picked by pressing the body, so it needs no dot.
    const handles = isEditing && choices.mode !== "shapes" ? session.handles.filter(({ at }) => camera.isInFront(at)) : [];
    const bones = handles.map(({ thing, from, at }) => (from ? svg`<polyline class="bone ${thing.kind}" points=${camera.outline([from, at])} />` : nothing));
    const dots = handles.map((handle) => {
      const { x, y } = camera.project(handle.at);
      const isSelected = isSameThing(handle.thing, choices.selected);
      return svg`<g class="dot ${handle.thing.kind}" data-label=${handle.label} ?data-selected=${isSelected} transform="translate(${x} ${y})"
        @pointerdown=${(event: PointerEvent) => this.pressDot(event, handle, camera)}><title>${handle.label}</title><circle class="reach" /><circle /></g>`;
    });
    const at = this.held?.at ?? selected?.at;
    const grips = selected && at && camera.isInFront(at) ? gripsOf(selected, at, camera).map((grip) => this.grip(grip, selected)) : [];
    return svg`<polyline class="arc" points=${camera.outline(session.look?.arc ?? [])} />${bones}${dots}${grips}`;
  }

  private grip(grip: Grip, handle: Handle): TemplateResult {
    const points = grip.line.map(({ x, y }) => `${x},${y}`).join(" ");
    const knob = grip.knob && svg`<g class="knob" transform="translate(${grip.knob.x} ${grip.knob.y})"><circle class="reach" /><rect x="-7" y="-7" width="14" height="14" rx=${toolFor(handle) === "size" ? 2 : 7} /></g>`;
    return svg`<g class="grip" data-axis=${grip.name} ?data-held=${this.held?.grip.name === grip.name} @pointerdown=${(event: PointerEvent) => this.hold(event, grip, handle)}>
      <polyline class="reach" points=${points} /><polyline points=${points} />${knob ?? nothing}</g>`;
  }

  private spot(event: PointerEvent): Vector2 {
    const { left, top } = this.getBoundingClientRect();
    return new Vector2(event.clientX - left, event.clientY - top);
  }

  private pressDot(event: PointerEvent, handle: Handle, camera: Camera): void {
    session.select(handle.thing);
    if (toolFor(handle) === "move") this.hold(event, freeMove(handle.at, camera), handle);
  }

  private hold(event: PointerEvent, grip: Grip, handle: Handle): void {
    if (this.held || event.button !== 0) return;
    this.setPointerCapture(event.pointerId);
    this.held = { grip, handle, from: this.spot(event), at: handle.at };
  }

  private follow(event: PointerEvent): void {
    const { held } = this;
    const to = this.spot(event);
    if (!held || !this.hasPointerCapture(event.pointerId) || (!held.drag && to.distanceTo(held.from) <= SLOP)) return;
    const change = held.grip.change(held.from, to);
    (held.drag ??= new Drag(held.handle.thing)).update(change);
    if ("move" in change) held.at = new Vector3(...held.handle.at).add(new Vector3(...change.move)).toArray();
    session.choose({});
  }

  private letGo(isCancelled = false): void {
    const { held } = this;
    this.held = undefined;
    if (!held) return;
    if (isCancelled) held.drag?.cancel();
    else held.drag?.end();
    // The gizmo stays where it was dropped until the stage has caught up.
    if (session.selected && !isCancelled) session.selected.at = held.at;
    session.choose({});
  }

  private pressStage(spot: Vector2): void {
    const { camera, pressedAt } = this;
    this.pressedAt = undefined;
    if (!camera || !pressedAt || pressedAt.distanceTo(spot) > SLOP || !session.stage || session.texts.shown === "") return;
    const { origin, direction } = camera.ray(spot);
    const ray: Ray = { origin: origin.toArray(), direction: direction.toArray() };
    const { placing, mirrors, mode } = session.choices;
    session.pause();
    if (placing) return void session.apply({ do: "add-part", part: placing, ray, mirrors });
    void session.inTurn(async () => {
      const touched = await session.ask<{ shape: Thing | null; joint: Thing } | null>({ ask: "pick", ray }, true);
      const wantsJoint = mode === "pose" || mode === "joints" || session.stage?.tab === "rig";
      const wantsShape = mode === "shapes" || mode === "monster" || session.stage?.tab === "source";
      if (touched && wantsJoint) session.select(touched.joint);
      else session.select(touched && wantsShape ? (touched.shape ?? touched.joint) : null);
    });
  }
}
