// The page for shapes: the selected one, the shelf of parts, and the colours.
import { type TemplateResult, html, nothing } from "lit-html";
import { ask, sentenceOf } from "../desk";
import { session } from "../session";
import { tell } from "../viewer";
import { button, colorInput, dropDown, field } from "../widgets";
import { choiceField, deleteButton, flagButton, inspector, namesOf, read, thingList, vectorField } from "./fields";

interface ShelfPart {
  id: string;
  group: string;
}

const shelf = {
  parts: undefined as ShelfPart[] | undefined,
  group: "bones",
  /** Each part's picture as a data URL. It is empty while that is being drawn. */
  pictures: new Map<string, string>(),
  isBusy: false,
};

/** Gets the next thing that the shelf lacks. They are got one at a time, so that a gesture waits for only one. */
async function stockShelf(): Promise<void> {
  const next = shelf.parts?.find(({ id, group }) => group === shelf.group && !shelf.pictures.has(id));
  if (shelf.isBusy || (shelf.parts && !next)) return;
  shelf.isBusy = true;
  try {
    if (next) shelf.pictures.set(next.id, "").set(next.id, `data:image/png;base64,${await ask<string>({ ask: "part-picture", part: next.id })}`);
    else shelf.parts = await ask<ShelfPart[]>({ ask: "shelf" });
    shelf.isBusy = false;
    session.choose({});
  } catch (error) {
    tell("refuse", sentenceOf(error));
  }
}

function shelfSection(): TemplateResult {
  void stockShelf();
  const { placing, mirrors } = session.choices;
  const groups = [...new Set(shelf.parts?.map(({ group }) => group))].map((id) => ({ id }));
  const card = ({ id }: ShelfPart): TemplateResult => {
    const picture = shelf.pictures.get(id);
    return html`<button aria-pressed=${id === placing} @click=${() => session.choose({ placing: id === placing ? null : id, selected: null })}>
      ${picture ? html`<img alt="" src=${picture} />` : html`<i></i>`}<span>${id}</span></button>`;
  };
  const turnTo = (group: string): void => {
    shelf.group = group;
    session.choose({});
  };
  const onJoint = dropDown("Or hang it on a joint…", namesOf("joint"), undefined, (joint) => session.apply({ do: "add-part", part: placing, joint, mirrors }));
  return html`<div class="heading"><h2>Add a part</h2>${dropDown("Shelf", groups, shelf.group, turnTo)}</div>
    <div class="cards">${shelf.parts?.filter(({ group }) => group === shelf.group).map(card)}</div>
    ${placing ? html`<div class="row">${onJoint}${button("Cancel", () => session.choose({ placing: null }))}</div>` : nothing}`;
}

function swatch(index: number): TemplateResult | typeof nothing {
  const material = session.monster?.body.materials?.[index];
  if (!material) return nothing;
  const paint = (color: string): unknown => session.apply({ do: "paint", material: index, color });
  return colorInput(`Colour of ${material.id}`, material.color, paint);
}

export function shapesPage(): TemplateResult {
  const materials = session.monster?.body.materials ?? [];
  const fields = inspector("Press the body to pick a shape, or choose a part to add.", (_, path) => {
    const material = materials.findIndex(({ id }) => id === read([...path, "material"]));
    return [
      vectorField("At", [...path, "at"], 0),
      vectorField("Turn", [...path, "turn"], 0),
      read([...path, "size"]) ? vectorField("Size", [...path, "size"]) : vectorField("Scale", [...path, "scale"], 1),
      choiceField("Material", [...path, "material"], materials),
      material < 0 ? nothing : field("Colour", html`${swatch(material)}`),
      html`<div class="row">${flagButton("On both sides", [...path, "mirror"])}${deleteButton()}</div>`,
    ];
  });
  const swatches = materials.map(({ id }, index) => html`<label>${swatch(index)}<span>${id}</span></label>`);
  const colours = html`<h2>Colours</h2><div class="swatches">${swatches}</div>`;
  return html`${fields}${shelfSection()}${swatches.length > 0 ? colours : nothing}${thingList("Shapes")}`;
}
