// The messages of docs/messages.md, as far as the page reads them. Only the type checker uses this.

type Seat = number;
/** "stock", "discard", "hand", or a seat and a cell, such as "0:3". */
type Place = string;

interface Line {
  type: "chat" | "notice" | "result";
  text: string;
  number?: number;
  name?: string;
  key?: number;
  routine?: boolean;
}

interface Block {
  text?: string;
  example?: string[][];
  values?: [string, number][];
}

interface Welcome {
  type: "welcome";
  role: "newcomer" | "guest" | "watcher";
  secret: string | null;
  rules: { name: string; description: string; layout: Layout };
  values: Record<string, number>;
  buttons: string[][];
  aim: string;
  guide: string[];
  closing: string;
  reminders: string[];
  handbook: { title: string; blocks: Block[] }[];
  hints: boolean;
  memory: boolean;
  rematch: boolean;
  limits: { name: number; chat: number };
  chat: Line[];
  notices: Line[];
}

interface Layout {
  rows: number;
  columns: number;
}

interface Player {
  name: string;
  guest: boolean;
  bot: string | null;
  connected: boolean;
  ready: boolean;
  wants_undo: boolean;
}

interface Lobby {
  type: "lobby";
  seat: Seat | null;
  players: (Omit<Player, "name"> & { name: string | null })[];
}

interface Choice {
  move: string;
  label: string;
  at: Place | null;
  closes_with?: Place[];
  then?: Choice[];
}

interface CardEvent {
  type: string;
  seat: Seat;
  cell: number;
  card?: string;
  move?: string;
}

interface Side {
  seats: Seat[];
  scores: (number | null)[];
}

interface ScoredLayout {
  matches: { cells: number[]; points: number; replaces_values: boolean }[];
  values: { cell: number; points: number }[];
  total: number;
}

interface Result {
  ending: string;
  sums: (string | null)[];
  layouts: (ScoredLayout | null)[];
  verdict: string | null;
  behind: (number | null)[][] | null;
}

interface Table {
  type: "table";
  at: string;
  title: string;
  game: number;
  undos: number;
  undo: string | null;
  next_rules: string | null;
  over: boolean;
  seat: Seat | null;
  players: Player[];
  standings: {
    sides: Side[];
    places: number[];
    hole_winners: Seat[][];
    out: Seat[];
    left: Seat[];
    winners: Seat[];
    heading: string;
    notes: string[];
    resets: { hole: number; seat: Seat; from: number; to: number }[];
  };
  view: {
    hole: number;
    phase: string;
    to_move: Seat;
    closer: Seat | null;
    turns: number[];
    face_up: boolean[][];
    discards: string[];
    stock: number;
    holding: string | null;
    totals: number[];
    marked: Place[];
    target: Place | null;
  };
  choices: Choice[];
  waiting_for: Seat[];
  time_left: number | null;
  time_allowed: number | null;
  /** The page adds this: when the clock runs out, by `performance.now`. */
  deadline?: number;
  board: { cards: string[]; showing: number; matched: number[] }[];
  prompt: string;
  warning: string | null;
  news: string[];
  turns: { seat: Seat; stop: number; notable: boolean }[];
  scores: (number | null)[][];
  result: Result | null;
  events: CardEvent[];
  first_event: number;
  catching_up: boolean;
}

interface Hint {
  type: "hint";
  at: string;
  moves: { move: string; why: string }[];
  rough: boolean;
}

type HostMessage =
  | Welcome
  | Lobby
  | Table
  | Hint
  | Line
  | { type: "seated"; name: string; secret: string }
  | { type: "undo-preview"; at: string; text: string }
  | { type: "done"; id: number }
  | { type: "refused"; id: number; reason: string }
  | { type: "bye"; reason: string; text: string };
