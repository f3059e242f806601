export { ArenaView } from "./arena-view.js";
export { MonsterObject } from "./monster-object.js";
