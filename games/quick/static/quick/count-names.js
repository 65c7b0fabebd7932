// The box shows only a few lines, so the line above it counts the names as she types.
const { players } = document.getElementById("play").elements;
const help = document.getElementById(`${players.id}_helptext`);
const advice = help.textContent;

function showCount() {
  const count = players.value.split("\n").filter((line) => line.trim()).length;
  help.textContent = count > 1 ? players.dataset.counted.replace("{count}", count) : advice;
}

players.addEventListener("input", showCount);
showCount();
