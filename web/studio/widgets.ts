// The small controls that the studio and the zone editor are made of.
import { type TemplateResult, html } from "lit-html";

export interface Option {
  id: string;
  name?: string;
}

const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

export function button(label: string, act: () => unknown, { isEnabled = true, name = label } = {}): TemplateResult {
  return html`<button aria-label=${name} ?disabled=${!isEnabled} @click=${act}>${label}</button>`;
}

export function toggle(label: string, isOn: boolean, set: (isOn: boolean) => unknown): TemplateResult {
  return html`<button aria-pressed=${isOn} @click=${() => set(!isOn)}>${label}</button>`;
}

export function field(label: string, control: TemplateResult | TemplateResult[]): TemplateResult {
  return html`<div class="field"><span>${label}</span><div>${control}</div></div>`;
}

/** A value that is refused or rounded goes back to the file's own, since the field is only a view of that. */
function changed(shown: string, set: (value: string) => unknown): (event: Event) => void {
  return (event) => {
    const value = valueOf(event);
    (event.target as HTMLInputElement).value = shown;
    set(value);
  };
}

export function textInput(label: string, value: string, set: (value: string) => unknown): TemplateResult {
  return html`<input aria-label=${label} .value=${value} @change=${changed(value, set)} />`;
}

export function numberInput(label: string, value: number, step: number, set: (value: number) => unknown): TemplateResult {
  const take = (typed: string): unknown => typed !== "" && set(Number(typed));
  return html`<input type="number" aria-label=${label} step=${step < 1 ? "any" : step} .value=${String(value)} @change=${changed(String(value), take)} />`;
}

export function colorInput(label: string, value: string, set: (value: string) => unknown): TemplateResult {
  return html`<input type="color" aria-label=${label} .value=${value} @change=${(event: Event) => set(valueOf(event))} />`;
}

/** With a `chosen` that is none of the options, it shows its label, and so serves as a menu. */
export function dropDown(label: string, options: Option[], chosen: string | undefined, set: (id: string) => unknown): TemplateResult {
  const shown = options.some(({ id }) => id === chosen) ? (chosen ?? "") : "";
  return html`<select aria-label=${label} @change=${changed(shown, set)}>
    <option value="" hidden .selected=${shown === ""}>${label}</option>
    ${options.map(({ id, name }) => html`<option value=${id} .selected=${id === shown}>${name ?? id}</option>`)}
  </select>`;
}

export function download(name: string, bytes: BlobPart): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives four random letters and digits, so that two things that are made alike have different IDs. */
export function suffix(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) => (byte % 36).toString(36)).join("");
}
