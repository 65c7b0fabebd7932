// Sends this page's forms only once the site has answered. With no signal the browser would show
// its own error page, and this page could not be opened again.

import { announce } from "../ui/announce.js";
import { fetchWithin } from "./request.js";

const TIMEOUT_MS = 8_000;

const { probe, text } = document.getElementById("needs-signal").dataset;
const notice = Object.assign(document.createElement("p"), {
  id: "lost",
  className: "notice error over-the-page",
  textContent: text,
  hidden: true,
});
(document.querySelector("main") ?? document.body).append(notice);

let pressed; // Safari does not say which button sent a form before 15.4. Enter counts as a click.
let busyUntil = 0;

/** Resolves to whether the site answered. If it did not, a notice says so. */
export async function reaches(button, url, options) {
  button?.setAttribute("aria-busy", "true");
  const answered = await fetchWithin(TIMEOUT_MS, url, options).then(
    (response) => response.status < 500,
    () => false,
  );
  button?.removeAttribute("aria-busy");
  notice.hidden = answered;
  if (!answered) announce(text);
  return answered;
}

/** Returns a form that sends what `button` would send now, since a refresh may replace its own. */
function copyOf(form, button) {
  const copy = Object.assign(document.createElement("form"), { method: "post", hidden: true });
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (action) copy.setAttribute("action", action);
  const fields = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  for (const [name, value] of fields) {
    copy.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  return copy;
}

document.addEventListener("click", (event) => {
  pressed = event.target.closest("button");
  notice.hidden = true;
});

// It listens on the window, so that it comes after any script that sends a form by itself.
addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (Date.now() < busyUntil) return;
  busyUntil = Date.now() + TIMEOUT_MS;
  const button = pressed?.form === form ? pressed : null;
  const copy = copyOf(form, button);
  if (await reaches(button, probe, { method: "HEAD", cache: "no-store" })) {
    document.dispatchEvent(new Event("leaving"));
    document.body.appendChild(copy).submit();
  } else {
    busyUntil = 0;
  }
});

addEventListener("pageshow", () => {
  busyUntil = 0;
});
