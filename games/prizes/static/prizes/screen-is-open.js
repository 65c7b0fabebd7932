// Tells the site that a big screen is open, so that the prizes are given out on it first.

const EVERY_MS = 20000;
const path = document.querySelector("meta[name=screen-is-open]").content;

// A call that fails is made up for by the next one.
const sayOpen = () => fetch(path, { method: "POST" }).catch(() => {});

setInterval(sayOpen, EVERY_MS);
sayOpen();
