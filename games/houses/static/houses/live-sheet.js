// Keeps the rule sheet in sight. A phone has room for one bar, which says what has just changed.
import { announce } from "../ui/announce.js";

const sheet = document.getElementById("sheet");
const news = document.getElementById("sheet-news");
const usualNews = news.textContent;

const parts = () => [...sheet.querySelectorAll("[data-sheet] p, [data-sheet] li")];
const squeezed = (element) => element.textContent.replace(/\s+/g, " ").trim();

/** Returns a paragraph's text, or a prize's row as one sentence. */
function textOf(part) {
  const cells = [...part.querySelectorAll(".grow > *, .row-end")].map(squeezed);
  return cells.length ? `${cells.slice(0, -1).join(", ")}: ${cells.pop()}.` : squeezed(part);
}

const sentencesOf = (part) =>
  textOf(part)
    .replace(/([.?。]) /g, "$1\n")
    .split("\n");

function say(text, isAProblem) {
  if (text !== news.textContent && text !== usualNews) announce(text);
  news.textContent = text;
  news.classList.toggle("field-error", isAProblem);
}

/** Marks what is new since `before`, says it in the bar, and returns the sentences as they are. */
function showChanges(before) {
  const now = parts().flatMap(sentencesOf);
  const isNew = (sentence) => !before.includes(sentence);
  const changed = parts().filter((part) => sentencesOf(part).some(isNew));
  for (const part of changed) part.classList.add("changed");
  if (changed.length) sheet.scrollTop = changed[0].offsetTop - sheet.clientHeight / 3;
  const problem = sheet.querySelector("[data-problem]");
  const gone = before.filter((sentence) => !now.includes(sentence));
  if (problem) say(textOf(problem), true);
  else if (changed.length) say(now.filter(isNew).join(" "), false);
  else if (gone.length) say(`${news.dataset.gone} ${gone.join(" ")}`, false);
  else if (news.classList.contains("field-error")) say(usualNews, false);
  return now.length ? now : before;
}

/** Follows the sheet as htmx fetches it, and calls `afterwards` each time that it comes. */
export function followSheet(form, afterwards) {
  let sentences = parts().flatMap(sentencesOf);
  let isCurrent = true;
  if (matchMedia("(min-width: 52rem)").matches) sheet.parentElement.open = true;
  // An answer to an earlier state of the form would put its readings under the wrong lines.
  form.addEventListener("input", () => {
    isCurrent = false;
  });
  sheet.addEventListener("htmx:beforeRequest", () => {
    isCurrent = true;
  });
  sheet.addEventListener("htmx:beforeSwap", (event) => {
    if (!isCurrent) event.preventDefault();
  });
  sheet.addEventListener("htmx:afterSettle", (event) => {
    if (event.target !== sheet) return;
    sentences = showChanges(sentences);
    afterwards();
  });
  for (const name of ["htmx:sendError", "htmx:timeout"])
    sheet.addEventListener(name, () => say(news.dataset.offline, true));
}
