import type { Actor } from "./actor.js";
import type { Hazard, Point, Rgb, State } from "./types.js";

/** A moment to be seen and heard. */
export interface Cue {
  kind: "telegraph" | "swing" | "contact" | "parry" | "stagger" | "death";
  /** Where its effect belongs. */
  seen_at: Point;
  /** Where its sound comes from. */
  heard_at: Point;
  /** The monster's height, for sizing an effect. */
  height: number;
  /** The colour of the move's own effect, if it has one. */
  color: Rgb | null;
  /** Cues that sound alike have the same text here, so it is a key for keeping what `soundOf` gives. */
  sound: string;
}

/** A blow has touched its target. One playing of an attack touches each target at most once. */
export interface Contact {
  kind: "contact";
  attack: string;
  target: Actor;
  point: Point;
  /** The breakable part that was touched, if any. */
  part: string | null;
  /** What it deals. In the callback of `Arena.advance`, set another number, or `null` for a blow that does nothing at all. */
  damage: number | null;
}

export type EventDetails =
  | Contact
  | { kind: "entered"; state: State; move: string | null }
  | { kind: "blocked"; point: Point }
  | { kind: "noticed"; target: Actor }
  | { kind: "chose"; moveset: string }
  | { kind: "changed_phase"; phase: number }
  | { kind: "inflicted"; status: string }
  | { kind: "upkeep"; status: string; damage: number; heal: number; has_ended: boolean }
  | ({ kind: "left_hazard" } & Hazard)
  | { kind: "broke"; part: string }
  | { kind: "summoned"; actors: Actor[] }
  | { kind: "interrupted" | "cancelled" | "heard" | "lost_target" | "gave_up" | "reset" };

/** Something that happened in an arena. As JSON, each actor in it is its ID. */
export type ArenaEvent = EventDetails & {
  at_ms: number;
  /** Whom it is about. For a contact, that is the attacker. */
  actor: Actor;
  cue?: Cue;
};
