// Fields that show one value of the definition, and write it back.
import { type TemplateResult, html, nothing } from "lit-html";
import { type Handle, type Path, isSameThing, valueAt } from "../answers";
import { session } from "../session";
import { removeSelected } from "../shortcuts";
import { type Option, button, dropDown, field, numberInput, toggle } from "../widgets";

export const read = (path: Path): unknown => valueAt(session.monster, path);
export const write = (path: Path, value: unknown): Promise<void> => session.apply({ do: "set", path, value });

/** `usual` is what an absent value means. With none, an absent value has no field. */
export function numberField(label: string, path: Path, step: number, usual?: number): TemplateResult | typeof nothing {
  const value = (read(path) as number | undefined) ?? usual;
  return value === undefined ? nothing : field(label, numberInput(label, value, step, (typed) => write(path, typed)));
}

/** Shows three numbers, or one that stands for all three. */
export function vectorField(label: string, path: Path, usual?: number): TemplateResult | typeof nothing {
  const value = (read(path) as number | number[] | undefined) ?? usual;
  if (value === undefined) return nothing;
  const numbers = Array.isArray(value) ? value : [value, value, value];
  const input = (number: number, axis: number): TemplateResult => numberInput(`${label} ${"xyz"[axis]}`, number, 0.01, (typed) => write(path, numbers.with(axis, typed)));
  return field(label, numbers.map(input));
}

export function choiceField(label: string, path: Path, options: Option[], usual?: string): TemplateResult {
  return field(label, dropDown(label, options, (read(path) as string | undefined) ?? usual, (id) => write(path, id)));
}

export function flagButton(label: string, path: Path): TemplateResult {
  return toggle(label, read(path) === true, (isOn) => write(path, isOn));
}

export function namesOf(kind: "joint" | "socket"): Option[] {
  return session.look?.handles.flatMap(({ thing }) => (thing.kind === kind ? [{ id: thing.name }] : [])) ?? [];
}

/** Shows the selected thing under its name. `hint` is shown while there is none. */
export function inspector(hint: string, fields: (handle: Handle, path: Path) => unknown): TemplateResult {
  const { selected } = session;
  if (!selected) return html`<p class="about">${hint}</p>`;
  return html`<section class="inspector"><h2>${selected.label}</h2>${fields(selected, selected.path ?? [])}</section>`;
}

export const deleteButton = (): TemplateResult => button("Delete", removeSelected);

/** Lists the things of this mode, so that one can be chosen without a pointer, or when others hide it. */
export function thingList(title: string): TemplateResult | typeof nothing {
  if (session.handles.length === 0) return nothing;
  const row = ({ thing, label }: Handle): TemplateResult =>
    html`<li><button aria-pressed=${isSameThing(thing, session.choices.selected)} @click=${() => session.select(thing)}>${label}</button></li>`;
  return html`<h2>${title}</h2><ul class="things">${session.handles.map(row)}</ul>`;
}
