// Has the phone keep a copy of this page. Browsers allow that only over HTTPS, or on localhost.
import { noteTicket, openedTickets } from "./tickets.js";

const { serviceWorker } = navigator;
const [ticket] = location.pathname.match(/^\/ticket\/\w+\//) ?? openedTickets()[0] ?? [];

if (ticket === location.pathname) {
  noteTicket(ticket, document.querySelector("[name=kept-as]").content);
}

// The first pages of all come before there is a worker to see them, so it is asked to fetch them.
// A pad asks for her ticket too, which she may have left before it could ask for itself.
const isSeen = (path) => path === location.pathname && serviceWorker?.controller;
const keep = [ticket, location.pathname].filter((path) => path && !isSeen(path));
serviceWorker
  ?.register("/worker.js")
  .then(({ installing, waiting, active }) => {
    (installing ?? waiting ?? active).postMessage({ keep });
  })
  .catch(() => {});
