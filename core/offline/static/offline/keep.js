// Has the phone keep a copy of this page. Browsers allow that only over HTTPS, or on localhost.
import { noteTicket } from "./tickets.js";

const { serviceWorker } = navigator;

if (/^\/ticket\/\w+\/$/.test(location.pathname)) {
  noteTicket(location.pathname, document.querySelector("[name=kept-as]").content);
}

// The first page of all came before there was a worker to see it, so it is fetched once more.
if (serviceWorker && !serviceWorker.controller) {
  const again = () => fetch(location.href, { headers: { "Live-Refresh": "1" } }).catch(() => {});
  serviceWorker.addEventListener("controllerchange", again, { once: true });
}
serviceWorker?.register("/worker.js").catch(() => {});
