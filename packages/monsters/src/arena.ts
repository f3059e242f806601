import { Actor, type Roster } from "./actor.js";
import { call, finite, whole } from "./errors.js";
import type { ArenaEvent, Cue } from "./events.js";
import { Fight } from "./generated/core.js";
import { Monster } from "./monster.js";
import { GuardedTerrain, type Terrain, type Wall } from "./terrain.js";
import type { Hazard } from "./types.js";

export interface ArenaOptions {
  /** Decides the rolls of damage. The default is 0. */
  seed?: number;
  /** Straight walls, or your own terrain. By default the ground is open. */
  walls?: readonly Wall[] | Terrain;
}

export interface SpawnOptions {
  x?: number;
  z?: number;
  /** Its facing about +Y. The default, 0, faces +Z. */
  yaw?: number;
  /** From 0 to 255. It notices and hits only those of other teams. The default is 0. */
  team?: number;
  /** A `commanded` actor does only what it is told, as a player's hero does. By default it is `driven` by its brain. */
  control?: "driven" | "commanded";
}

/** An event as the WebAssembly gives it, with each actor as its ID. */
interface RawEvent {
  actor: number;
  target?: number;
  actors?: number[];
}

/** Live monsters and their clock. The same seed, spawns and orders give the same events on every machine, at any frame rate. */
export class Arena {
  readonly #seed: number;
  #walls: string | GuardedTerrain | undefined;
  /** There is none until the first spawn, since only loading a monster starts the WebAssembly. */
  #roster: Roster | undefined;
  #idleUntilMs = 0;
  #isAdvancing = false;

  constructor({ seed = 0, walls, ...others }: ArenaOptions = {}) {
    refuseOthers(others, "seed, walls");
    this.#seed = whole("seed", seed);
    if (walls) this.setWalls(walls);
  }

  /** Its clock, in milliseconds from 0. */
  get now(): number {
    return this.#roster?.fight.now_ms() ?? this.#idleUntilMs;
  }

