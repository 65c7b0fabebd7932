// The page for the whole room's winners: counts buncos, and shows what the pads have come to.

import { reaches } from "../live/needs-signal.js";
import { refresh, refreshOnce } from "../live/refresh.js";
import { listen } from "../live/stream.js";
import { announce } from "../ui/announce.js";
import "./awake.js";
import { restoreDraft, saveDraft } from "./room-draft.js";
import { hearNight } from "./signals.js";
import { fill } from "./words.js";

const form = document.getElementById("winners");
const stages = new Map(); // What was last heard of each table, by its number.
let isLeaving = false;

function showProgress() {
  const progress = document.getElementById("progress");
  const done = form.querySelectorAll("[type=radio]:checked").length;
  const tables = form.querySelectorAll(".room-table").length;
  progress.textContent = fill(progress.dataset.text, { done, tables });
  form.classList.toggle("no-winner", done === 0);
}

/** Keeps news from a table's pad from replacing what she has entered for it. */
function noteEntry(element) {
  element.closest(".room-table")?.removeAttribute("data-part");
  saveDraft(form);
  showProgress();
}

function drawCounter(counter) {
  const total = Number(counter.querySelector("input").value) || 0;
  counter.querySelector("b").textContent = total || "";
  counter.classList.toggle("counted", total > 0);
}

function count(button) {
  const counter = button.parentElement;
  const [input, adder] = counter.children;
  const total = Math.max((Number(input.value) || 0) + Number(button.dataset.add), 0);
  input.value = total || "";
  drawCounter(counter);
  if (!total) adder.focus();
  announce(`${counter.querySelector("span").textContent}: ${total}`);
  noteEntry(counter);
}

form.addEventListener("input", (event) => noteEntry(event.target));
form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.add) count(button);
});

document.addEventListener("leaving", () => {
  isLeaving = true;
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "ring") return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  const options = { method: "POST", headers: { Accept: "application/json" }, body };
  reaches(event.target.querySelector("button"), event.target.action, options).then(refresh);
});

/** Opens the page afresh, as what it asks about is over. A reload could send its form again. */
function startOver() {
  if (!isLeaving) location.replace(location.pathname);
}

function hearTable({ number, phase, winner, way, buncos, score }) {
  const stage = [phase, winner, way, buncos, winner && score].join();
  if (stages.get(number) !== stage) refresh();
  stages.set(number, stage);
}

function hearSignal(night) {
  if (night.status !== "playing" || night.round_id !== form.elements.round.value) {
    return startOver();
  }
  hearNight(night);
  refresh();
}

document.addEventListener("refreshed", () => {
  if (document.querySelector("[data-seats]").dataset.seats !== form.elements.seen.value)
    startOver();
  showProgress();
});
for (const table of restoreDraft(form)) {
  table.removeAttribute("data-part");
  table.querySelectorAll(".counter").forEach(drawCounter);
}
showProgress();
const handlers = { table: hearTable, bell: hearSignal, night: hearSignal };
listen(document.querySelector("[data-stream]").dataset.stream, handlers, refreshOnce);
