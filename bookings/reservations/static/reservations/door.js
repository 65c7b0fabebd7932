// The door: sends each step without leaving the page, and shows what others at the door have done.

import { fetchWithin } from "../live/request.js";
import { setChildren } from "../ui/children.js";
import { narrow } from "../ui/find.js";
import { forgetThoseDone, noteAnswer, noteLost } from "./failed-taps.js";
import { addTypedNames, replaceKeepingNames } from "./guest-names.js";
import { hasOtherPages, viewQuery } from "./long-list.js";
import "./walk-ins.js";

const DOUBLE_TAP_MS = 700;
const LOOK_EVERY_MS = 2_500;
const TIMEOUT_MS = 15_000;
const UNDOES = { away: "here", unpaid: "paid", not_given_back: "give_back", no_cash: "cash" };

const form = document.getElementById("door");
const namesForm = document.getElementById("guest-names");
const guests = document.getElementById("guests");
let lastTap = {};
let leaving = false;

// Replacing a button between the press and the release would swallow the tap.
let released = Promise.resolve();
document.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => setTimeout(resolve, 100), { once: true });
    }
    setTimeout(resolve, 1_500);
  });
});

function showParty(fresh) {
  const old = document.getElementById(fresh.id);
  // Answers can cross, and a party that has not changed may hold a busy button.
  if (old && BigInt(old.dataset.stamp) >= BigInt(fresh.dataset.stamp)) return;
  if ("gone" in fresh.dataset) return old?.remove();
  if (!old) {
    const next = [...guests.children].find((each) => each.dataset.order > fresh.dataset.order);
    const isAtAnEnd = !next || next === guests.firstElementChild;
    if (isAtAnEnd && hasOtherPages()) return;
    return guests.insertBefore(fresh, next ?? null);
  }
  const buttons = (party) => [...party.querySelectorAll("button")];
  const steps = (party) => buttons(party).filter((each) => !each.hasAttribute("form"));
  const focused = steps(old).indexOf(document.activeElement);
  forgetThoseDone(buttons(old), buttons(fresh));
  replaceKeepingNames(old, fresh);
  steps(fresh)[focused]?.focus({ preventScroll: true });
}

/** Shows who asks to join by the lobby's code. A list that staff have unfolded stays so. */
function showArrivals(fresh) {
  const old = document.getElementById(fresh.id);
  const mark = (part) => [
    part.textContent,
    ...[...part.querySelectorAll("button")].map((b) => b.value),
  ];
  if (mark(old).join() === mark(fresh).join()) return;
  if (old.querySelector("details[open]")) fresh.querySelector("details")?.toggleAttribute("open");
  old.replaceWith(fresh);
}

/** The host may be choosing how to seat people while someone else checks them in. */
let shownPanel = "";
function showStartPanel(fresh) {
  const old = document.getElementById("start-panel");
  if (fresh.textContent === shownPanel) return;
  shownPanel = fresh.textContent;
  for (const field of old.querySelectorAll("select, input:checked")) {
    if (field.type === "radio" && field.defaultChecked) continue;
    const which = field.checked ? `[value="${field.value}"]` : "";
    const same = fresh.querySelector(`[name="${field.name}"]${which}`);
    if (same) Object.assign(same, field.checked ? { checked: true } : { value: field.value });
  }
  if (old.querySelector("details[open]")) fresh.querySelector("details")?.toggleAttribute("open");
  old.replaceWith(fresh);
}

/** Sends a step, if there is one, and shows the news. Returns why the step was refused. */
async function ask(body) {
  const address = `${form.action}?since=${form.dataset.now}${viewQuery()}`;
  const response = await fetchWithin(TIMEOUT_MS, address, {
    method: body ? "POST" : "GET",
    body,
  });
  if (response.status >= 500) throw new Error(response.statusText);
  const news = new DOMParser().parseFromString(await response.text(), "text/html");
  const state = news.getElementById("door")?.dataset;
  await released;
  const refusal = news.getElementById("refusal")?.textContent;
  // She has been signed out, or someone has started the game or changed the night.
  if (state?.state !== form.dataset.state) {
    if (!leaving) location.reload();
    if (!state) throw new Error(response.statusText);
    return refusal;
  }
  form.dataset.now = state.now;
  for (const party of news.querySelectorAll(".party")) showParty(party);
  const [count, fresh] = [document, news].map((page) => page.getElementById("door-count"));
  if (count.innerHTML !== fresh.innerHTML) setChildren(count, [...fresh.childNodes]);
  showArrivals(news.getElementById("door-arrivals"));
  if (news.getElementById("start-panel")) showStartPanel(news.getElementById("start-panel"));
  narrow();
  guests.dispatchEvent(new Event("updated"));
  return refusal;
}

// Safari does not say which button sent a form before 15.4. Enter also counts as a click.
let pressed;
document.addEventListener("click", (event) => {
  const clicked = event.target.closest("button");
  if ([form, namesForm].includes(clicked?.form)) pressed = clicked;
});

async function sendStep(event) {
  const button = pressed;
  if (button.hasAttribute("formaction")) return;
  event.preventDefault();
  // The second tap of a double tap would land on the undo that has replaced the button.
  const [whose] = button.value.split(":");
  const tap = { on: `${whose} ${UNDOES[button.name] ?? button.name}`, at: performance.now() };
  if (tap.on === lastTap.on && tap.at - lastTap.at < DOUBLE_TAP_MS) return;
  lastTap = tap;
  button.setAttribute("aria-busy", "true");
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  addTypedNames(body, button);
  await ask(body).then(
    (refusal) => noteAnswer(button, refusal),
    () => noteLost(button),
  );
  button.removeAttribute("aria-busy");
}
for (const each of [form, namesForm]) each.addEventListener("submit", sendStep);

// A reload must not cut across the page that another button is fetching.
document.addEventListener("submit", (event) => {
  leaving = !event.defaultPrevented;
});

async function keepLooking() {
  if (!document.hidden && !leaving) await ask().catch(() => {});
  setTimeout(keepLooking, LOOK_EVERY_MS);
}
setTimeout(keepLooking, LOOK_EVERY_MS);