  /** Every actor. The fallen stay until they are removed. */
  get actors(): Actor[] {
    return [...(this.#roster?.actors.values() ?? [])];
  }

  /** Gives it walls, in the place of any that it had. */
  setWalls(walls: readonly Wall[] | Terrain): void {
    if ("step" in walls) {
      this.#walls = new GuardedTerrain(walls);
    } else {
      const end = (point: Wall["from"] | undefined) => [finite("a wall's x", point?.[0]), finite("a wall's z", point?.[1])];
      this.#walls = JSON.stringify(walls.map((wall) => ({ from: end(wall.from), to: end(wall.to) })));
    }
    if (this.#roster) this.#passWalls(this.#roster.fight);
  }

  /** Adds a monster now. Nothing checks that its place is free. */
  spawn(monster: Monster, { x = 0, z = 0, yaw = 0, team = 0, control = "driven", ...others }: SpawnOptions = {}): Actor {
    if (!(monster instanceof Monster)) throw new TypeError("spawn takes what `await loadMonster(...)` gives");
    refuseOthers(others, "x, z, yaw, team, control");
    if (!["driven", "commanded"].includes(control)) throw new RangeError(`control must be "driven" or "commanded", and is ${String(control)}`);
    const roster = (this.#roster ??= this.#begin());
    const id = roster.fight.spawn(monster.core, finite("x", x), finite("z", z), finite("yaw", yaw), whole("team", team, 255), control === "commanded");
    return enrol(roster, id, monster, team);
  }

  /** Takes an actor out, alive or not. */
  remove(actor: Actor): void {
    if (this.#roster?.actors.get(actor.id) !== actor) return;
    this.#roster.actors.delete(actor.id);
    this.#roster.fight.remove(actor.id);
    this.#roster.revision++;
  }

  /** Makes a noise. Monsters within so many metres come to look, unless they are fighting or lying in ambush. */
  noise(x: number, z: number, radius: number): void {
    this.#roster?.fight.noise(finite("x", x), finite("z", z), finite("radius", radius));
  }

  /**
   * Runs up to a time on its own clock, and gives every event on the way. For one frame, pass `arena.now + elapsedMs`.
   *
   * @param answer Is called with the clock standing at each event, so that an order which it gives lands on that very
   * millisecond at any frame rate. It may change a contact's `damage`, which has not yet been dealt.
   */
  advance(untilMs: number, answer?: (event: ArenaEvent) => void): ArenaEvent[] {
    const until = Math.round(finite("untilMs", untilMs));
    const roster = this.#roster;
    if (this.#isAdvancing) throw new Error("advance cannot be called from its own callback");
    this.#idleUntilMs = Math.max(this.#idleUntilMs, until);
    if (!roster) return [];
    const events: ArenaEvent[] = [];
    this.#isAdvancing = true;
    try {
      for (let event = nextEvent(roster, until); event; event = nextEvent(roster, until)) {
        events.push(event);
        answer?.(event);
        if (event.kind === "contact" && answer) {
          roster.fight.set_damage(event.damage === null ? undefined : whole("damage", Math.round(event.damage)));
          if (event.damage === null) addCue(event, roster.fight);
        }
      }
    } finally {
      this.#isAdvancing = false;
    }
    if (this.#walls instanceof GuardedTerrain) this.#walls.rethrow();
    return events;
  }

  /** Gives the hazards that lie on the floor. */
  hazards(): Hazard[] {
    return JSON.parse(this.#roster?.fight.hazards() ?? "[]") as Hazard[];
  }

  /** Gives a hash of the whole state, by which two machines can tell that they agree. It is empty before the first spawn. */
  hash(): string {
    return this.#roster?.fight.hash() ?? "";
  }

  #begin(): Roster {
    const fight = new Fight(this.#seed);
    this.#passWalls(fight);
    fight.next_event(this.#idleUntilMs);
    return { fight, actors: new Map(), revision: 0 };
  }

  #passWalls(fight: Fight): void {
    const walls = this.#walls;
    if (typeof walls === "string") call(() => fight.set_walls(walls));
    else if (walls) fight.set_terrain(walls);
  }
}

function refuseOthers(others: object, known: string): void {
  for (const key of Object.keys(others)) throw new TypeError(`unknown option ${JSON.stringify(key)}; the options are ${known}`);
}

function enrol(roster: Roster, id: number, monster: Monster, team: number): Actor {
  const actor = new Actor(roster, id, monster, team);
  roster.actors.set(id, actor);
  return actor;
}

function nextEvent(roster: Roster, untilMs: number): ArenaEvent | undefined {
  const json = roster.fight.next_event(untilMs);
  roster.revision++;
  if (json === undefined) return undefined;
  const raw = JSON.parse(json) as RawEvent;
  const actor = roster.actors.get(raw.actor);
  const event = {
    ...raw,
    actor,
    ...(raw.target !== undefined && { target: roster.actors.get(raw.target) }),
    ...(raw.actors && actor && { actors: raw.actors.map((id) => enrolSummoned(roster, id, actor)) }),
  } as ArenaEvent;
  addCue(event, roster.fight);
  return event;
}

function enrolSummoned(roster: Roster, id: number, summoner: Actor): Actor {
  const { monster } = JSON.parse(roster.fight.standing(id)) as { monster: string };
  return enrol(roster, id, summoner.monster.summoned.find((kind) => kind.id === monster) ?? summoner.monster, summoner.team);
}

/** A cue comes from a pose, whose last digits differ between machines. So it is left out of an event's JSON and of comparisons. */
function addCue(event: ArenaEvent, fight: Fight): void {
  const json = fight.cue();
  if (json) Object.defineProperty(event, "cue", { value: JSON.parse(json) as Cue, configurable: true });
}
