// The page for attacks and movesets.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Attack, Monster, Step } from "../answers";
import { session } from "../session";
import { button, dropDown, field, numberInput } from "../widgets";
import { inspector, namesOf, numberField, thingList, vectorField, write } from "./fields";

const INTENTS = ["idle", "investigate", "pursue", "reposition"];
const USUAL_INTENT_MS = 800;

function trackButton(track: string, label: string): TemplateResult {
  return html`<button aria-pressed=${session.stage?.track === track} @click=${() => session.show(track)}>${label}</button>`;
}

function attackFields(index: number, { id, contact }: Attack): TemplateResult {
  const path = ["attacks", index];
  const strikers = namesOf("socket").filter((socket) => socket.id.startsWith("attack-"));
  const fit = (socket: string): unknown => session.apply({ do: "fit-contact", attack: id, socket });
  const remove = async (): Promise<void> => {
    session.show("state.idle");
    await session.apply({ do: "remove", path });
  };
  return html`${numberField("Windup, ms", [...path, "startup_ms"], 10)}${numberField("Active, ms", [...path, "active_ms"], 10)}
    ${numberField("Recovery, ms", [...path, "recovery_ms"], 10)}${numberField("Damage, times", [...path, "scaling_factor"], 0.1)}
    ${numberField("Contact radius", [...path, "contact", "radius"], 0.01)}
    ${field("Strikes with", dropDown("Strikes with", strikers, contact.socket, fit))}
    <div class="row">${button("Fit the contact to this socket", () => fit(contact.socket))}${button("Delete attack", remove)}</div>
    ${inspector("Red dots are the contact's path, and the dotted arc is the socket's. Pose the keys, then fit the contact.", (_, point) => vectorField("At", point))}`;
}

function stepRow(list: (string | number)[], step: Step, index: number, count: number): TemplateResult {
  const name = step.attack ?? step.action ?? step.intent ?? "";
  const duration = step.duration_ms === undefined ? nothing : numberInput(`Milliseconds of ${name}`, step.duration_ms, 10, (ms) => write([...list, index, "duration_ms"], ms));
  const moveTo = (to: number) => () => session.apply({ do: "reorder", list, from: index, to });
  return html`<li><span>${name}</span>${duration}
    ${button("↑", moveTo(index - 1), { isEnabled: index > 0, name: `Play ${name} sooner` })}
    ${button("↓", moveTo(index + 1), { isEnabled: index < count - 1, name: `Play ${name} later` })}
    ${button("✕", () => session.apply({ do: "remove", path: [...list, index] }), { isEnabled: count > 1, name: `Take ${name} out` })}</li>`;
}

function movesetCard(monster: Monster, { id, steps }: Monster["movesets"][number], index: number): TemplateResult {
  const list = ["movesets", index, "steps"];
  const choices: Step[] = [
    ...monster.attacks.map((attack) => ({ attack: attack.id })),
    ...monster.actions.map((action) => ({ action: action.id })),
    ...INTENTS.map((intent) => ({ intent, duration_ms: USUAL_INTENT_MS })),
  ];
  const options = choices.map((step, number) => ({ id: String(number), name: step.attack ?? step.action ?? step.intent }));
  const add = (number: string): unknown => session.apply({ do: "insert", list, index: steps.length, item: choices[Number(number)] });
  const remove = async (): Promise<void> => {
    if (session.stage?.track === `moveset.${id}`) session.show("state.idle");
    await session.apply({ do: "remove", path: ["movesets", index] });
  };
  return html`<article class="move" aria-label="Moveset ${id}">
    <div class="row">${trackButton(`moveset.${id}`, id)}${dropDown("Add a step…", options, undefined, add)}${button("Delete", remove, { name: `Delete moveset ${id}` })}</div>
    <ul class="steps">${steps.map((step, number) => stepRow(list, step, number, steps.length))}</ul>
  </article>`;
}

export function attacksPage(): TemplateResult {
  const { monster, attack } = session;
  if (!monster) return html``;
  return html`<div class="row">${monster.attacks.map(({ id }) => trackButton(`attack.${id}`, id))}
      ${button("Add attack", () => session.apply({ do: "add-attack", like: attack?.attack.id }))}</div>
    ${attack ? attackFields(attack.index, attack.attack) : html`<p class="about">Choose an attack to edit. A new one starts as a copy, with poses of its own.</p>`}
    ${attack ? thingList("Contact points") : nothing}
    <div class="heading"><h2>Movesets</h2>${button("Add moveset", () => session.apply({ do: "add-moveset" }))}</div>
    ${monster.movesets.map((moveset, index) => movesetCard(monster, moveset, index))}`;
}
