// Scans tickets inside the door's page, and narrows the guest list to each one's party.

import { fetchWithin } from "../live/request.js";
import { announce } from "../ui/announce.js";
import { narrow } from "../ui/find.js";
import { hasCamera, sightInPhoto, watch } from "./camera.js";

const TIMEOUT_MS = 10_000;
const OUT_OF_SIGHT_MS = 3_000; // A ticket is scanned again only once it has been away this long.
const IDLE_MS = 120_000; // With no code in view, the camera then stops using battery and wifi.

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
let idleTimer = null;
let party = null; // The id of the scanned party's row, which no row has if it is not here.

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

/** Returns the server's verdict on a sight, or null if there was no answer. */
function ask(sight) {
  const token = document.querySelector("#door [name=csrfmiddlewaretoken]");
  const body = new FormData();
  body.append(token.name, token.value);
  for (const [name, value] of Object.entries(sight)) body.append(name, value);
  const asking = fetchWithin(TIMEOUT_MS, scanner.dataset.url, { method: "POST", body });
  return asking.then((response) => response.json()).catch(() => null);
}

function showVerdict(answer) {
  if (!answer) {
    lastSeen = {};
    if (result.firstElementChild.textContent !== scanner.dataset.lost) {
      show(scanner.dataset.lost, false);
    }
    return;
  }
  box.value = "";
  box.dispatchEvent(new Event("input"));
  show(answer.words, answer.is_good, answer.seen ? `party-${answer.party}` : null);
  navigator.vibrate?.(answer.is_good ? 50 : [150, 80, 150]);
  scanner.scrollIntoView();
}

async function lookUp(sight) {
  const asking = ask(sight);
  latestAsk = asking;
  const answer = await asking;
  if (asking === latestAsk) showVerdict(answer);
}

/** Notes that a code is in view, and returns whether it has only just come into it. */
function isNew(code) {
  const isAnother = code !== lastSeen.code || performance.now() - lastSeen.at > OUT_OF_SIGHT_MS;
  lastSeen = { code, at: performance.now() };
  stopWhenIdle();
  return isAnother;
}

async function noteSight(sight) {
  if (sight.code) {
    if (isNew(sight.code)) await lookUp(sight);
    return;
  }
  const askedAt = performance.now();
  const answer = await ask(sight);
  lastSeen.at += performance.now() - askedAt; // Slow wifi does not take a ticket out of view.
  if (stopWatching && (!answer || (answer.seen && isNew(answer.seen)))) showVerdict(answer);
}

function stopWhenIdle() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(stopCamera, IDLE_MS);
}

async function startCamera() {
  start.disabled = true;
  try {
    stopWatching = await watch(view.querySelector("video"), noteSight);
    stopWhenIdle();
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
  const sight = await sightInPhoto(file.files[0]);
  file.value = "";
  lookUp(sight);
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
    lookUp({ code: box.value });
  },
  { capture: true },
);

[scanner.hidden, start.hidden, photo.hidden] = [false, !hasCamera, hasCamera];
