// Reads files by their addresses, in a browser or in Node.

/** A server that sends nothing for this long is given up on. */
const PATIENCE_MS = 30_000;

interface NodeProcess {
  cwd(): string;
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
  getBuiltinModule(name: "node:url"): { pathToFileURL(path: string): URL };
}

// Node's modules are reached without an import, so that no bundler looks for them.
const { process } = globalThis as { process?: Partial<NodeProcess> };
const node = process?.getBuiltinModule ? (process as NodeProcess) : undefined;

/** Resolves an address from the page, or in Node a path from the working folder. */
export function locate(address: string | URL): URL {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const isPath = node && !page && typeof address === "string" && !/^[a-z][a-z\d+.-]+:/i.test(address);
  return isPath ? node.getBuiltinModule("node:url").pathToFileURL(address) : new URL(address, page);
}

export async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.protocol === "file:") return node.getBuiltinModule("node:fs/promises").readFile(url);
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(new Error("the server does not answer")), PATIENCE_MS);
  const response = await fetch(url, { signal: abort.signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // A development server answers with its home page for any file that it lacks.
  if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server answered with a web page");
  return new Uint8Array(await response.arrayBuffer());
}
