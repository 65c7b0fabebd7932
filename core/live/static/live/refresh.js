// Brings a page up to date by fetching it again and replacing only the [data-part]s that changed,
// so that focus, typing and open folds survive everywhere else.

const GAP_MS = 250;
const TIMEOUT_MS = 10_000;

const parts = (root) => [...root.querySelectorAll("[data-part]")];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const edited = new WeakSet();
document.addEventListener("input", (event) => edited.add(event.target));

// Replacing a button between the press and the release would swallow the tap.
let pressed = false;
document.addEventListener("pointerdown", () => {
  pressed = true;
});
for (const name of ["pointerup", "pointercancel", "blur"]) {
  window.addEventListener(name, () => {
    setTimeout(() => {
      pressed = false;
    }, 100);
  });
}

function keepTyping(old, fresh) {
  const fields = (root) => [...root.querySelectorAll("input:not([type=hidden]), select")];
  const place = (field) => `${field.form?.getAttribute("action")} ${field.id} ${field.name}`;
  const typed = new Map(
    fields(old)
      .filter((field) => edited.has(field))
      .map((field) => [place(field), field.value]),
  );
  for (const field of fields(fresh).filter((each) => typed.has(place(each)))) {
    field.value = typed.get(place(field));
    edited.add(field);
  }
}

async function fetchAndSwap() {
  const response = await fetch(location.href, {
    cache: "no-store",
    headers: { "Live-Refresh": "1" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok || response.redirected) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  while (pressed) await pause(50);
  for (const fresh of parts(page)) {
    const name = fresh.dataset.part;
    const old = document.querySelector(`[data-part="${name}"]`);
    // Each response masks the CSRF token anew, which is no change.
    const token = old?.querySelector("[name=csrfmiddlewaretoken]")?.value;
    for (const input of token ? fresh.querySelectorAll("[name=csrfmiddlewaretoken]") : []) {
      input.setAttribute("value", token);
    }
    for (const fold of old?.querySelectorAll("details[open][id]") ?? []) {
      fresh.querySelector(`#${fold.id}`)?.setAttribute("open", "");
    }
    if (!old || old.isEqualNode(fresh)) continue;
    keepTyping(old, fresh);
    const focused = old.contains(document.activeElement) && document.activeElement.id;
    old.replaceWith(fresh);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
  delete document.documentElement.dataset.copyOfOld;
  document.dispatchEvent(new Event("refreshed"));
}

let running = false;
let wanted = false;

/** Calls that come while one is under way are met by a single further fetch. */
export async function refresh() {
  wanted = true;
  if (running) return;
  running = true;
  while (wanted) {
    wanted = false;
    const began = performance.now();
    await fetchAndSwap().catch(() => {
      wanted = true;
      return pause(2_000);
    });
    // A large room's page is slow to make, and must not take the server from the tables.
    await pause(Math.min(Math.max(GAP_MS, 4 * (performance.now() - began)), 4_000));
  }
  running = false;
}
