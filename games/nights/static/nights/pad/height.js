// On a phone `vh` counts the space behind the browser's toolbars, where Undo would then be.
// A browser that has no `dvh` is told the height that can be seen.

function measure() {
  document.documentElement.style.setProperty("--vh", `${window.innerHeight / 100}px`);
}

if (!CSS.supports("height", "1dvh")) {
  window.addEventListener("resize", measure);
  measure();
}
