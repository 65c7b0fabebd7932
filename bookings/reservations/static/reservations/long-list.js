// A long guest list is sent a page at a time, so the server must search it as a name is typed.

import { fetchWithin } from "../live/request.js";
import { setChildren } from "../ui/children.js";
import { narrow } from "../ui/find.js";
import { noteSearch } from "./search-status.js";

const PAUSE_MS = 200;
const TIMEOUT_MS = 8_000;
const RETRY_MS = 1_500;

const form = document.getElementById("find");
const box = form.elements.name;
const guests = document.getElementById("guests");
let timer;

/** Returns the query that tells the server which part of the list this page has. */
export const viewQuery = () => (guests.dataset.view ?? "").replace("?", "&");

export const hasOtherPages = () => document.querySelector("#door-pages nav") !== null;

async function search() {
  const name = box.value.trim();
  const address = `${form.action}?${new URLSearchParams({ name })}`;
  const html = await fetchWithin(TIMEOUT_MS, address)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (name !== box.value.trim()) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const isLost = !fresh.getElementById("guests");
  noteSearch("noList", isLost);
  noteSearch("searching", false);
  if (isLost) {
    clearTimeout(timer);
    timer = setTimeout(search, RETRY_MS);
    return;
  }
  // A party that is shown already stays, since a finger may be on its button.
  const found = [...fresh.getElementById("guests").children];
  const ids = new Set(found.map((each) => each.id));
  for (const old of [...guests.children]) if (!ids.has(old.id)) old.remove();
  let next = null;
  for (const party of found.reverse()) {
    next = document.getElementById(party.id) ?? guests.insertBefore(party, next);
  }
  guests.dataset.view = fresh.getElementById("guests").dataset.view ?? "";
  setChildren(document.getElementById("door-pages"), [...fresh.querySelectorAll("#door-pages>*")]);
  guests.removeAttribute("aria-busy");
  narrow();
}

if ("view" in guests.dataset) {
  box.addEventListener("input", () => {
    guests.setAttribute("aria-busy", "true");
    noteSearch("searching", true);
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  });
}
