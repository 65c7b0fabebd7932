// The host's next step, above her own pad. It is fetched, so no saved page holds any of it.

import { fetchWithin } from "../../live/request.js";
import { announce } from "../../ui/announce.js";
import { steady } from "../steady.js";
import { byId, showRefusal, write } from "./draw.js";

// A pad's stream says nothing of other tables, so she asks for them: oftener once she waits on them.
const LOOK_EVERY_MS = 10_000;
const WHILE_WAITING_MS = 2_000;
const TIMEOUT_MS = 8_000;
const JSON_ONLY = { Accept: "application/json" };

const bar = byId("host");
/** @type {Model} */
let model;
let step;
let heard;
let timer;
let looks = 0;
let sending = false;

function draw() {
  const { table, stage, settled } = model;
  const isCurrent = step?.round_id === table.round_id;
  // The head table's pad has the starting bell, and the only table's goes on by itself.
  const isOnThePad =
    isCurrent && (step.fields.step === "start" ? stage.can_start : step.closes && table.pad.onward);
  const label = isCurrent && !isOnThePad ? step.button : "";
  const button = byId("host-step");
  if (button.textContent !== label) steady(button);
  write(button, label);
  button.hidden = !label;
  button.disabled = sending || !settled;
  button.classList.toggle("primary", Boolean(step?.is_due));
  const link = byId("host-link");
  link.hidden = !isCurrent || !step.link;
  if (!link.hidden) link.href = step.link.url;
  write(link, link.hidden ? "" : step.link.text);
  write(byId("host-news"), isCurrent ? step.news : "");
}

async function look() {
  clearTimeout(timer);
  looks += 1;
  const mine = looks;
  const options = { headers: JSON_ONLY, cache: "no-store" };
  const fresh = document.hidden
    ? step
    : await fetchWithin(TIMEOUT_MS, bar.dataset.url, options)
        .then((response) => (response.ok ? response.json() : null))
        .catch(() => step); // A moment with no signal must not take her button away.
  if (mine !== looks) return;
  if (fresh?.is_due && fresh.button !== step?.button) announce(fresh.button);
  step = fresh;
  draw();
  const isWaiting = !step || model.bell || model.table.done;
  timer = setTimeout(look, isWaiting ? WHILE_WAITING_MS : LOOK_EVERY_MS);
}

/** Takes the step without leaving the page, which could not be opened again with no signal. */
async function take() {
  sending = true;
  draw();
  const headers = { ...JSON_ONLY, "X-CSRFToken": step.csrf_token };
  const options = { method: "POST", headers, body: new URLSearchParams(step.fields) };
  const { refusal } = await fetchWithin(TIMEOUT_MS, step.url, options)
    .then((response) => response.json())
    .catch(() => ({ refusal: bar.dataset.lost }));
  showRefusal(refusal);
  if (refusal) announce(refusal);
  await look();
  sending = false;
  draw();
}

/**
 * Draws the host's step, if this is her pad, and asks for it again when it may have changed.
 * @param {Model} fresh
 * @param {NightState} night
 */
export function drawHostStep(fresh, night) {
  if (!bar) return;
  model = fresh;
  const news = [night.night_version, model.table.round_id, model.table.phase].join();
  if (news !== heard) look();
  heard = news;
  draw();
}

if (bar) {
  byId("host-step").addEventListener("click", take);
  document.addEventListener("visibilitychange", () => model && look());
}
