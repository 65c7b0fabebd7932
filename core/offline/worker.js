// The service worker. A page comes from the server, and from its kept copy only when that fails.
// `views.py` puts RELEASE above this. Taps, streams and forms never pass through here.
const FILES = `files-${RELEASE.version}`;
const PAGES = "pages";
const MOST_PAGES = 20;
const PATIENCE_MS = 4_000;

// Once a page has had to come from its copy, its files need not each wait for the server too.
let noSignalUntil = 0;

self.addEventListener("install", (event) => {
  const wanted = [RELEASE.noSignal, ...RELEASE.files];
  const requests = wanted.map((path) => new Request(path, { cache: "no-cache" }));
  event.waitUntil(caches.open(FILES).then((files) => files.addAll(requests)));
  self.skipWaiting();
});

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name !== FILES && name !== PAGES) await caches.delete(name);
  }
  await self.clients.claim();
}
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

/** A link that has stopped being a ticket loses its copy. */
async function note(path, response) {
  const pages = await caches.open(PAGES);
  if (response.headers.has("Keep-Offline")) {
    await pages.put(path, response);
    for (const oldest of (await pages.keys()).slice(0, -MOST_PAGES)) await pages.delete(oldest);
  } else if ([200, 404].includes(response.status)) {
    await pages.delete(path);
  }
}

/** Fetches and keeps a page that has no copy yet. This goes on after the page has been left. */
async function keepIfMissing(path) {
  if (await caches.match(path, { cacheName: PAGES, ignoreVary: true })) return;
  await note(path, await fetch(path, { mode: "same-origin", redirect: "manual" }));
}

self.addEventListener("message", (event) => {
  event.waitUntil(Promise.allSettled([...new Set(event.data.keep)].map(keepIfMissing)));
});

function fetchAndNote(event, path) {
  const answer = fetch(event.request);
  const copy = (response) => (response.headers.has("Keep-Offline") ? response.clone() : response);
  event.waitUntil(answer.then((response) => note(path, copy(response))).catch(() => {}));
  return answer;
}

/** Null if the server fails, or is slower than someone with a copy should have to wait. */
function inTime(answer) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const good = answer.then((response) => (response.status < 500 ? response : null));
  return Promise.race([good.catch(() => null), late]);
}

async function openPage(path, answer) {
  const kept = await caches.match(path, { cacheName: PAGES, ignoreVary: true });
  const fresh = await (kept ? inTime(answer) : answer.catch(() => null));
  noSignalUntil = fresh ? 0 : Date.now() + PATIENCE_MS;
  if (fresh) return fresh;
  if (!kept) return (await keptFile(RELEASE.noSignal)) ?? Response.error();
  const headers = new Headers(kept.headers);
  headers.delete("Content-Length");
  return new Response((await kept.text()).replace("<html", "<html data-copy-of-old"), { headers });
}

const keptFile = (path) => caches.match(path, { cacheName: FILES, ignoreVary: true });

// A page that was kept before an upgrade names its files by their former hashes, or by none.
const withoutHash = (path) => path.replace(/\.[0-9a-f]{12}(?=\.\w+$)/, "");
const CURRENT_PATHS = new Map(RELEASE.files.map((path) => [withoutHash(path), path]));

/** A file whose hash is current never changes, so its copy is as good as the server's answer. */
async function openFile(request, path) {
  const current = CURRENT_PATHS.get(withoutHash(path));
  const kept = await keptFile(current);
  if (kept && path === current) return kept;
  const fresh = Date.now() > noSignalUntil && (await inTime(fetch(request)));
  return fresh || kept || fetch(request);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    event.respondWith(openPage(pathname, fetchAndNote(event, pathname)));
  } else if (request.headers.has("Live-Refresh")) {
    event.respondWith(fetchAndNote(event, pathname));
  } else if (CURRENT_PATHS.has(withoutHash(pathname))) {
    event.respondWith(openFile(request, pathname));
  }
});
