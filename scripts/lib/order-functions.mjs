// Puts the functions of a WebAssembly program that are most alike side by side, where they compress best.
// It chooses the order and names each function by its place. wasm-opt then moves them, and drops the names.
// Usage: order-functions.mjs WASM
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;
/** Two functions are alike if they share runs of this many bytes. A run that more functions than this have says nothing. */
const RUN_BYTES = 5;
const COMMONEST = 2000;
/** Likeness to a function counts this much less for each that has been placed since. */
const FADE = 0.9;
/** A function's likeness is a share of its runs and this many more, so that a tiny one does not always win. */
const HANDICAP = 20;

/** Gives the bytes of each function's body. */
function bodiesOf(program) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (program[at] & 127) << shift;
      if (program[at++] < 128) return value;
    }
  };
  const sized = () => {
    const length = number();
    return program.subarray(at, (at += length));
  };
  while (program[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** Gives a hash of each different run in a body. */
function runsOf(body) {
  const runs = new Set();
  for (let start = 0; start + RUN_BYTES <= body.length; start++) {
    let hash = 0;
    for (let at = start; at < start + RUN_BYTES; at++) hash = Math.imul(hash, 16777619) ^ body[at];
    runs.add(hash);
  }
  return [...runs];
}

/** Gives each function's new place. The next to be placed is always the one that is most like the last few. */
function placesOf(bodies) {
  const runs = bodies.map(runsOf);
  const holders = new Map(runs.flat().map((run) => [run, []]));
  runs.forEach((own, index) => own.forEach((run) => holders.get(run).push(index)));
  const likeness = new Float64Array(bodies.length);
  const places = new Int32Array(bodies.length).fill(-1);
  for (let place = 0, last = 0; place < bodies.length; place++) {
    places[last] = place;
    for (const sharers of runs[last].map((run) => holders.get(run)).filter((sharers) => sharers.length <= COMMONEST)) {
      for (const sharer of sharers) likeness[sharer] += 1 / Math.sqrt(sharers.length);
    }
    let best = -1;
    for (let index = 0; index < bodies.length; index++) {
      const share = likeness[index] / (runs[index].length + HANDICAP);
      likeness[index] *= FADE;
      if (places[index] < 0 && share > best) [best, last] = [share, index];
    }
  }
  return [...places];
}

const numberBytes = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...numberBytes(value >>> 7)]);
const withLength = (bytes) => numberBytes(bytes.length).concat(bytes);
const textBytes = (text) => withLength([...Buffer.from(text)]);

const [wasm] = process.argv.slice(2);
const program = readFileSync(wasm);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(program)).filter(({ kind }) => kind === "function").length;
const names = placesOf(bodiesOf(program)).map((place, index) => [...numberBytes(imported + index), ...textBytes(`f${`${place}`.padStart(6, "0")}`)]);
const section = textBytes("name").concat(FUNCTION_NAMES, withLength(numberBytes(names.length).concat(names.flat())));
writeFileSync(wasm, Buffer.concat([program, Buffer.from([0].concat(withLength(section)))]));
execFileSync("wasm-opt", [wasm, "--reorder-functions-by-name", "-o", wasm]);
