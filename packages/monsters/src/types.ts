// The plain data that the package gives. Lengths are in metres, times in milliseconds and angles in radians.

/** A point of the world: x, y (up) and z. */
export type Point = [x: number, y: number, z: number];
/** A point of the ground, or a direction over it. */
export type Ground = readonly [x: number, z: number];
/** An sRGB colour, each part from 0 to 255. */
export type Rgb = [red: number, green: number, blue: number];
export type Lod = "near" | "mid" | "far";
export type State = "idle" | "investigate" | "pursue" | "reposition" | "windup" | "attack" | "recover" | "stagger" | "defeated";
export type Layer = "solid" | "navigation" | "hurt" | "attack" | "trigger";

/** An attack or an action. Its other keys are as in its file. */
export interface Move {
  id: string;
  startup_ms: number;
  active_ms: number;
  recovery_ms: number;
  cooldown_ms: number;
  [key: string]: unknown;
}

/** A monster's file, with all that it extends merged in. A key that it leaves out is `null`. */
export interface Definition {
  id: string;
  name: string | null;
  locomotion: { radius: number; height: number };
  stats: Record<string, number | null>;
  attacks: Move[];
  actions: Move[];
  movesets: { id: string }[];
  phases: { id: string | null }[];
  [key: string]: unknown;
}

/** What a monster is doing at one millisecond of a moveset. */
export interface Sample {
  state: State;
  /** The attack that is being played, through all three of its phases. */
  attack: string | null;
  action: string | null;
  phase: "startup" | "active" | "recovery" | null;
  /** The index of the span, from 0. */
  phase_index: number;
  /** How far through that span the time is, from 0 to 1. */
  normalized: number;
  active: boolean;
  interruptible: boolean;
  /** How many loops have been completed. */
  cycle: number;
  /** One number over a move's three phases, and a new one for the next move. */
  action_id: number | null;
  ring_radius?: number;
  inflicts?: string[];
  grants?: string[];
  summons?: { monster: string; count: number }[];
}

/** A named millisecond of a track, such as `attack.rake.active.mid`. */
export interface Fixture {
  id: string;
  track: string;
  t_ms: number;
}

/** The space that a volume fills. A capsule whose ends meet is a sphere, and a ring is a level band. */
export type Shape =
  | { shape: "capsule"; from: Point; to: Point; radius: number }
  | { shape: "box"; center: Point; size: Point; yaw: number }
  | { shape: "ring"; center: Point; radius: number; width: number; height: number };

/** A collider, or an attack's contact, that is on. */
export type Volume = Shape & {
  layer: Layer;
  /** The collider's label, or the attack's ID. */
  part: string;
  /** The colour of a blow that the body does not show, such as a bolt or a shock wave. A game should draw those. */
  glow: Rgb | null;
};

/** A patch of the floor that gives statuses to the enemies who stand in it. */
export interface Hazard {
  center: Ground;
  radius: number;
  color: Rgb;
  until_ms: number;
}

/** A joint or a socket, with its place at rest relative to its parent joint. */
export interface SkeletonNode {
  name: string;
  parent: number | null;
  rest: { translation: Point; rotation: [x: number, y: number, z: number, w: number]; scale: Point };
}

export interface Skeleton {
  /** Parents come first. */
  joints: SkeletonNode[];
  sockets: SkeletonNode[];
  /** What a vertex's `bindings` index. A matrix is given column by column. */
  bindings: { joint: number; inverse_bind: number[] }[];
  /** A morph target's weight is its joint's scale along x, less 1. */
  morph_joints: number[];
}

/** A material in the terms of glTF. Its base colour is white, and is multiplied by the vertices' colours. */
export interface Material {
  roughness: number;
  metallic: number;
  /** Linear RGB. */
  emissive: [red: number, green: number, blue: number];
  /** The index of its colour texture, for `Monster.image`. */
  image: number | null;
  repeats: boolean;
  /** There is a hole wherever the texture's alpha is under this. */
  cutout: number | null;
  is_blended: boolean;
  is_two_sided: boolean;
  is_unlit: boolean;
}

/** Triangles that share one material. */
export interface Piece {
  positions: Float32Array;
  normals: Float32Array;
  /** Linear RGB and opacity. */
  colors: Float32Array;
  uvs: Float32Array;
  /** Four for each vertex. */
  bindings: Uint16Array;
  weights: Float32Array;
  indices: Uint32Array;
  /** What each morph target adds to the positions. It is empty if none moves this piece. */
  morphs: Float32Array[];
  material: Material;
}
