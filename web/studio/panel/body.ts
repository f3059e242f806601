// The pages for joints, sockets, colliders and posing.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Handle } from "../answers";
import { session } from "../session";
import { button, dropDown } from "../widgets";
import { choiceField, deleteButton, inspector, namesOf, numberField, read, thingList, vectorField } from "./fields";

const LAYERS = ["hurt", "solid", "navigation", "trigger"].map((id) => ({ id }));

const addSocketButton = ({ joint }: Handle): TemplateResult => button("Add a socket to strike with", () => session.apply({ do: "add-socket", joint }));

export function jointsPage(): TemplateResult {
  const fields = inspector("Press a dot to move that joint's pivot in the rest pose. To bend the body, use Pose.", (handle, path) => [
    handle.path ? vectorField("At", [...path, "at"]) : html`<p class="about">The file does not place this joint. It can be posed.</p>`,
    html`<div class="row">${addSocketButton(handle)}</div>`,
  ]);
  return html`${fields}${thingList("Joints")}`;
}

export function socketsPage(): TemplateResult {
  const fields = inspector("A socket is a point that attacks, effects and sounds come from. Press one to see its arc.", (_, path) => [
    vectorField("At", [...path, "at"], 0),
    choiceField("Joint", [...path, "joint"], namesOf("joint")),
    html`<div class="row">${deleteButton()}</div>`,
  ]);
  const add = dropDown("Add a socket to strike with…", namesOf("joint"), undefined, (joint) => session.apply({ do: "add-socket", joint }));
  return html`${fields}<div class="row">${add}</div>${thingList("Sockets")}`;
}

export function collidersPage(): TemplateResult {
  const fields = inspector("Hurt volumes are where blows land on the monster. Press a dot to move or size one.", (_, path) => [
    vectorField("Offset", [...path, "offset"]),
    vectorField("Size", [...path, "size"]),
    vectorField("Axis", [...path, "axis"]),
    numberField("Radius", [...path, "radius"], 0.01),
    html`<div class="row">${deleteButton()}</div>`,
  ]);
  const add = async (layer: string): Promise<void> => {
    const list = ["colliders", layer];
    const index = (read(list) as unknown[]).length;
    const middle = Math.round((read(["locomotion", "height"]) as number) * 50) / 100;
    await session.apply({ do: "insert", list, index, item: { part: "body", shape: "sphere", offset: [0, middle, 0], radius: 0.25 } });
    session.select({ kind: "collider", layer, index });
  };
  return html`${fields}
    <div class="row">${button("Fit the hurt volumes", () => session.apply({ do: "fit-hurt" }))}${dropDown("Add a volume…", LAYERS, undefined, add)}</div>
    ${thingList("Volumes")}`;
}

export function posePage(): TemplateResult {
  const pose = session.look?.pose;
  const index = session.monster?.body.poses?.findIndex(({ id }) => id === pose) ?? -1;
  const status = pose ? html`You are changing the pose <b>${pose}</b>, wherever it is used.` : "The playhead is between keys, so a change adds a key here.";
  const fields = inspector("Press a joint to turn it, or drag a blue ring to place a hand or a foot.", ({ thing }) => {
    if (thing.kind !== "joint" && thing.kind !== "limb") return nothing;
    if (index < 0) return html`<p class="about">Drag its gizmo, or go to a key to see its numbers.</p>`;
    const entry = (key: string): (string | number)[] => ["body", "poses", index, key, thing.name];
    if (thing.kind === "limb") return read(entry("reach")) ? vectorField("Reach", entry("reach")) : html`<p class="about">Drag it, and the limb follows.</p>`;
    return [vectorField("Turn", entry("turn"), 0), vectorField("Move", entry("move"), 0), vectorField("Scale", entry("scale"), 1)];
  });
  return html`<p class="about">${status}</p>${fields}${thingList("Joints and limbs")}`;
}
