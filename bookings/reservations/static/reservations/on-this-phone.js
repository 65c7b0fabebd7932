// Lists the tickets that this browser has opened.
import { forgetTickets, openedTickets } from "../offline/tickets.js";

const section = document.getElementById("on-this-phone");
for (const [path, name] of openedTickets()) {
  const row = section.querySelector("template").content.cloneNode(true);
  row.querySelector("a").href = path;
  row.querySelector("strong").textContent = name;
  section.querySelector("ul").append(row);
  section.hidden = false;
}
section.querySelector("button").addEventListener("click", () => {
  forgetTickets();
  section.hidden = true;
});
