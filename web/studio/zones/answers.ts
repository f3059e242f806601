// What the worker says of a zone. A place is in metres east and south of the map's middle.

/** A column and a row of the map, from 0. */
export type Tile = [number, number];
export type Place = [number, number];

export interface Encounter {
  id: string;
  at: string;
  area?: string;
  pack: string[];
  adds?: { monster: string; at: string; respawn_time: number }[];
}

export interface Zone {
  id: string;
  name?: string;
  about?: string;
  tier: number;
  keeper?: string;
  look?: Record<string, unknown>;
  map: string[];
  encounters: Encounter[];
  chests?: { at: string; items?: string[] }[];
  items?: { id: string; name: string }[];
}

export interface Outline {
  /** The letter or the digit that it is about. */
  sign: string;
  points: Place[];
  wave_seconds: number | null;
}

export interface Survey {
  /** It is null if the text does not load. */
  zone: Zone | null;
  /** The place of the tile at the top left. */
  first: Place;
  sights: Outline[];
  ways: Outline[];
  remarks: { line: number | null; text: string; is_problem: boolean }[];
}

export interface Kit {
  monsters: { id: string; name: string; tier: number; is_own: boolean }[];
  items: { id: string; name: string }[];
  looks: { id: string; name: string }[];
  game_files: string[];
}

export function signAt(zone: Zone, [column, row]: Tile): string {
  return zone.map[row]?.[column] ?? "#";
}

/** Says whether a sign is that of an encounter, a spawn, a chest, the start or the stair, each of which is on the map once. */
export function isMark(sign: string): boolean {
  return /^[a-zA-Z0-9@>]$/.test(sign);
}
