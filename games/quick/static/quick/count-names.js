// The box shows only a few lines, so the line above it counts the names as she types.
const { players } = document.getElementById("play").elements;
const help = document.getElementById(`${players.id}_helptext`);
const advice = help.textContent;
// The server reads such lists, and a count of their lines would be wrong.
const NOT_ONE_TO_A_LINE = /[,;:&+]|\sand\s|^[-–—_=*. ]+$/m;

function showCount() {
  const count = players.value.split("\n").filter((line) => line.trim()).length;
  const isSure = count > 1 && !NOT_ONE_TO_A_LINE.test(players.value);
  help.textContent = isSure ? players.dataset.counted.replace("{count}", count) : advice;
}

players.addEventListener("input", showCount);
showCount();
