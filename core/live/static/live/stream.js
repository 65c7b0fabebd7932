// One stream for a page. It reconnects by itself, and has the page poll for as long as it is down.

const SILENCE_MS = 25_000; // The server sends a heartbeat every 10 seconds.
const RETRY_MS = 2_000;

/**
 * `handlers` maps event names to functions of their data.
 * `resync` fetches the whole state; it is called after any gap.
 * Returns a function that closes the stream for good.
 */
export function listen(path, handlers, resync) {
  let source;
  let timer;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function disconnect() {
    source?.close();
    clearTimeout(timer);
  }

  function retry() {
    disconnect();
    document.documentElement.dataset.live = "off";
    resync();
    // The spread keeps a full room from coming back in the same instant.
    after(RETRY_MS * (0.5 + Math.random()), connect);
  }

  function connect() {
    disconnect();
    source = new EventSource(path);
    source.onerror = retry;
    after(RETRY_MS * 3, retry);
    for (const [name, handle] of Object.entries({ ...handlers, hello: resync, ping() {} })) {
      source.addEventListener(name, (event) => {
        document.documentElement.dataset.live = "on";
        after(SILENCE_MS, retry);
        handle(JSON.parse(event.data));
      });
    }
  }

  // Over plain HTTP a browser allows six connections to a site, so hidden tabs give theirs up.
  const follow = () => (document.hidden ? disconnect() : connect());
  const listening = new AbortController();
  document.addEventListener("visibilitychange", follow, { signal: listening.signal });
  window.addEventListener("online", follow, { signal: listening.signal });
  follow();

  return () => {
    listening.abort();
    disconnect();
  };
}
