// One stream for a page. It reconnects by itself, says what the page has, and is sent the rest.

const SILENCE_MS = 25000; // The server sends a heartbeat every 10 seconds.
const OPENING_MS = 10000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 10000;
const BACK_ONLINE_MS = 500;
const POLL_MS = 3000;
const FAILURES_BEFORE_POLLING = 2;

/** Returns from half of `ms` to all of it, so that a full room does not act in the same instant. */
const spread = (ms) => (ms * (1 + Math.random())) / 2;

/**
 * Opens the stream at `path`, and calls the function in `handlers` that has each event's name.
 *
 * `poll` fetches the page's state some other way, and resolves to whether it could. It is called
 * only while the stream cannot be opened, as behind a proxy that holds events back.
 */
export function listen(path, handlers, poll) {
  const has = new Map(); // The id of the latest event of each kind.
  let source;
  let timer;
  let failures = 0;
  let polling = false;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function disconnect() {
    if (source) source.close();
    source = null;
    clearTimeout(timer);
  }

  /** Polls until that fails too. With no signal, a room's phones then only try their streams. */
  async function pollWhileItWorks() {
    polling = true;
    while (failures >= FAILURES_BEFORE_POLLING && !document.hidden && (await poll())) {
      has.clear();
      if (failures) document.documentElement.dataset.live = "polling";
      await new Promise((resolve) => setTimeout(resolve, spread(POLL_MS)));
    }
    if (failures) document.documentElement.dataset.live = "off";
    polling = false;
  }

  function retry() {
    disconnect();
    if (!polling) document.documentElement.dataset.live = "off";
    after(spread(Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS)), connect);
    failures += 1;
    if (!polling) pollWhileItWorks();
    document.dispatchEvent(new Event("stream-lost"));
  }

  function hear(event) {
    document.documentElement.dataset.live = "on";
    failures = 0;
    after(SILENCE_MS, retry);
    if (event.type === "closed") {
      disconnect();
      location.reload();
      return;
    }
    if (event.type !== "hello" && event.type !== "ping") {
      has.set(event.type === "bell" ? "night" : event.type, event.lastEventId);
    }
    if (handlers[event.type]) handlers[event.type](JSON.parse(event.data));
  }

  function connect() {
    disconnect();
    const tags = Array.from(has.values()).join();
    source = new EventSource(`${path}${path.includes("?") ? "&" : "?"}has=${tags}`);
    source.onerror = retry;
    after(OPENING_MS, retry);
    for (const name of new Set(["hello", "ping", "closed", ...Object.keys(handlers)])) {
      source.addEventListener(name, hear);
    }
  }

  /** Tries again soon, in place of waiting out the backoff. */
  function hurry() {
    if (!source && !document.hidden) after(Math.random() * BACK_ONLINE_MS, connect);
  }

  // Over plain HTTP a browser allows six connections to a site, so hidden tabs give theirs up.
  const follow = () => (document.hidden ? disconnect() : connect());
  document.addEventListener("visibilitychange", follow);
  window.addEventListener("online", () => {
    disconnect();
    hurry();
  });
  follow();

  return {
    hurry,
    /** Call this when the page has taken its state from elsewhere, so that it is sent afresh. */
    forget: () => has.clear(),
  };
}
