// The page for the monster as a whole: starting a new one, its name and numbers, and giving it away.
import { type TemplateResult, html } from "lit-html";
import { ask, sentenceOf } from "../desk";
import { publicAddressField } from "../public-address";
import { session } from "../session";
import { tell } from "../viewer";
import { button, field, suffix, textInput } from "../widgets";
import { numberField, write } from "./fields";

interface Plan {
  archetype: string;
  /** The bundled monster that it copies. */
  monster: string;
}

/** The parameters of the present link that a new monster keeps. */
const KEPT = ["backend", "quality", "dpr", "shadows"];

let plans: Plan[] | undefined;

async function loadPlans(): Promise<void> {
  plans = [];
  plans = await ask<Plan[]>({ ask: "plans" }).catch((error: unknown) => {
    tell("refuse", sentenceOf(error));
    return [];
  });
  session.choose({});
}

function start({ archetype, monster }: Plan): Promise<void> {
  return session.inTurn(async () => {
    const name = `New ${archetype.replaceAll("-", " ")}`;
    const packed = await ask<string>({ ask: "new-monster", monster, id: `${archetype}-${suffix()}`, name });
    const query = new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => KEPT.includes(key)));
    // Back returns to the monster that was being edited.
    history.pushState(null, "");
    await window.menagerie?.navigate(`${query}&tab=edit&track=state.idle&t=500&camera=close&hero=0#def=${packed}`);
    session.choose({ mode: "shapes" });
  });
}

function putInZone(): Promise<void> {
  return session.inTurn(async () => {
    location.href = `zones.html#monster=${await session.ask<string>({ ask: "portable" })}`;
  });
}

export function monsterPage(): TemplateResult {
  if (!plans) void loadPlans();
  const card = (plan: Plan): TemplateResult =>
    html`<button aria-label="New ${plan.archetype}" @click=${() => start(plan)}><img alt="" src="portraits/${plan.monster}.webp" /><span>${plan.archetype}</span></button>`;
  const say = (sentence: string): void => {
    tell("say", sentence);
    session.choose({});
  };
  return html`${field("Name", textInput("Name", session.monster?.name ?? "", (name) => write(["name"], name)))}
    ${numberField("Tier", ["stats", "tier"], 1, 1)}${numberField("Health", ["stats", "max_health"], 1, 100)}
    ${numberField("Least damage", ["stats", "damage_min"], 1)}${numberField("Most damage", ["stats", "damage_max"], 1)}
    <div class="row">${button("Put it in a zone", putInZone)}<a href="zones.html">Open the zone editor</a></div>
    <h2>New monster, from a body plan</h2>
    <div class="cards">${plans?.map(card)}</div>
    ${publicAddressField(say)}`;
}
