// Scans tickets inside the door's page, and narrows the guest list to each one's party.

import { fetchWithin } from "../live/request.js";
import { announce } from "../ui/announce.js";
import { narrow } from "../ui/find.js";
import { hasCamera, readPhoto, watch } from "./camera.js";

const TIMEOUT_MS = 10_000;
const OUT_OF_SIGHT_MS = 3_000; // A ticket is scanned again only once it has been away this long.

const [scanner, start, stop, photo, view, result, guests] = [
  "scanner",
  "scan-start",
  "scan-stop",
  "scan-photo",
  "scan-view",
  "scan-result",
  "guests",
].map((id) => document.getElementById(id));
const file = scanner.querySelector("[type=file]");
const box = document.querySelector("[data-find]");
let stopWatching = null;
let lastSeen = {};
let latestAsk = null;
let party = null; // The id of the scanned party's row, or "" if the ticket has none here.

function narrowToParty() {
  if (party === null) return;
  for (const row of guests.children) row.hidden = row.id !== party;
}

function show(words, isGood, partyId = null) {
  party = partyId;
  result.firstElementChild.textContent = words;
  result.classList.toggle("success", isGood);
  result.classList.toggle("error", !isGood);
  result.lastElementChild.hidden = party === null;
  result.hidden = !words;
  box.form.classList.toggle("searching", party !== null || box.value !== "");
  narrow();
  narrowToParty();
  if (words) announce(words);
}

const showEveryone = () => show("", true);

async function lookUp(code) {
  const token = document.querySelector("#door [name=csrfmiddlewaretoken]");
  const body = new URLSearchParams({ code, [token.name]: token.value });
  const ask = fetchWithin(TIMEOUT_MS, scanner.dataset.url, { method: "POST", body });
  latestAsk = ask;
  const answer = await ask.then((response) => response.json()).catch(() => null);
  if (ask !== latestAsk) return;
  if (!answer) {
    lastSeen = {};
    show(scanner.dataset.lost, false);
    return;
  }
  box.value = "";
  box.dispatchEvent(new Event("input"));
  show(answer.words, answer.is_good, answer.party ? `party-${answer.party}` : "");
  navigator.vibrate?.(answer.is_good ? 50 : [150, 80, 150]);
  scanner.scrollIntoView();
}

function noteCode(code) {
  const isNew = code !== lastSeen.code || performance.now() - lastSeen.at > OUT_OF_SIGHT_MS;
  lastSeen = { code, at: performance.now() };
  if (isNew) lookUp(code);
}

async function startCamera() {
  start.disabled = true;
  try {
    stopWatching = await watch(view.querySelector("video"), noteCode);
    [start.hidden, photo.hidden, view.hidden] = [true, true, false];
    showEveryone();
    stop.focus();
    scanner.scrollIntoView();
  } catch (error) {
    show(scanner.dataset[error.name === "NotAllowedError" ? "refused" : "noCamera"], false);
    photo.hidden = false;
  }
  start.disabled = false;
}

function stopCamera() {
  if (!stopWatching) return;
  stopWatching();
  [stopWatching, lastSeen] = [null, {}];
  [start.hidden, view.hidden] = [false, true];
}

start.addEventListener("click", startCamera);
stop.addEventListener("click", () => {
  stopCamera();
  start.focus();
});
document.addEventListener("visibilitychange", stopCamera);
photo.addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  if (!file.files.length) return;
  const code = await readPhoto(file.files[0]);
  file.value = "";
  if (code) lookUp(code);
  else show(scanner.dataset.unread, false);
});
result.lastElementChild.addEventListener("click", showEveryone);
box.addEventListener("input", showEveryone);
guests.addEventListener("updated", narrowToParty);

// A handheld scanner types the ticket's link, and presses Enter. This comes before the door's own
// listener, which would open the ticket.
document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== box.form || !box.value.includes("/ticket/")) return;
    event.preventDefault();
    event.stopPropagation();
    lookUp(box.value);
  },
  { capture: true },
);

[scanner.hidden, start.hidden, photo.hidden] = [false, !hasCamera, hasCamera];
