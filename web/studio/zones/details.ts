// The side panel's pages: what is selected, the zone as a whole, and giving it away.
import { type TemplateResult, html, nothing } from "lit-html";
import { type Path, valueAt } from "../answers";
import { Refusal, askForFiles } from "../desk";
import { isLocal, publicAddress, publicAddressField } from "../public-address";
import { type Option, button, colorInput, download, dropDown, field, numberInput, textInput, toggle } from "../widgets";
import type { Encounter, Zone } from "./answers";
import { editor, nameOf } from "./editor";

/** The colours of a zone's look, each with its default. */
const COLOURS = { floor: "#444652", wall: "#525260", fire: "#ff994c", cloth: "#822228", sky: "#7d89ad" };

const set = (path: Path, value: unknown): Promise<void> => editor.apply({ do: "set", path, value });

export function monsterOptions(): Option[] {
  return editor.kit?.monsters.map(({ id, name, tier, is_own }) => ({ id, name: `${name} (${is_own ? "yours, " : ""}tier ${tier})` })) ?? [];
}

function textField(label: string, path: Path): TemplateResult {
  return field(label, textInput(label, (valueAt(editor.zone, path) as string | undefined) ?? "", (text) => set(path, text || null)));
}

/** Shows a list of IDs, each with a button that takes it out, and a menu that adds one. */
function idList(adding: string, list: Path, options: Option[], least: number): TemplateResult {
  const ids = (valueAt(editor.zone, list) as string[] | undefined) ?? [];
  const row = (id: string, index: number): TemplateResult =>
    html`<li><span>${options.find((option) => option.id === id)?.name ?? id}</span>
      ${button("✕", () => editor.apply({ do: "remove", path: [...list, index] }), { isEnabled: ids.length > least, name: `Take ${id} out` })}</li>`;
  return html`<ul class="steps">${ids.map(row)}</ul>${dropDown(adding, options, undefined, (item) => editor.apply({ do: "push", list, item }))}`;
}

function encounterFields(zone: Zone, { id, at }: Encounter, index: number): TemplateResult {
  const path = ["encounters", index];
  return html`<h2>Encounter ${at}</h2>${idList("Add a monster…", [...path, "pack"], monsterOptions(), 1)}
    ${textField("Room's name", [...path, "area"])}${textField("Story", [...path, "story"])}
    <div class="row">${toggle("Keeper: beat it to go on, or to win", zone.keeper === id, (isKeeper) => set(["keeper"], isKeeper ? id : null))}</div>`;
}

function selectionFields(zone: Zone, sign: string): TemplateResult | undefined {
  for (const [index, encounter] of zone.encounters.entries()) {
    if (encounter.at === sign) return encounterFields(zone, encounter, index);
    const number = encounter.adds?.findIndex(({ at }) => at === sign) ?? -1;
    const [add, path] = [encounter.adds?.[number], ["encounters", index, "adds", number]];
    if (!add) continue;
    return html`<h2>Spawn ${sign}, of encounter ${encounter.at}</h2>
      ${field("Monster", dropDown("Spawned monster", monsterOptions(), add.monster, (id) => set([...path, "monster"], id)))}
      ${field("Back after, s", numberInput("Seconds until it is back", add.respawn_time, 1, (seconds) => set([...path, "respawn_time"], seconds)))}`;
  }
  const chest = zone.chests?.findIndex(({ at }) => at === sign) ?? -1;
  if (chest >= 0) return html`<h2>Chest ${sign}</h2>${idList("Add an item…", ["chests", chest, "items"], [...(zone.items ?? []), ...(editor.kit?.items ?? [])], 0)}`;
  return sign === ">" && zone.map.some((row) => row.includes(sign)) ? html`<h2>The stair</h2>` : undefined;
}

export function detailsPage(zone: Zone): TemplateResult {
  const sign = editor.selected ?? "";
  const selection = selectionFields(zone, sign);
  const swatch = ([key, usual]: [string, string]): TemplateResult =>
    html`<label>${colorInput(`Colour of the ${key}`, (zone.look?.[key] as string | undefined) ?? usual, (color) => set(["look", key], color))}<span>${key}</span></label>`;
  return html`${selection ? html`<section class="inspector">${selection}<div class="row">${button("Delete", () => editor.apply({ do: "remove-mark", sign }))}</div></section>` : nothing}
    <h2>The zone</h2>
    ${textField("Name", ["name"])}${textField("First words", ["about"])}
    ${field("Tier", numberInput("Tier", zone.tier, 1, (tier) => set(["tier"], tier)))}
    ${field("Scenery", dropDown("Copy the scenery of…", editor.kit?.looks ?? [], undefined, (id) => editor.apply({ do: "copy-look", zone: id })))}
    <div class="swatches">${Object.entries(COLOURS).map(swatch)}</div>`;
}

/** Gives the pack's bytes, and its value for a link if it is small enough. */
async function pack(): Promise<{ zip: Blob; forLink: string | null }> {
  const { paths, files } = editor.dungeon;
  const made = await askForFiles<string | null>({ ask: "pack", paths, is_plain: false }, { files });
  return { zip: new Blob([...made.files.values()]), forLink: made.value };
}

async function downloadPack(): Promise<void> {
  const name = nameOf(editor.dungeon, editor.dungeon.paths[0] ?? "pack").replace(/(\.jsonc?)?$/i, ".zip");
  download(name, (await pack()).zip);
  editor.say(`Saved ${name}. A friend plays it by dropping it on the page.`);
}

async function copyLink(): Promise<void> {
  const { forLink } = await pack();
  if (!forLink) throw new Refusal("This pack is too large for a link. Download it, and send the file.");
  const address = isLocal() ? publicAddress() : null;
  const link = `${address ?? new URL("./", location.href)}?play=descent#pack=${forLink}`;
  const warning = isLocal() && !address ? " A friend cannot open it, since it names your own computer. Give a public address under Share, or send the pack." : "";
  try {
    await navigator.clipboard.writeText(link);
    editor.say(`Link copied.${warning}`);
  } catch {
    editor.say(`The browser would not copy the link.${warning} Here it is: ${link}`);
  }
}

export function sharePage(): TemplateResult {
  return html`<p class="about">A pack is one file with these zones, and the monsters and models that they use.</p>
    <div class="row">${button("Download the pack", () => editor.inTurn(downloadPack))}${button("Copy a link", () => editor.inTurn(copyLink))}
      ${button("Download this zone's file", () => download(editor.path.replace(/.*\//, ""), editor.text))}</div>
    ${publicAddressField((sentence) => editor.say(sentence))}`;
}
