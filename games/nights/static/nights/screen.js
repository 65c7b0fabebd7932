// The big screen turns its own pages, and celebrates each bunco.

import { announce } from "../ui/announce.js";
import { fill } from "./words.js";

const PAGE_MS = 7_000;
const CHEER_MS = 3_000;

let page = 0;

/** Where each page starts: at the first item that the page before could not hold whole. */
function pageTops(frame) {
  const tops = [0];
  for (const item of frame.querySelectorAll(".tile, .awards > li")) {
    const bottom = item.offsetTop + item.offsetHeight;
    if (bottom > tops.at(-1) + frame.clientHeight + 2 && item.offsetTop > tops.at(-1)) {
      tops.push(item.offsetTop);
    }
  }
  return tops;
}

function showPage() {
  const frame = document.querySelector("[data-pages]");
  const tops = frame ? pageTops(frame) : [0];
  page %= tops.length;
  frame?.scrollTo(0, tops[page]);
  const label = document.getElementById("page-number");
  const text = fill(label.dataset.text, { page: page + 1, pages: tops.length });
  label.textContent = tops.length > 1 ? text : "";
}

setInterval(() => {
  page += 1;
  showPage();
}, PAGE_MS);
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
  banner.querySelector("strong").textContent = `${cheer.word}!`;
  banner.querySelector("span").textContent = fill(banner.dataset.where, cheer);
  announce(banner.innerText);
  setTimeout(cheerNext, Math.max(CHEER_MS / (waiting.length + 1), 600));
}

document.addEventListener("bunco", (event) => {
  waiting.push(event.detail);
  if (banner.hidden) cheerNext();
});
