/** Fetches, and fails after `ms`. Old browsers cannot abort a request, so theirs only goes unheard. */
export function fetchWithin(ms, url, options) {
  const controller = window.AbortController ? new AbortController() : null;
  return new Promise((resolve, reject) => {
    setTimeout(() => {
      if (controller) controller.abort();
      reject(new Error("timeout"));
    }, ms);
    const signal = controller ? controller.signal : undefined;
    fetch(url, { credentials: "same-origin", ...options, signal }).then(resolve, reject);
  });
}
