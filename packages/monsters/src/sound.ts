import { call, text } from "./errors.js";
import type { Cue } from "./events.js";
import { sample_rate, synthesise } from "./generated/core.js";

/** Mono samples from -1 to 1. */
export interface Sound {
  samples: Float32Array<ArrayBuffer>;
  sampleRate: number;
}

/** Makes a cue's sound, in the monster's own voice. Keep it under `cue.sound`, since making it takes a few milliseconds. */
export function soundOf(cue: Cue): Sound {
  const samples = call(() => synthesise(text("a cue's sound", cue.sound))) as Float32Array<ArrayBuffer>;
  return { samples, sampleRate: sample_rate() };
}
