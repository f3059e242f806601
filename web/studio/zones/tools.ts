// The zone editor's tools, and what each does to a tile.
import { Refusal } from "../desk";
import { type Tile, type Zone, isMark, signAt } from "./answers";
import { editor } from "./editor";
import { picture } from "./picture";

export interface Paint {
  sign: string;
  name: string;
  color: string;
  /** What is drawn on it, if anything. */
  glyph?: string;
}

const [FLOOR, WALL] = ["#6b6879", "#201e2b"];

export const PAINTS: Paint[] = [
  { sign: ".", name: "Floor", color: FLOOR },
  { sign: "#", name: "Wall", color: WALL },
  { sign: ",", name: "Bones", color: "#8a8370" },
  { sign: "~", name: "Pool", color: "#3f7f86" },
  { sign: "_", name: "Carpet", color: "#8f3a42" },
  { sign: "!", name: "Torch", color: WALL, glyph: "✶" },
  { sign: "?", name: "False wall", color: "#37324a", glyph: "?" },
  { sign: "|", name: "Pillar", color: "#44415a", glyph: "●" },
  { sign: "*", name: "Brazier", color: "#8a4d1c", glyph: "✶" },
  { sign: "=", name: "Tomb", color: "#44415a", glyph: "▬" },
  { sign: "%", name: "Urns", color: "#5c4630", glyph: "∴" },
  { sign: "&", name: "Toadstools", color: "#2f6248", glyph: "♣" },
  { sign: "+", name: "Shrine", color: "#2f5a9e", glyph: "✚" },
];

export const TOOLS = [
  { id: "select", name: "Select", hint: "Press a letter or a digit to edit it, or drag it to move it." },
  { id: "encounter", name: "Encounter", hint: "Press where the chosen monster should wait." },
  { id: "spawn", name: "Spawn", hint: "Press where the chosen monster should come from, again and again, while the selected encounter's leader lives. A swarm has 2 to 4 spawns." },
  { id: "chest", name: "Chest", hint: "Press where a chest should stand." },
  { id: "start", name: "Start", hint: "Press where the party should begin." },
  { id: "stair", name: "Stair", hint: "Press where the stair to the next zone should be." },
  { id: "play", name: "Play from here", hint: "Press any floor, to play from there at once." },
];

export function paintOf(sign: string): Paint | undefined {
  return PAINTS.find((paint) => paint.sign === (sign === " " ? "#" : isMark(sign) ? "." : sign));
}

/** Gives the index of the encounter that is selected, or whose spawn is, or else of the last. */
function encounterInHand({ encounters }: Zone): number {
  const index = encounters.findIndex(({ at, adds }) => at === editor.selected || adds?.some((add) => add.at === editor.selected));
  return index < 0 ? encounters.length - 1 : index;
}

/** Uses the tool in hand on the tiles that a pointer has gone over, from the first to the last. */
export async function useTool(tiles: Tile[]): Promise<void> {
  const { zone, tool, monster } = editor;
  const [first, tile] = [tiles[0], tiles.at(-1)];
  if (!zone || !first || !tile) return;
  // A map that grows to the left or upward moves the tile.
  const landed: Tile = [Math.max(tile[0], 0), Math.max(tile[1], 0)];
  const pressed = signAt(zone, first);
  editor.cursor = landed;
  if (PAINTS.some(({ sign }) => sign === tool)) return editor.apply({ do: "paint", tiles, sign: tool });
  if (tool === "play") return editor.inTurn(() => picture.play(tile));
  if (tool === "select" || isMark(pressed)) {
    editor.selected = isMark(pressed) ? pressed : undefined;
    if (editor.selected && tile.join() !== first.join()) return editor.apply({ do: "move-mark", sign: pressed, tile });
    picture.lookAgain();
    return editor.redraw();
  }
  if (tool === "spawn" && zone.encounters.length === 0) return editor.inTurn(() => Promise.reject(new Refusal("a spawn belongs to an encounter, so place one first")));
  const gestures = {
    encounter: { do: "add-encounter", tile, monster },
    spawn: { do: "add-spawn", tile, monster, encounter: encounterInHand(zone) },
    chest: { do: "add-chest", tile, item: editor.kit?.items[0]?.id },
    start: { do: "move-mark", sign: "@", tile },
    stair: { do: "move-mark", sign: ">", tile },
  };
  await editor.apply(gestures[tool as keyof typeof gestures]);
  const placed = editor.zone && signAt(editor.zone, landed);
  if (placed && isMark(placed)) editor.selected = placed;
  editor.redraw();
}
