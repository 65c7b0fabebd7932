const STEADY_MS = 400;

/** Something has just appeared under a finger. The second tap of a double tap must not press it. */
export function steady(element, ms = STEADY_MS) {
  element.classList.add("unsteady");
  setTimeout(() => element.classList.remove("unsteady"), ms);
}
