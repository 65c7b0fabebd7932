// Draws the pad. What it says, and what each key is worth, comes from the server.

export const byId = (id) => document.getElementById(id);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Screen readers announce every write to a live region, so only real changes are written. */
function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function pictured(score, target) {
  const other = target === 6 ? 5 : target + 1;
  return {
    one: [target],
    two: [target, target],
    mini: [other, other, other],
    bunco: [target, target, target],
    wipeout: [1, 1, 1],
  }[score];
}

function drawKeys(group, keys, target, enabled) {
  const layout = JSON.stringify([target, keys.map((key) => key.word)]);
  // The keys are rebuilt only when they change, so that none is replaced under a finger.
  if (group.dataset.layout !== layout) {
    group.dataset.layout = layout;
    group.replaceChildren(
      ...keys.map(({ score, word }) => {
        const button = copyOf("key");
        button.dataset.score = score;
        button.querySelector(".word").textContent = word;
        for (const face of pictured(score, target)) {
          const die = copyOf("die");
          die.dataset.face = face;
          button.querySelector(".dice").append(die);
        }
        return button;
      }),
    );
  }
  for (const button of group.children) button.disabled = !enabled;
}

function drawTeam(team, { table, stage, score, settled }) {
  const { names, label } = table.pad.teams[team - 1];
  const panel = byId(`team-${team}`);
  panel.querySelectorAll(".pad-names span").forEach((span, at) => {
    write(span, names[at]);
  });
  panel.classList.toggle("won", settled && stage.winner === team);
  write(panel.querySelector("output"), score[team - 1]);
  panel.querySelector("output").setAttribute("aria-label", label);
  write(document.querySelector(`[data-winner="${team}"]`), label);
  byId(`keys-${team}`).setAttribute("aria-label", label);
  drawKeys(byId(`keys-${team}`), table.pad.keys[team - 1], table.target, stage.takes_tallies);
}

export function draw(view) {
  const { table, stage, bell, settled, last, moves, unsent, offline } = view;
  for (const id of ["table-name", "round-name"])
    write(byId(id), fill(byId(id).dataset.text, table));
  byId("target").firstElementChild.dataset.face = table.target;
  for (const team of [1, 2]) drawTeam(team, view);

  document.querySelector(".pad").classList.toggle("rung", bell);
  byId("bell").hidden = !bell;
  write(byId("headline"), stage.headline);
  write(byId("detail"), stage.detail);
  byId("moves").replaceChildren(
    ...moves.map((text) => Object.assign(document.createElement("li"), { textContent: text })),
  );
  byId("confirm").hidden = !["last_taps", "won"].includes(stage.phase);
  byId("roll-off").hidden = stage.phase !== "tied";
  // Until the server has every tap, the result on show may not be the one that would be confirmed.
  for (const button of document.querySelectorAll("#confirm, #roll-off button")) {
    button.disabled = !settled;
  }
  byId("undo").disabled = !last;
  write(byId("undo-label"), last?.label ?? "");

  const sending = byId("sending");
  sending.hidden = !offline;
  write(
    sending,
    unsent ? fill(sending.dataset.waiting, { count: unsent }) : sending.dataset.offline,
  );
}

export function showRefusal(reason) {
  byId("refusal").hidden = !reason;
  write(byId("refusal"), reason ?? "");
}

export function askWho(team, key, chosen) {
  write(byId("who-title"), fill(byId("who-title").dataset.text, key));
  byId("who-choices").replaceChildren(
    ...key.taps.map((tap) => {
      const button = document.createElement("button");
      button.className = `button team-${team}`;
      button.textContent = tap.who;
      button.addEventListener("click", () => chosen(tap));
      return button;
    }),
  );
  byId("who").showModal();
}

let cheering;

/** With no word, ends the cheer. */
export function cheer(word) {
  byId("cheer").textContent = `${word}!`;
  byId("cheer").hidden = !word;
  clearTimeout(cheering);
  cheering = setTimeout(() => {
    byId("cheer").hidden = true;
  }, 1400);
}
