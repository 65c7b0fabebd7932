// What the pad shows: the server's state, plus the taps that it has not yet answered.

/** @typedef {PadEntry & { score?: number[] }} ShownEntry Totals show a score until they are sent. */

const CLOSED = { takes_tallies: false, takes_rolls: false, takes_totals: false, can_start: false };
const VERDICTS = ["tied", "last_taps", "won"];

const leadOf = (score) => Math.sign(score[0] - score[1]) || 0;

/**
 * Returns the entries that count, as far as this phone knows.
 * @param {PadState} table
 * @returns {ShownEntry[]}
 */
function entriesOf(table, unanswered) {
  const known = new Set(table.pad.entries.map((entry) => entry.id));
  const undone = new Set(unanswered.map((tap) => tap.body.undoes));
  const added = unanswered.filter((tap) => tap.shown && !known.has(tap.body.id));
  return [...table.pad.entries, ...added.map((tap) => tap.shown)].filter(
    (entry) => !undone.has(entry.id),
  );
}

/**
 * @param {PadState} table
 * @param {ShownEntry[]} entries
 * @returns {any[]} Two numbers, or two dashes for a result that has no score.
 */
function scoreOf(table, entries) {
  const totals = entries.find((entry) => entry.score);
  if (totals) return totals.score;
  if (!table.pad.has_score) return ["–", "–"];
  if (table.way && table.way !== "tally") return table.score;
  const score = [0, 0];
  for (const { team, points, resets, grab_points } of entries.filter((entry) => entry.team)) {
    score[team - 1] = resets ? 0 : score[team - 1] + points;
    for (const at of [0, 1]) score[at] += grab_points?.[at] ?? 0;
  }
  return score;
}

/**
 * Works out what the pad shows.
 * `phone` is this phone's id, its chosen way to score, and any dice picked so far for a roll.
 * @param {{ table: PadState, night: NightState }} known
 */
export function modelOf({ table, night }, unanswered, phone) {
  const entries = entriesOf(table, unanswered);
  const playing = night.status === "playing" && table.pad.stage.phase !== "finished";
  const bell = playing && night.round_id === table.round_id && night.bell;
  const fresh = playing && !bell && entries.length === 0;
  const sent = (type) => unanswered.some((tap) => tap.body.type === type);

  /** @type {Stage & { can_start?: boolean }} */
  let stage = bell ? table.pad.at_bell : table.pad.stage;
  if (fresh && !night.started && !sent("start")) stage = { ...stage, ...table.pad.before_start };
  if (entries.length === 0) stage = { ...stage, ...stage.untouched[phone.way] };
  if (fresh && table.where && !table.pad.onward) stage = { ...stage, detail: table.where };
  // With no signal, an undo must open the keys again without the server's word.
  if (sent("undo")) stage = { ...stage, takes_tallies: playing, takes_rolls: playing };
  if (unanswered.some((tap) => tap.step)) stage = { ...stage, ...CLOSED };
  if (entries.some((entry) => entry.score)) stage = { ...stage, takes_totals: false };

  const score = scoreOf(table, entries);
  const { at_goal, at_bunco, before_sending } = table.pad;
  const settled = !unanswered.some((tap) => tap.shown || tap.body.undoes);
  // The server's word on who is ahead is untrue if taps that it lacks have changed the lead.
  if (bell && !settled && VERDICTS.includes(stage.phase) && leadOf(score) !== leadOf(table.score)) {
    stage = { ...stage, ...before_sending, phase: "last_taps" };
  }
  if (!bell && unanswered.some((tap) => tap.shown?.isBunco && entries.includes(tap.shown))) {
    stage = { ...stage, ...at_bunco };
  }
  if (at_goal && sent("tally") && Math.max(...score) >= at_goal.goal) {
    stage = { ...stage, ...at_goal, takes_tallies: false };
  }

  const { keeper } = table.pad;
  const keeping = keeper?.phone === phone.id || unanswered.some((tap) => tap.body.phone);
  const watching = playing && Boolean(keeper) && !keeping;
  const way = { tally: "tally", dice: "dice", totals: "totals" }[table.way] ?? phone.way;
  const last = entries[entries.length - 1];
  const onward = playing && night.round_id === table.round_id && table.pad.onward;
  const isGoingOn = unanswered.some((tap) => tap.step);
  return {
    table,
    stage,
    bell,
    way,
    keeping,
    watching,
    canChangeWay: entries.length === 0,
    score,
    settled,
    canGoOn: Boolean(onward) && table.done && settled,
    isGoingOn,
    wayBack: onward && fresh && !night.started && unanswered.length === 0 ? onward.back : null,
    hasClock: Boolean(night.clock),
    isOver: night.status === "finished",
    last: playing && !watching && !isGoingOn && last?.can_undo ? last : null,
    tray: phone.picked.length ? phone.picked : (way === "dice" && last?.dice) || [],
  };
}
