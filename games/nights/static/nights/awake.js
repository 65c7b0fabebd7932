// Keeps the screen on, so that it does not lock and miss the bell. Browsers allow this over HTTPS.

let lock = null;

function stayAwake() {
  if (!navigator.wakeLock || document.hidden || (lock && !lock.released)) return;
  navigator.wakeLock.request("screen").then(
    (granted) => {
      lock = granted;
    },
    () => {},
  );
}

// The lock lapses whenever the page is hidden, and an iPhone grants it only during a gesture.
for (const name of ["visibilitychange", "click", "touchend", "keydown"]) {
  document.addEventListener(name, stayAwake);
}
stayAwake();
