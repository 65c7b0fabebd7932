// Counts down to a timer's bell, the end of a break, or the next round.

let shown = null;

function draw() {
  const element = document.querySelector("[data-clock]");
  if (!element) return;
  element.hidden = !shown;
  if (!shown) return;
  const left = Math.max(0, Math.ceil((shown.until - Date.now()) / 1000));
  const text = `${shown.label} ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (element.textContent !== text) element.textContent = text;
}

/** Starts or ends the countdown. It goes by the server's time, as a phone's clock may be wrong. */
export function showClock(clock) {
  shown =
    clock && clock.label
      ? { ...clock, until: Date.now() + (clock.until - clock.now) * 1000 }
      : null;
  draw();
}

setInterval(draw, 250);
