/** One fault in a monster's files. */
export interface Problem {
  file: string;
  /** From 1. It is 0 for a file that could not be read at all. */
  line: number;
  column: number;
  /** The path to the value, such as `attacks[0].startup_ms`. */
  key: string;
  message: string;
}

/** A monster could not be loaded. `file`, `line`, `column` and `key` are those of its first problem. */
export class MonsterError extends Error {
  override readonly name = "MonsterError";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly key: string;

  constructor(readonly problems: [Problem, ...Problem[]]) {
    super(problems.map(describe).join("\n"));
    ({ file: this.file, line: this.line, column: this.column, key: this.key } = problems[0]);
  }
}

function describe({ file, line, column, key, message }: Problem): string {
  if (line === 0) return `${file}: ${message}`;
  return `${file}: line ${line}, column ${column}${key ? `, at ${key}` : ""}: ${message}`;
}

/** @internal Runs a call into the WebAssembly, which throws a fault as its sentence alone. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (fault) {
    throw typeof fault === "string" ? new RangeError(fault) : fault;
  }
}

/** @internal Refuses what the WebAssembly would silently turn into another number. */
export function finite(name: string, value: unknown): number {
  if (typeof value === "number" && Number.isFinite(Math.fround(value))) return value;
  throw new TypeError(`${name} must be a finite number, and is ${typeof value === "string" ? JSON.stringify(value) : String(value)}`);
}

/** @internal */
export function whole(name: string, value: unknown, most = 0xffff_ffff): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from 0 to ${most}, and is ${String(value)}`);
}

/** @internal */
export function text(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, and is ${String(value)}`);
}
