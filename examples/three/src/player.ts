// Turns keys and presses into the hero's orders.

import * as THREE from "three";
import type { Actor } from "menagerie-monsters";
import type { ArenaView } from "menagerie-monsters/three";

/** A press within this many metres of a foe is a press on it. */
const PRESSED_WITHIN = 1.3;
const REACH = 1.6;
const FLOOR = new THREE.Plane(new THREE.Vector3(0, 1, 0), -0.5);

export class Player {
  readonly #hero: Actor;
  readonly #view: ArenaView;
  readonly #held = new Set<string>();
  /** The foe that was pressed, which the hero goes after until it falls. */
  #quarry: Actor | undefined;

  constructor(hero: Actor, view: ArenaView, camera: THREE.Camera, canvas: HTMLCanvasElement) {
    this.#hero = hero;
    this.#view = view;
    addEventListener("keydown", (event) => {
      if (event.code === "KeyO" && !event.repeat) view.overlay = !view.overlay;
      if (event.code === "Space") this.#strike(this.#nearestTo(hero));
      this.#held.add(event.code);
      this.#steer();
    });
    addEventListener("keyup", (event) => {
      this.#held.delete(event.code);
      this.#steer();
    });
    addEventListener("blur", () => {
      this.#held.clear();
      this.#steer();
    });
    canvas.addEventListener("pointerdown", (event) => {
      const ray = new THREE.Raycaster();
      ray.setFromCamera(new THREE.Vector2((event.x / innerWidth) * 2 - 1, 1 - (event.y / innerHeight) * 2), camera);
      const point = ray.ray.intersectPlane(FLOOR, new THREE.Vector3());
      if (!point) return;
      const foe = this.#nearestTo(point);
      this.#quarry = foe && distance(foe, point) < PRESSED_WITHIN ? foe : undefined;
      hero.moveTo(point.x, point.z);
    });
  }

  /** Gives this frame's orders. */
  act(): void {
    if (this.#held.has("Space")) this.#strike(this.#nearestTo(this.#hero));
    const quarry = this.#quarry;
    if (!quarry?.isAlive) return;
    if (distance(quarry, this.#hero) < REACH) this.#strike(quarry);
    else this.#hero.moveTo(quarry.x, quarry.z);
  }

  #steer(): void {
    const along = (less: string, more: string) => Number(this.#held.has(more)) - Number(this.#held.has(less));
    this.#quarry = undefined;
    this.#hero.steer(along("KeyA", "KeyD"), along("KeyW", "KeyS"));
  }

  #strike(foe: Actor | undefined): void {
    this.#hero.face(foe);
    this.#hero.perform("strike");
  }

  #nearestTo(point: { x: number; z: number }): Actor | undefined {
    const foes = this.#view.arena.actors.filter((actor) => actor.isAlive && actor.team !== this.#hero.team);
    return foes.sort((one, other) => distance(one, point) - distance(other, point))[0];
  }
}

function distance(one: { x: number; z: number }, other: { x: number; z: number }): number {
  return Math.hypot(one.x - other.x, one.z - other.z);
}
