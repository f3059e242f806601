// Asks the studio's worker, which holds all of its logic. The worker is started when it is first needed.

export type Files = Map<string, Uint8Array<ArrayBuffer>>;
export type Request = { ask: string } & Record<string, unknown>;

interface Extras {
  /** The zone editor's files. */
  files?: Files;
  /** The monster on the stage, as the page's program packs it. */
  subject?: Uint8Array;
}

/** The author has asked for something that cannot be done. Its message is for them. */
export class Refusal extends Error {}

let worker: Promise<Worker> | undefined;
/** The worker answers one request at a time, in order. */
let lastAnswer: Promise<unknown> = Promise.resolve();
/** Counts the workers that have failed, since a new one knows no monster. */
export let failures = 0;

function nextMessage(from: Worker): Promise<[string, Files]> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => {
      from.terminate();
      worker = undefined;
      failures += 1;
      reject(new Refusal(`the studio's worker failed: ${cause}`));
    };
    from.onmessage = ({ data }) => (data[0] === "fault" ? fail(data[1]) : resolve(data));
    from.onerror = (event) => {
      event.preventDefault();
      fail("it could not be loaded, or has stopped. Check the connection, and try again");
    };
  });
}

async function start(): Promise<Worker> {
  const started = new Worker(document.documentElement.dataset.tools ?? "", { name: "studio" });
  await nextMessage(started);
  return started;
}

/** Gives the answer with any files that came with it. It rejects with a `Refusal`. */
export function askForFiles<Value>(request: Request, extras: Extras = {}): Promise<{ value: Value; files: Files }> {
  const answer = lastAnswer.then(async () => {
    const running = await (worker ??= start());
    running.postMessage([JSON.stringify(request), extras.files ?? new Map(), extras.subject]);
    const [json, files] = await nextMessage(running);
    const { value, refusal } = JSON.parse(json) as { value: Value; refusal?: string };
    if (refusal !== undefined) throw new Refusal(refusal);
    return { value, files };
  });
  lastAnswer = answer.catch(() => undefined);
  return answer;
}

export async function ask<Value>(request: Request, extras?: Extras): Promise<Value> {
  return (await askForFiles<Value>(request, extras)).value;
}

/** Gives a refusal as a sentence. Any other error is a fault of the studio's, and is thrown again. */
export function sentenceOf(error: unknown): string {
  if (!(error instanceof Refusal)) throw error;
  return /^[A-Z].*\.$/s.test(error.message) ? error.message : `That could not be done: ${error.message}.`;
}
