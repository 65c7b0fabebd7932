// Under the guests that a typed name finds, offers returning players and then a new one.

import { fetchWithin } from "../live/request.js";
import { noteSearch } from "./search-status.js";

const FEWEST_LETTERS = 2;
const PAUSE_MS = 200;
const TIMEOUT_MS = 8_000;
const RETRY_MS = 1_500;
const ROOM_ABOVE = 24;

const form = document.getElementById("find");
const box = form.elements.name;
const walkIns = document.getElementById("walk-ins");
let timer;
form.classList.toggle("searching", box.value !== "");

async function suggest() {
  const name = box.value.trim();
  if (name.length < FEWEST_LETTERS) return noteSearch("noWalkIns", false);
  const address = `${form.dataset.walkIns}?${new URLSearchParams({ name })}`;
  const html = await fetchWithin(TIMEOUT_MS, address)
    .then((response) => (response.ok && !response.redirected ? response.text() : ""))
    .catch(() => null);
  if (name !== box.value.trim()) return;
  noteSearch("noWalkIns", html === null);
  clearTimeout(timer);
  if (html === null) timer = setTimeout(suggest, RETRY_MS);
  else walkIns.innerHTML = html;
}

function showTheTopOfTheList() {
  const { top } = document.getElementById("door").getBoundingClientRect();
  window.scrollBy(0, top - form.offsetHeight - ROOM_ABOVE);
}

box.addEventListener("input", () => {
  // The page was made for a name that was sent without this script, so it lacks the other guests.
  if (box.defaultValue && !box.value) location.assign(form.action);
  form.classList.toggle("searching", box.value !== "");
  // The field sticks to the top, so what it finds may be far above it in a list that was scrolled.
  const gap =
    document.getElementById("door").getBoundingClientRect().top -
    form.getBoundingClientRect().bottom;
  if (gap < 0 || form.getBoundingClientRect().top < 0) showTheTopOfTheList();
  walkIns.textContent = ""; // Its button would add the name as it was a moment ago.
  clearTimeout(timer);
  timer = setTimeout(suggest, PAUSE_MS);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // A handheld scanner types the ticket's link, and presses Enter.
  const key = box.value.match(/\/ticket\/(\w+)\//)?.[1];
  if (key) location.assign(`/ticket/${key}/`);
  else box.blur();
});
