import type { Ground } from "./types.js";

/** A straight wall with no thickness. Bodies slide along it, and it stops sight and blows at any height. */
export interface Wall {
  from: Ground;
  to: Ground;
}

/** A game's own walls, such as those of its physics or its navigation mesh. Its functions must not use the arena. */
export interface Terrain {
  /** Gives how far along a line, from 0 to 1, the first wall is, or `null` if there is none. */
  wallBetween(from: Ground, to: Ground): number | null | undefined;
  /** Gives where a round body ends up that tries to step to `to`. No step is longer than 0.2 m. */
  step(from: Ground, to: Ground, radius: number): Ground;
  /** Gives the point to head for on the way to `to`. By default a monster heads straight there. */
  waypoint?(from: Ground, to: Ground, radius: number): Ground;
}

/** @internal A terrain as the WebAssembly asks it. Nothing may be thrown through that, so a fault is kept for `rethrow`. */
export class GuardedTerrain {
  readonly #terrain: Terrain;
  #faults: unknown[] = [];

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  wallBetween(fromX: number, fromZ: number, toX: number, toZ: number): number {
    return this.#ask(() => Number(this.#terrain.wallBetween([fromX, fromZ], [toX, toZ]) ?? NaN)) ?? NaN;
  }

  step(fromX: number, fromZ: number, toX: number, toZ: number, radius: number): Float32Array {
    return this.#ask(() => ground("step", this.#terrain.step([fromX, fromZ], [toX, toZ], radius))) ?? Float32Array.of(fromX, fromZ);
  }

  waypoint(fromX: number, fromZ: number, toX: number, toZ: number, radius: number): Float32Array {
    const to: Ground = [toX, toZ];
    return this.#ask(() => ground("waypoint", this.#terrain.waypoint?.([fromX, fromZ], to, radius) ?? to)) ?? Float32Array.from(to);
  }

  /** Throws the first fault since the last call, if there was one. */
  rethrow(): void {
    for (const fault of this.#faults.splice(0)) throw fault;
  }

  #ask<T>(question: () => T): T | undefined {
    try {
      return question();
    } catch (fault) {
      if (this.#faults.length === 0) this.#faults.push(fault);
      return undefined;
    }
  }
}

function ground(name: string, point: Ground): Float32Array {
  if (point?.length !== 2 || !point.every(Number.isFinite)) throw new TypeError(`a terrain's ${name} must give [x, z], and gave ${JSON.stringify(point)}`);
  return Float32Array.from(point);
}
