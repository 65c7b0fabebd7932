// `make format` writes this file from games/nights/display/types.py. Do not edit it.

interface Clock {
  label: string;
  until: number;
  now: number;
}

interface BellTest {
  count: number;
  text: string;
  if_silent: string;
}

interface NightState {
  status: string;
  round: number;
  round_id: string | null;
  rounds: number;
  table_count: number;
  target: number | null;
  started: boolean;
  bell: boolean;
  clock: Clock | null;
  bell_test: BellTest | null;
  night_version: number;
  layout: number;
}

interface Named {
  name: string;
}

interface TableState {
  status: string;
  round: number;
  round_id: string | null;
  rounds: number;
  table_count: number;
  target: number | null;
  started: boolean;
  bell: boolean;
  clock: Clock | null;
  bell_test: BellTest | null;
  night_version: number;
  layout: number;
  number: number;
  version: number;
  seats: Array<Named | null>;
  score: Array<number>;
  way: string | null;
  phase: string;
  winner: number | null;
  done: boolean;
}

interface TableLinks {
  key: string;
  code: string;
  url: string;
  stream_url: string | null;
  entries_url: string;
}

interface Prompt {
  headline: string;
  detail: string;
}

interface StartPrompt {
  headline: string;
  detail: string;
  can_start: boolean;
}

interface GoalPrompt {
  headline: string;
  detail: string;
  goal: number;
}

interface Stage {
  headline: string;
  detail: string;
  phase: string;
  winner: number | null;
  takes_tallies: boolean;
  takes_rolls: boolean;
  takes_totals: boolean;
  untouched: Record<string, Prompt>;
}

interface Effect {
  team?: number;
  points?: number;
  resets?: boolean;
  grab_points?: Array<number>;
}

interface LabeledEffect {
  team?: number;
  points?: number;
  resets?: boolean;
  grab_points?: Array<number>;
  label: string;
}

interface KeyTap {
  team?: number;
  points?: number;
  resets?: boolean;
  grab_points?: Array<number>;
  label: string;
  entry: Record<string, number | string>;
  who: string | null;
}

interface Key {
  score: string;
  word: string;
  dice: Array<number>;
  is_bunco: boolean;
  taps: Array<KeyTap>;
}

interface GrabChoice {
  grabbed: Array<number>;
  grab_points: Array<number>;
  label: string;
}

interface PadEntry {
  team?: number;
  points?: number;
  resets?: boolean;
  grab_points?: Array<number>;
  label: string;
  id: string;
  can_undo: boolean;
  dice: Array<number> | null;
}

interface PadTeam {
  names: Array<string>;
  label: string;
}

interface Keeper {
  phone: string;
  text: string;
}

interface Cheer {
  id: string;
  word: string;
  name: string;
}

interface PropCheer {
  id: string;
  text: string;
}

interface Onward {
  button: string;
  soon: string;
  back: string | null;
}

interface Pad {
  teams: Array<PadTeam>;
  stage: Stage;
  at_bell: Stage;
  before_start: StartPrompt;
  at_goal: GoalPrompt | null;
  at_bunco: Prompt | null;
  before_sending: Prompt;
  has_score: boolean;
  keys: Array<Array<Key>>;
  named_keys: Array<Key>;
  grabs: Array<GrabChoice>;
  chairs: Array<string>;
  keeper: Keeper | null;
  cheer: Cheer | null;
  prop_cheer: PropCheer | null;
  entries: Array<PadEntry>;
  onward?: Onward;
}

interface TableMessage {
  status: string;
  round: number;
  round_id: string | null;
  rounds: number;
  table_count: number;
  target: number | null;
  started: boolean;
  bell: boolean;
  clock: Clock | null;
  bell_test: BellTest | null;
  night_version: number;
  layout: number;
  number: number;
  version: number;
  seats: Array<Named | null>;
  score: Array<number>;
  way: string | null;
  phase: string;
  winner: number | null;
  done: boolean;
  pad: Pad;
}

interface PadExtras {
  moves?: Array<string>;
  where?: string;
  seat?: number;
  ticket_url?: string;
  prizes_url?: string;
  console_url?: string;
}

interface OwnPadExtras {
  moves?: Array<string>;
  where?: string;
  seat?: number;
  ticket_url?: string;
  prizes_url?: string;
  console_url?: string;
  stream_url: string;
}

interface PracticeExtras {
  moves?: Array<string>;
  where?: string;
  seat?: number;
  ticket_url?: string;
  prizes_url?: string;
  console_url?: string;
  entries_url: string;
  stream_url: null;
}

interface FullTable {
  status: string;
  round: number;
  round_id: string | null;
  rounds: number;
  table_count: number;
  target: number | null;
  started: boolean;
  bell: boolean;
  clock: Clock | null;
  bell_test: BellTest | null;
  night_version: number;
  layout: number;
  number: number;
  version: number;
  seats: Array<Named | null>;
  score: Array<number>;
  way: string | null;
  phase: string;
  winner: number | null;
  done: boolean;
  pad: Pad;
  key: string;
  code: string;
  url: string;
  stream_url: string | null;
  entries_url: string;
}

interface PadState {
  status: string;
  round: number;
  round_id: string | null;
  rounds: number;
  table_count: number;
  target: number | null;
  started: boolean;
  bell: boolean;
  clock: Clock | null;
  bell_test: BellTest | null;
  night_version: number;
  layout: number;
  number: number;
  version: number;
  seats: Array<Named | null>;
  score: Array<number>;
  way: string | null;
  phase: string;
  winner: number | null;
  done: boolean;
  pad: Pad;
  key: string;
  code: string;
  url: string;
  stream_url: string | null;
  entries_url: string;
  moves?: Array<string>;
  where?: string;
  seat?: number;
  ticket_url?: string;
  prizes_url?: string;
  console_url?: string;
}

interface Moves {
  round_id: string;
  moves: Array<string>;
}

interface Tile {
  number: number;
  version: number;
  round_id: string;
  score: Array<number>;
  way: string | null;
  phase: string;
  winner: number | null;
  buncos: number;
  cheer: Cheer | null;
}

interface PosterLine {
  html: string;
  style: string;
}

interface Poster {
  heading: string;
  is_resting: boolean;
  lines: Array<PosterLine>;
  roll_for: string | null;
}

interface SeatPad {
  key: string;
  code: string;
  entries_url: string;
  where: string;
}

interface Figure {
  heading: string;
  count: number;
}

interface SeatState {
  round: number;
  round_id: string;
  table: number | null;
  seat: number | null;
  team: number | null;
  partner: string | null;
  target: number;
  round_name: string;
  poster: Poster;
  card: Record<string, number> | null;
  buncos_heading: string;
  named: Array<Figure>;
  pad: SeatPad | null;
}

interface ResultState {
  round_id: string;
  table: number;
  winner: number | null;
  posters: Array<Poster> | null;
}

interface PropState {
  name: string;
  holders: Array<string>;
  held_by: string;
  passed_in: number;
}

interface PropsState {
  version: number;
  props: Array<PropState>;
}
