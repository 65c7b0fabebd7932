// The tickets that this browser has opened, latest first. Unlike kept pages, this needs no HTTPS.
const KEY = "tickets";
const MOST = 20;

export function openedTickets() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return []; // Storage can be switched off.
  }
}

export function noteTicket(path, name) {
  const others = openedTickets().filter(([each]) => each !== path);
  try {
    localStorage.setItem(KEY, JSON.stringify([[path, name], ...others].slice(0, MOST)));
  } catch {
    // Her mail and her name at the door still find it.
  }
}

export function forgetTickets() {
  localStorage.removeItem(KEY);
}
