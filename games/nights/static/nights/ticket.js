// Keeps a ticket in step with the night. Its stream carries her seat, her result, her card
// and who holds each prop.

import { refresh, refreshOnce } from "../live/refresh.js";
import { listen } from "../live/stream.js";
import { recall, remember } from "./pad/memory.js";
import { startQueue } from "./queue.js";
import { hearNight, signals, speak } from "./signals.js";

// The end of the night needs the page again, so a hall's phones ask over this long for each table.
const SPREAD_MS_A_TABLE = 60;

const seatPart = () => document.querySelector("[data-part=seat]");
/** @type {{ seat?: SeatState, result?: ResultState, props?: PropsState }} */
let known = {};
let refreshing;

/** @param {Poster} poster */
function drawPoster(header, poster, target) {
  const heading = header.querySelector("h1");
  heading.textContent = poster.heading;
  heading.classList.toggle("resting", poster.is_resting);
  const rollFor = header.querySelector("[data-roll-for]");
  for (const { html, style } of poster.lines) {
    // The server has escaped every name in it.
    const line = Object.assign(document.createElement("p"), { className: style, innerHTML: html });
    rollFor.before(line);
  }
  rollFor.hidden = !poster.roll_for;
  rollFor.querySelector(".die").dataset.face = target;
  rollFor.querySelector("span").textContent = poster.roll_for;
}

/** Returns one row of a description list. */
function rowOf(term, value, className = "") {
  const row = Object.assign(document.createElement("div"), { className });
  row.append(Object.assign(document.createElement("dt"), { textContent: term }));
  row.append(Object.assign(document.createElement("dd"), { textContent: value }));
  return row;
}

function drawProps(list) {
  const props = known.props?.props;
  if (!list || !props) return;
  list.textContent = "";
  list.append(...props.map((prop) => rowOf(prop.name, prop.held_by)));
  list.hidden = props.length === 0;
}

function draw() {
  const { seat, result } = known;
  if (!seat) return;
  const isHers = result?.round_id === seat.round_id && result.table === seat.table;
  const poster = (isHers && result.posters?.[seat.team - 1]) || seat.poster;
  const fresh = document.querySelector("#seat-in-play").content.cloneNode(true);
  fresh.querySelector(".eyebrow").textContent = seat.round_name;
  drawPoster(fresh.querySelector("header"), poster, seat.target);
  fresh.querySelector("[data-keep-score]").hidden = !seat.table;
  fresh.querySelector(".figures").hidden = !seat.card;
  fresh.querySelector("[data-points]").hidden = !seat.card?.points;
  for (const figure of fresh.querySelectorAll("[data-figure]")) {
    figure.textContent = seat.card?.[figure.dataset.figure];
  }
  const heading = fresh.querySelector("[data-buncos-heading]");
  heading.textContent = seat.buncos_heading ?? heading.textContent;
  const named = (seat.named ?? []).map((each) => rowOf(each.heading, each.count, "named"));
  fresh.querySelector(".figures").append(...named);
  // The page's own list stays until the stream has brought one.
  const props = seatPart().querySelector(".props");
  if (props) fresh.querySelector(".props").replaceWith(props);
  drawProps(fresh.querySelector(".props"));
  const hadFocus = seatPart().contains(document.activeElement);
  seatPart().textContent = "";
  seatPart().append(fresh);
  if (hadFocus) seatPart().querySelector("[data-keep-score]").focus({ preventScroll: true });
  for (const each of document.querySelectorAll("[data-until-the-start]")) each.hidden = true;
  signals().dataset.status = "playing";
  speak();
}

/** Takes in a seat, a result or the props, or with null forgets them all. */
function learn(news) {
  known = news ? { ...known, ...news } : {};
  remember("seat", JSON.stringify({ ...known, path: location.pathname }));
  // Props move often, and must not replace a button under her finger.
  if (news?.props && !news.seat) drawProps(seatPart().querySelector(".props"));
  else draw();
}

/** @param {NightState} night */
function hearSignal(night) {
  hearNight(night);
  const { status, layout } = signals().dataset;
  const isOutdated = night.status !== status || String(night.layout) !== layout;
  if (night.status === "playing" || !isOutdated) return;
  if (night.status === "planned" && status === "planned") return;
  // The night has ended, its results have changed, or its start was taken back.
  const tables = night.table_count;
  learn(null);
  clearTimeout(refreshing);
  refreshing = setTimeout(refresh, Math.random() * tables * SPREAD_MS_A_TABLE);
}

/** A draw concerns few phones, so only one whose wins have changed fetches the page. */
function hearDraws({ winners }) {
  const { mark, won } = document.querySelector("[data-part=draws]").dataset;
  if ((winners[mark] ?? "") !== won) refresh();
}

// A page that was opened with no signal is as old as its last fetch, which may be hours ago.
const kept = JSON.parse(recall("seat") ?? "{}");
if ("copyOfOld" in document.documentElement.dataset && kept.path === location.pathname) learn(kept);

const { stream } = seatPart().dataset;

document.addEventListener("refreshed", () => {
  // Her link closed while this page was not listening.
  if (seatPart().dataset.stream !== stream) location.reload();
  else if (document.documentElement.dataset.live === "on") draw();
  else learn(null);
});

const handlers = {
  hello() {
    // During play, the stream brings all that a saved copy lacks.
    if (signals().dataset.status === "playing") delete document.documentElement.dataset.copyOfOld;
    else if ("copyOfOld" in document.documentElement.dataset) refresh();
  },
  seat: (seat) => learn({ seat }),
  result: (result) => learn({ result }),
  props: (props) => learn({ props }),
  draws: hearDraws,
  bell: hearSignal,
  night: hearSignal,
};
if (stream) listen(stream, handlers, refreshOnce);
// Taps that a pad on this phone could not send go with the next page that loads.
startQueue({ counted() {}, refused() {}, stalled() {} });
