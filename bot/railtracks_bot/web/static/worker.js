// The service worker, which lets the page open with no network.
//
// It keeps the page's own files and nothing else: no answer of the API passes through it. The server
// writes each file's digest into FILES, so any change to the page changes this script too. The
// browser then installs it again, and it takes over only once it has every file of the new version.

/** By path. The page itself is "./". @type {Record<string, string>} */
const FILES = {};
const VERSION = "";

/** @typedef {Event & { request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void }} WorkerEvent */
const worker =
  /** @type {{ skipWaiting(): Promise<void>, clients: { claim(): Promise<void> }, addEventListener(kind: string, on: (event: WorkerEvent) => void): void }} */ (
    /** @type {unknown} */ (self)
  );

const PREFIX = `railtracks ${location.pathname} `;
const CACHE = PREFIX + VERSION;
const HOME = new URL("./", location.href).href;

/** The browser's own copy is taken if it is of this version. @param {string} path */
async function download(path) {
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    const answer = await fetch(path, { cache });
    if (answer.ok && answer.headers.get("Railtracks-Digest") === FILES[path]) return answer;
  }
  throw new Error(`${path} is not of this version`);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map(async (path) => cache.put(path, await download(path))));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.split(/[?#]/)[0].replace(HOME, "");
  const path = name === "" || name === "help.html" ? "./" : name;
  if (request.method !== "GET" || !Object.hasOwn(FILES, path)) return;
  const kept = caches.match(path, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((answer) => answer ?? fetch(request)));
});
