// Brings a page up to date by fetching it again and replacing only the [data-part]s that changed,
// so that focus, typing and open folds survive everywhere else.

import { fetchWithin } from "./request.js";

const GAP_MS = 250;
const TIMEOUT_MS = 10000;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 20000;

const all = (root, selector) => Array.from(root.querySelectorAll(selector));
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
  const fields = (root) => all(root, "input:not([type=hidden]), select");
  const action = (field) => (field.form ? field.form.getAttribute("action") : "");
  const place = (field) => `${action(field)} ${field.id} ${field.name}`;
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

function swap(old, fresh) {
  // Each response masks the CSRF token anew, which is no change.
  const token = old.querySelector("[name=csrfmiddlewaretoken]");
  for (const input of token ? all(fresh, "[name=csrfmiddlewaretoken]") : []) {
    input.setAttribute("value", token.value);
  }
  for (const fold of all(old, "details[open][id]")) {
    for (const same of all(fresh, `#${fold.id}`)) same.setAttribute("open", "");
  }
  if (old.isEqualNode(fresh)) return;
  keepTyping(old, fresh);
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  old.replaceWith(fresh);
  const again = focused && document.getElementById(focused);
  if (again) again.focus({ preventScroll: true });
}

async function fetchAndSwap() {
  const options = { cache: "no-store", headers: { "Live-Refresh": "2" } };
  const response = await fetchWithin(TIMEOUT_MS, location.href, options);
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const parts = all(page, "[data-part]");
  if (!response.ok || response.redirected || parts.length === 0) return location.reload();
  // After an upgrade, this page's scripts and styles may not suit what the server sends.
  const { build } = document.documentElement.dataset;
  if (page.documentElement.dataset.build !== build) return location.reload();
  while (pressed) await pause(50);
  for (const fresh of parts) {
    const old = document.querySelector(`[data-part="${fresh.dataset.part}"]`);
    if (old) swap(old, fresh);
  }
  delete document.documentElement.dataset.copyOfOld;
  document.dispatchEvent(new Event("refreshed"));
}

/** Fetches the page once, and resolves to whether that worked. */
export const refreshOnce = () =>
  fetchAndSwap().then(
    () => true,
    () => false,
  );

let running = false;
let wanted = false;

/** Fetches the page until that works. Calls that come meanwhile are met by one further fetch. */
export async function refresh() {
  wanted = true;
  if (running) return;
  running = true;
  let retryMs = FIRST_RETRY_MS;
  while (wanted) {
    wanted = false;
    const began = performance.now();
    if (await refreshOnce()) {
      // A page that is slow to make must not take the server from the tables.
      await pause(Math.min(Math.max(GAP_MS, 4 * (performance.now() - began)), 4000));
    } else {
      wanted = true;
      await pause(retryMs * (0.5 + Math.random()));
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
  }
  running = false;
}
