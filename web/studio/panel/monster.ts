// The page for the monster as a whole: starting a new one, its name and numbers, and giving it away.
import { type TemplateResult, html, nothing } from "lit-html";
import { ask, sentenceOf } from "../desk";
import { type OwnMonster, ownMonsters } from "../own-monsters";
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
const own = { monsters: [] as OwnMonster[], listedFor: "" };

async function listOwnMonsters(): Promise<void> {
  own.listedFor = session.texts.opened;
  own.monsters = await ownMonsters().catch(() => []);
  session.choose({});
}

/** Back returns to the monster that was being edited. */
async function open(packed: string): Promise<void> {
  const query = new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => KEPT.includes(key)));
  history.pushState(null, "");
  await window.menagerie?.navigate(`${query}&tab=edit&track=state.idle&t=500&camera=close&hero=0#def=${packed}`);
}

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
    await open(await ask<string>({ ask: "new-monster", monster, id: `${archetype}-${suffix()}`, name }));
    document.querySelector("menagerie-studio .page")?.scrollTo(0, 0);
  });
}

function putInZone(): Promise<void> {
  return session.inTurn(async () => {
    location.href = `zones.html#monster=${await session.ask<string>({ ask: "portable" })}`;
  });
}

export function monsterPage(): TemplateResult {
  if (!plans) void loadPlans();
  if (own.listedFor !== session.texts.opened) void listOwnMonsters();
  const others = own.monsters.filter(({ id }) => id !== session.monster?.id).map(({ name, packed }) => button(name, () => session.inTurn(() => open(packed))));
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
    ${others.length > 0 ? html`<h2>Your other monsters</h2><div class="row">${others}</div>` : nothing}
    <h2>New monster, from a body plan</h2>
    <div class="cards">${plans?.map(card)}</div>
    ${publicAddressField(say)}`;
}
