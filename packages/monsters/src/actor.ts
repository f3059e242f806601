import { call, finite, text, whole } from "./errors.js";
import type { Fight } from "./generated/core.js";
import type { Monster } from "./monster.js";
import type { Point, State, Volume } from "./types.js";

interface Standing {
  monster: string;
  position: Point;
  yaw: number;
  state: State;
  move: string | null;
  phase: number;
  health: number;
  max_health: number;
  posture_damage: number;
  statuses: string[];
  target: number | null;
}

/** @internal What an arena shares with its actors. */
export interface Roster {
  fight: Fight;
  actors: Map<number, Actor>;
  /** It grows whenever the fight may have changed. */
  revision: number;
}

/**
 * One live monster or hero. Each order says whether it was obeyed: one that is busy, stunned or fallen ignores it.
 * An order that names something which the monster lacks throws.
 */
export class Actor {
  /** Its number in its arena. A later actor may be given it once this one is gone. */
  readonly id: number;
  readonly monster: Monster;
  readonly team: number;
  readonly #roster: Roster;
  #standing: Standing;
  #revision: number;

  /** @internal */
  constructor(roster: Roster, id: number, monster: Monster, team: number) {
    this.id = id;
    this.monster = monster;
    this.team = team;
    this.#roster = roster;
    this.#revision = roster.revision;
    this.#standing = JSON.parse(roster.fight.standing(id)) as Standing;
  }

  /** True once it has been removed, or a newly summoned monster has taken the place of its corpse. It then stays as it was last read. */
  get isGone(): boolean {
    return this.#roster.actors.get(this.id) !== this;
  }

  /** Where its root stands. */
  get position(): Point {
    return [...this.#now.position];
  }

  get x(): number {
    return this.#now.position[0];
  }

  get z(): number {
    return this.#now.position[2];
  }

  /** Its facing about +Y. 0 faces +Z. */
  get yaw(): number {
    return this.#now.yaw;
  }

  get state(): State {
    return this.#now.state;
  }

  /** The attack or action that it is playing. */
  get move(): string | null {
    return this.#now.move;
  }

  /** Its boss phase; 0 is the monster as written. */
  get phase(): number {
    return this.#now.phase;
  }

  get health(): number {
    return this.#now.health;
  }

  get maxHealth(): number {
    return this.#now.max_health;
  }

  /** What it has taken toward its next stagger. */
  get postureDamage(): number {
    return this.#now.posture_damage;
  }

  get statuses(): readonly string[] {
    return this.#now.statuses;
  }

  get isAlive(): boolean {
    return !this.isGone && this.state !== "defeated";
  }

  /** Whom it turns to face. */
  get target(): Actor | null {
    const { target } = this.#now;
    return target === null ? null : (this.#roster.actors.get(target) ?? null);
  }

  /** Gives ten numbers for each joint: its translation, rotation and scale from its parent. */
  joints(): Float32Array {
    return this.#ask((fight) => fight.joints(this.id));
  }

  /** Gives where a socket, such as `target`, is in the world. */
  socket(id: string): Point {
    return [...this.#ask((fight) => fight.socket(this.id, text("id", id)))] as Point;
  }

  /** Gives every volume of it that is on: the very ones from which contacts are worked out. */
  volumes(): Volume[] {
    return JSON.parse(this.#ask((fight) => fight.volumes(this.id))) as Volume[];
  }

  /** Has it keep walking in a direction. Zero stops it. */
  steer(x: number, z: number): boolean {
    return this.#order({ steer: [finite("x", x), finite("z", z)] });
  }

  moveTo(x: number, z: number): boolean {
    return this.#order({ move_to: [finite("x", x), finite("z", z)] });
  }

  /** Has it play one attack or action, unless that is cooling down. */
  perform(move: string): boolean {
    return this.#order({ perform: text("move", move) });
  }

  /** Has it play a moveset, with exactly its written timing. */
  play(moveset: string): boolean {
    return this.#order({ play: text("moveset", moveset) });
  }

  /** Sets whom it turns to face. */
  face(target: Actor | null | undefined): boolean {
    if (target && target.#roster !== this.#roster) throw new RangeError("that actor is of another arena");
    return this.#order({ target: target && !target.isGone ? target.id : null });
  }

  /** Puts it somewhere at once. */
  place(x: number, z: number, yaw = this.yaw): boolean {
    return this.#order({ place: { at: [finite("x", x), finite("z", z)], yaw: finite("yaw", yaw) } });
  }

  /** Slides it by so many metres, as in a knockback or a dodge. */
  shove(x: number, z: number, overMs = 200): boolean {
    return this.#order({ shove: { by: [finite("x", x), finite("z", z)], over_ms: whole("overMs", overMs) } });
  }

  /** Deals damage from outside the arena, such as a trap's or a bullet's. `posture` is added toward a stagger. */
  hurt(health: number, posture = 0): boolean {
    return this.#order({ hurt: { health: whole("health", health), posture: whole("posture", posture) } });
  }

  heal(health: number): boolean {
    return this.#order({ heal: whole("health", health) });
  }

  /** Gives it a bundled status, such as `poison`, or one of its own file. */
  inflict(status: string): boolean {
    return this.#order({ inflict: text("status", status) });
  }

  /** Ends its harmful statuses. */
  cure(): boolean {
    return this.#order("cure");
  }

  /** Staggers it, if what it is doing can be interrupted. */
  interrupt(): boolean {
    return this.#order("interrupt");
  }

  enterPhase(phase: number): boolean {
    return this.#order({ enter_phase: whole("phase", phase) });
  }

  /** Sets one of your game's own facts, for its brain's rules to test. */
  tell(fact: string, value: number): boolean {
    return this.#order({ tell: { fact: text("fact", fact), value: finite("value", value) } });
  }

  /** Returns it to how it was spawned, even if it has fallen. */
  reset(): boolean {
    return this.#order("reset");
  }

  toJSON(): number {
    return this.id;
  }

  get #now(): Standing {
    if (this.#revision !== this.#roster.revision && !this.isGone) {
      this.#standing = JSON.parse(this.#roster.fight.standing(this.id)) as Standing;
      this.#revision = this.#roster.revision;
    }
    return this.#standing;
  }

  #order(order: object | string): boolean {
    if (this.isGone) return false;
    this.#roster.revision++;
    return this.#ask((fight) => fight.order(this.id, JSON.stringify(order)));
  }

  #ask<T>(question: (fight: Fight) => T): T {
    if (this.isGone) throw new RangeError("that actor has left its arena");
    return call(() => question(this.#roster.fight));
  }
}
