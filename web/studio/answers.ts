// The shapes of what the crate menagerie-studio is asked, and what it answers. Lengths are in metres.

export type Xyz = [number, number, number];
/** The way to a value in the resolved definition. */
export type Path = (string | number)[];

export type Thing =
  | { kind: "joint" | "limb" | "socket"; name: string }
  | { kind: "shape"; index: number; is_twin: boolean }
  | { kind: "collider"; layer: string; index: number }
  | { kind: "contact"; attack: number; point: number | null };

export interface Handle {
  thing: Thing;
  label: string;
  at: Xyz;
  from: Xyz | null;
  axes: [Xyz, Xyz, Xyz];
  joint: string | null;
  path: Path | null;
}

export interface Key {
  t_ms: number;
  pose: string;
  ease: string;
  is_held: boolean;
}

export interface Span {
  start_ms: number;
  length_ms: number;
  state: string;
  keys: Key[];
}

export interface Look {
  handles: Handle[];
  spans: Span[];
  /** The playhead's time within its loop. */
  t_ms: number;
  /** The pose that posing would change. Between keys there is none. */
  pose: string | null;
  arc: Xyz[];
}

export interface Frame {
  track: string;
  t_ms: number;
  boss_phase: number;
  facing: number;
}

export interface Ray {
  origin: Xyz;
  direction: Xyz;
}

export type Change = { move: Xyz } | { turn: { axis: Xyz; degrees: number } } | { size: Xyz };
export type Gesture = { do: string } & Record<string, unknown>;

export interface Edited {
  text: string;
  thing: Thing | null;
  track: string | null;
}

export interface Attack {
  id: string;
  startup_ms: number;
  active_ms: number;
  recovery_ms: number;
  scaling_factor: number;
  contact: { socket: string };
}

export interface Step {
  intent?: string;
  duration_ms?: number;
  attack?: string;
  action?: string;
}

/** The parts of a resolved definition that the panels read by name. */
export interface Monster {
  id: string;
  name?: string;
  attacks: Attack[];
  actions: { id: string }[];
  movesets: { id: string; steps: Step[] }[];
  body: { materials?: { id: string; color: string }[]; poses?: { id: string }[] };
}

/** Gives the value at a path, or undefined. */
export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((at, step) => (at as Record<string | number, unknown> | undefined)?.[step], root);
}

export function isSameThing(first: Thing | null, second: Thing | null): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
