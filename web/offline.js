// Keeps one whole build of the site for use with no network. The build puts BUILD and FILES above this.
/* global BUILD, FILES */
const { scope } = self.registration;
// Sites under other paths of the same origin have caches of their own.
const PREFIX = `menagerie ${scope} `;
const CACHE = PREFIX + BUILD;

/** Says whether a file's name holds its hash, so that the file never changes. */
const isStamped = (name) => /-[0-9a-f]{12,16}(_bg)?\.|^[0-9a-f]{12,16}-/.test(name);
const kept = (name) => caches.match(scope + name, { cacheName: CACHE });

/** Few models need the decoder, so it is fetched and kept only when one does. */
const isOnDemand = (name) => name.startsWith("menagerie-decoder");

async function keepAll() {
  const requests = FILES.filter((name) => !isOnDemand(name)).map((name) => new Request(scope + name, { cache: isStamped(name) ? "default" : "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await self.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok) await (await caches.open(CACHE)).put(request, response.clone());
  return response;
}

async function answer(request, name) {
  if (isOnDemand(name)) return (await kept(name)) ?? fetchAndKeep(request);
  if (isStamped(name)) return (await kept(name)) ?? fetch(request);
  // The network comes first, so that a new release shows at once.
  return fetch(request).catch(async (error) => (await kept(name)) ?? Promise.reject(error));
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const path = address.slice(scope.length);
  // The page is kept under its folder's address.
  const name = path === "index.html" ? "" : path;
  if (FILES.includes(name)) event.respondWith(answer(event.request, name));
});
