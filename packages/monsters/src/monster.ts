import { call, finite, text, whole } from "./errors.js";
import type * as core from "./generated/core.js";
import type { Definition, Fixture, Lod, Material, Piece, Point, Sample, Skeleton, Volume } from "./types.js";

/** One kind of monster. `phase` is always a boss phase, and 0 is the monster as written. */
export class Monster {
  readonly definition: Definition;
  readonly id: string;
  readonly name: string;
  /** Its height, in metres. */
  readonly height: number;
  /** What its files have that is valid but probably not meant. */
  readonly warnings: string[];
  /** Each monster that it can summon. */
  readonly summoned: Monster[];
  /** @internal */
  readonly core: core.Monster;

  /** @internal */
  constructor(loaded: core.Monster) {
    this.core = loaded;
    this.definition = JSON.parse(loaded.definition()) as Definition;
    this.id = this.definition.id;
    this.name = this.definition.name ?? this.id;
    this.height = this.definition.locomotion.height;
    this.warnings = loaded.warnings();
    this.summoned = loaded.summoned().map((called) => new Monster(called));
  }

  /** Says what it is doing so many milliseconds into one of its movesets. */
  sample(moveset: string, elapsedMs: number): Sample {
    return JSON.parse(call(() => this.core.sample(text("moveset", moveset), finite("elapsedMs", elapsedMs)))) as Sample;
  }

  /** Gives the name of each thing that it can play alone, such as `state.idle` or `moveset.hunt`. */
  tracks(phase = 0): string[] {
    return call(() => this.core.tracks(whole("phase", phase)));
  }

  /** Gives the milliseconds that one playing of a track takes. */
  duration(track: string, phase = 0): number {
    return call(() => this.core.duration(whole("phase", phase), text("track", track)));
  }

  fixtures(phase = 0): Fixture[] {
    return JSON.parse(call(() => this.core.fixtures(whole("phase", phase)))) as Fixture[];
  }

  /** Freezes one of its tracks at a time. */
  frame(track: string, timeMs: number, phase = 0): Frame {
    return new Frame(this, phase, call(() => this.core.frame(whole("phase", phase), text("track", track), finite("timeMs", timeMs))));
  }

  /** Freezes it at a fixture, such as `attack.rake.active.mid`. */
  fixture(id: string, phase = 0): Frame {
    return new Frame(this, phase, call(() => this.core.fixture(whole("phase", phase), text("id", id))));
  }

  /** Gives its joints and sockets, for your own renderer. */
  skeleton(phase = 0): Skeleton {
    return JSON.parse(call(() => this.core.skeleton(whole("phase", phase)))) as Skeleton;
  }

  /** Gives its mesh, for your own renderer. */
  pieces(lod: Lod = "near", phase = 0): Piece[] {
    return call(() => this.core.pieces(whole("phase", phase), text("lod", lod))).map((piece) => {
      const { positions, normals, colors, uvs, bindings, weights, indices, morphs, material } = piece;
      piece.free();
      const length = positions.length;
      const targets = Array.from({ length: morphs.length / length }, (_, target) => morphs.subarray(target * length, (target + 1) * length));
      return { positions, normals, colors, uvs, bindings, weights, indices, morphs: targets, material: JSON.parse(material) as Material };
    });
  }

  /** Gives the bytes of the PNG, JPEG or WebP file behind one of its model's textures. */
  image(index: number): Uint8Array | undefined {
    return this.core.image(whole("index", index));
  }
}

/** A monster at one millisecond of a track, outside any arena. It began at the origin, facing +Z. */
export class Frame {
  readonly monster: Monster;
  readonly phase: number;
  readonly #core: core.Frame;

  /** @internal */
  constructor(monster: Monster, phase: number, frame: core.Frame) {
    this.monster = monster;
    this.phase = phase;
    this.#core = frame;
  }

  /** Where its root stands, which only a lunge moves from the origin. */
  get position(): Point {
    return [...this.#core.position()] as Point;
  }

  /** Gives ten numbers for each joint: its translation, rotation and scale from its parent. */
  joints(): Float32Array {
    return this.#core.joints();
  }

  /** Gives where a socket, such as `target`, is. */
  socket(id: string): Point {
    return [...call(() => this.#core.socket(text("id", id)))] as Point;
  }

  volumes(): Volume[] {
    return JSON.parse(this.#core.volumes()) as Volume[];
  }
}
