export { Actor } from "./actor.js";
export { Arena, type ArenaOptions, type SpawnOptions } from "./arena.js";
export { MonsterError, type Problem } from "./errors.js";
export type * from "./events.js";
export { bundledMonsters, loadMonster, type LoadOptions } from "./load.js";
export { Frame, Monster } from "./monster.js";
export { soundOf, type Sound } from "./sound.js";
export type { Terrain, Wall } from "./terrain.js";
export type * from "./types.js";
