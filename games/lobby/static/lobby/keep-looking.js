// Fetches the page again for as long as one of its parts says how often, in [data-look-every].

import { refreshOnce } from "../live/refresh.js";
import { steady } from "../nights/steady.js";

const lists = () => [...document.querySelectorAll("[data-part=waiting], [data-part=people]")];
let timer;

async function look() {
  const before = lists();
  if (!document.hidden) await refreshOnce();
  // A name that has just come in moves the others under the host's finger.
  for (const list of lists()) if (!before.includes(list)) steady(list);
  lookLater();
}

function lookLater() {
  const every = document.querySelector("[data-look-every]")?.dataset.lookEvery;
  clearTimeout(timer);
  if (every) timer = setTimeout(look, Number(every));
}

document.addEventListener("visibilitychange", look);
lookLater();
