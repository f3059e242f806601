import * as THREE from "three";
import type { Actor, Arena } from "../index.js";
import { Marks } from "./marks.js";
import { MonsterObject } from "./monster-object.js";

/** Shows a whole arena: an object for each actor, summoned ones too, and the hazards on the floor. */
export class ArenaView extends THREE.Group {
  readonly arena: Arena;
  /** Set it to draw every actor's volumes and sockets. */
  overlay = false;
  readonly #objects = new Map<Actor, MonsterObject>();
  readonly #hazards = new Marks();

  constructor(arena: Arena) {
    super();
    this.arena = arena;
    this.add(this.#hazards);
  }

  /** Gives an actor's object, and makes it if the actor is new. */
  objectOf(actor: Actor): MonsterObject {
    const known = this.#objects.get(actor);
    if (known) return known;
    const object = new MonsterObject(actor.monster);
    this.#objects.set(actor, object);
    this.add(object);
    return object;
  }

  /** Shows the arena as it is now. Call it in each frame, after `arena.advance`. */
  update(): void {
    for (const actor of this.arena.actors) {
      const object = this.objectOf(actor);
      object.overlay = this.overlay;
      object.show(actor);
    }
    // Newcomers were made first, so that what they share with those who have gone is not freed and built again.
    for (const [actor, object] of this.#objects) {
      if (!actor.isGone) continue;
      object.dispose();
      this.#objects.delete(actor);
    }
    this.#hazards.begin();
    for (const { center, radius, color } of this.arena.hazards()) this.#hazards.disc([center[0], 0, center[1]], radius, color);
  }

  dispose(): void {
    for (const object of this.#objects.values()) object.dispose();
    this.#objects.clear();
    this.#hazards.free();
    this.removeFromParent();
  }
}
