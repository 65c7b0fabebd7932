// The big screen turns its own pages, and celebrates each bunco and each prop that is passed.

import { refresh } from "../live/refresh.js";
import { announce } from "../ui/announce.js";
import "./awake.js";
import { fitNames } from "./fit-names.js";
import { fill } from "./words.js";

const PAGE_MS = 7000;
const ARRIVALS_MS = 10000;
const CHEER_MS = 3000;
const GUIDE_SIZES = ["0.85rem", "0.8rem", "0.75rem", "0.7rem", "0.65rem", "0.6rem"];

let page = 0;

const label = document.getElementById("page-number");
const all = (root, selector) => Array.from(root.querySelectorAll(selector));
const foot = (element) => element.getBoundingClientRect().bottom;
const fits = (item, frame, top) =>
  item.offsetTop + item.offsetHeight <= top + frame.clientHeight + 2;

/** Returns where each page starts: at the first item that the page before could not hold whole. */
function pageTops(frame) {
  const tops = [0];
  for (const item of all(frame, ".tile, .name-page, .awards > li")) {
    const top = tops[tops.length - 1];
    if (!fits(item, frame, top) && item.offsetTop > top) tops.push(item.offsetTop);
  }
  return tops;
}

/** Returns the tables on show in a room so large that the server sends only a screenful. */
function tablesOnShow(frame) {
  const tiles = all(frame, ".tile").filter((tile, at) => at === 0 || fits(tile, frame, 0));
  const numbers = tiles.map((tile) => Number(tile.querySelector("[data-table]").dataset.table));
  return { first: numbers[0], last: numbers.pop(), count: Number(frame.dataset.tableCount) };
}

/** Drops leaders from the foot of the list, or shrinks the guide, until nothing is cut off. */
function fitSide() {
  const side = document.querySelector("aside");
  const rows = all(side, ".sheet tbody tr");
  const overflows = () => foot(side.lastElementChild) > foot(side) + 1;
  for (const row of rows) row.hidden = false;
  while (rows.length > 1 && overflows()) rows.pop().hidden = true;
  for (const guide of all(side, ".guide")) {
    guide.style.fontSize = "";
    for (const size of GUIDE_SIZES) {
      if (overflows()) guide.style.fontSize = size;
    }
  }
}

/** Hides each arrival's name that the foot of its list would cut in half. */
function fitArrivals() {
  const body = document.querySelector(".screen-body");
  for (const list of all(body, ".joined")) {
    const edge = Math.min(foot(list), foot(body)) + 1;
    for (const name of all(list, "li")) name.style.visibility = foot(name) > edge ? "hidden" : "";
  }
}

function showPage() {
  fitSide();
  fitArrivals();
  fitNames();
  const frame = document.querySelector("[data-pages]");
  if (frame && frame.dataset.tableCount) {
    label.textContent = fill(label.dataset.textTables, tablesOnShow(frame));
    return;
  }
  const tops = frame ? pageTops(frame) : [0];
  page %= tops.length;
  if (frame) {
    frame.scrollTop = tops[page];
    // A prize of another page must not show half cut at this page's edge.
    for (const item of all(frame, ".awards > li")) {
      const isElsewhere = item.offsetTop < tops[page] || item.offsetTop >= tops[page + 1];
      item.style.visibility = isElsewhere ? "hidden" : "";
    }
  }
  const names = frame && all(frame, ".name-page")[page];
  const { first, last } = names ? names.dataset : {};
  const words = names ? label.dataset.textNames : label.dataset.text;
  const text = fill(words, { page: page + 1, pages: tops.length, first, last });
  label.textContent = tops.length > 1 ? text : "";
}

function turnPage() {
  const frame = document.querySelector("[data-table-count]");
  if (frame) {
    const { last, count } = tablesOnShow(frame);
    history.replaceState(null, "", `?from=${last < count ? last + 1 : 1}`);
    refresh();
  } else {
    page += 1;
    showPage();
  }
}

setInterval(turnPage, PAGE_MS);
// A check-in sends no message, so before the start the screen looks for new arrivals by itself.
setInterval(() => document.querySelector("[data-waiting]") && refresh(), ARRIVALS_MS);
document.addEventListener("refreshed", showPage);
window.addEventListener("resize", showPage);
showPage();

const banner = document.getElementById("cheer");
const waiting = [];

/** In a large room buncos queue up, and each then gets less time. */
function cheerNext() {
  banner.hidden = waiting.length === 0;
  if (banner.hidden) return;
  const cheer = waiting.shift();
  banner.classList.toggle("for-a-prop", Boolean(cheer.isProp));
  banner.querySelector("strong").textContent = `${cheer.word}!`;
  banner.querySelector("span").textContent = cheer.detail;
  announce(banner.innerText);
  setTimeout(cheerNext, Math.max(CHEER_MS / (waiting.length + 1), 600));
}

document.addEventListener("bunco", (event) => {
  waiting.push({ word: event.detail.word, detail: fill(banner.dataset.where, event.detail) });
  if (banner.hidden) cheerNext();
});

let propsVersion = Number(banner.dataset.propsVersion);

document.addEventListener("props", (event) => {
  for (const prop of event.detail.props) {
    const cheer = { word: prop.name, detail: fill(banner.dataset.passed, prop), isProp: true };
    // A prop that moves again before its turn has come is cheered once, or not at all if undone.
    const at = waiting.findIndex((each) => each.isProp && each.word === prop.name);
    if (at >= 0 && waiting[at].detail !== cheer.detail) waiting.splice(at, 1);
    if (prop.passed_in > propsVersion) waiting.push(cheer);
  }
  propsVersion = event.detail.version;
  if (banner.hidden) cheerNext();
});
