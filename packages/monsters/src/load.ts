import { MonsterError, type Problem } from "./errors.js";
import { FILES } from "./generated/bundle.js";
import init, { Bundle, Loader, type Round } from "./generated/core.js";
import { Monster } from "./monster.js";
import { locate, read } from "./read.js";

export interface LoadOptions {
  /** For a definition that is given as an object: the address that its model, and any other file that it names, is relative to. */
  base?: string | URL;
}

const ID = /^[\w-]+$/;

/** The ID of each bundled monster and hero. Each is fetched only when it is loaded. */
export const bundledMonsters: readonly string[] = Object.keys(FILES).flatMap((path) => /^(?:monsters|heroes)\/(.*)\.json$/.exec(path)?.[1] ?? []);

let starting: Promise<Bundle> | undefined;
const bundledById = new Map<string, Promise<Monster>>();

/**
 * Loads a monster, with the files that it names, and builds its meshes.
 *
 * @param source A bundled ID, the address of a file (in Node also a path), or a definition as an object.
 * @throws {MonsterError} If a file cannot be read or has a fault.
 */
export async function loadMonster(source: string | URL | object, options: LoadOptions = {}): Promise<Monster> {
  if (typeof source === "string" && ID.test(source)) return loadBundled(source);
  if (typeof source === "string" && source.trimStart().startsWith("{")) return loadText(source, options);
  if (typeof source === "string" || source instanceof URL) return loadFile(locate(source));
  if (typeof source !== "object" || source === null) throw new TypeError(`loadMonster takes an ID, an address or a definition, and was given ${String(source)}`);
  return loadText(JSON.stringify(source, null, 2), options);
}

function loadBundled(id: string): Promise<Monster> {
  const loading = bundledById.get(id) ?? finish((bundle) => bundle.load(id));
  bundledById.set(id, loading);
  loading.catch(() => bundledById.delete(id));
  return loading;
}

function loadText(text: string, { base }: LoadOptions): Promise<Monster> {
  const beside = (path: string) => (base ? read(relative(path, locate(base))) : Promise.reject(new Error("give loadMonster a `base` to look for it from")));
  return loadNamed("definition", () => Promise.resolve(new TextEncoder().encode(text)), beside);
}

function loadFile(url: URL): Promise<Monster> {
  const hasFolder = url.pathname.startsWith("/");
  const name = hasFolder ? url.pathname.slice(url.pathname.lastIndexOf("/") + 1) : "definition";
  return loadNamed(name, () => read(url), async (path) => read(relative(path, url)));
}

/** A file names another by a path, in which `#`, `?` and `%` are only letters. */
function relative(path: string, base: URL): URL {
  return new URL(path.split("/").map(encodeURIComponent).join("/"), base);
}

function loadNamed(name: string, readOwn: () => Promise<Uint8Array>, readOther: (path: string) => Promise<Uint8Array>): Promise<Monster> {
  let loader: Loader | undefined;
  const supply = async (path: string) => {
    try {
      const bytes = await (path === name ? readOwn() : readOther(path));
      loader?.supply(path, bytes);
    } catch (error) {
      loader?.refuse(path, error instanceof Error ? error.message : String(error));
    }
  };
  return finish((bundle) => (loader ??= new Loader(name)).load(bundle), supply).finally(() => loader?.free());
}

/** Loads in rounds, and between them fetches what the last one wanted. */
async function finish(attempt: (bundle: Bundle) => Round, supply?: (path: string) => Promise<void>): Promise<Monster> {
  const bundle = await start();
  for (;;) {
    const { monster, bundled, files } = placed(() => attempt(bundle));
    if (monster) return new Monster(monster);
    const fetchBundled = bundled && FILES[bundled];
    if (fetchBundled) bundle.supply(bundled, (await fetchBundled()).default);
    if (supply) await Promise.all(files.map(supply));
  }
}

function placed(attempt: () => Round): Round {
  try {
    return attempt();
  } catch (fault) {
    throw typeof fault === "string" ? new MonsterError(JSON.parse(fault) as [Problem]) : fault;
  }
}

function start(): Promise<Bundle> {
  if (!starting) {
    starting = read(new URL("./generated/core_bg.wasm", import.meta.url)).then(async (bytes) => {
      await init({ module_or_path: bytes });
      return new Bundle(Object.keys(FILES));
    });
    // A failed download is tried again by the next load.
    starting.catch(() => (starting = undefined));
  }
  return starting;
}
