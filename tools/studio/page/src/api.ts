// What the program answers. Everything that depends on the rules comes from here.
import type { PlayRoutes } from "./play/routes";

export interface SourceFile {
  name: string;
  text: string;
}

/** Lines and columns count characters from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Place {
  message: string;
}

export interface PackFiles {
  name: string;
  isFolder: boolean;
  files: string[];
  /** These three belong to it, but aren't loaded as its files. */
  tables: string[];
  mappings: string[];
  tests: string[];
  /** Data in its folder, which other commands take for its files unless it imports them. */
  strays: string[];
}

export interface Listing {
  title: string;
  packs: PackFiles[];
  replays: string[];
  /** Those of the replays whose matches are running. */
  live: string[];
  problems: string[];
}

export interface Imported {
  text: string;
  errors: Diagnostic[];
  warnings: Diagnostic[];
  sources: string[];
  /** For each line of `text`. */
  origins: [source: number, line: number][];
}

export type Point = [x: number, y: number];
export type Landing = [enter: number, exit: number, lateMicroseconds: number];

export interface Seat {
  name: string;
  unit: number;
  team: number;
  bins: [inputs: number, late: number, worstFrames: number][];
}

export interface Desync {
  frame: number;
  who: string;
  difference?: { unit: number; name: string; field: string; server: string; client: string };
}

export interface Summary {
  recording: number;
  hz: number;
  frames: number;
  loading: boolean;
  /** It is a match's, and has no end yet: the match is running, waiting, paused or cut off. */
  unfinished: boolean;
  /** That, and it grew a moment ago. */
  live: boolean;
  /** Why the match ended; empty if it hasn't. */
  end: string;
  /** Why there are fewer frames than there should be; empty if there aren't. */
  cut: string;
  divergence: number | null;
  framesPerBin: number;
  /** Whether any unit has sight, stealth or the like. */
  hasVision: boolean;
  /** Whether the pack says that it is seen from the side. */
  sideOn: boolean;
  starts: Point[];
  seats: Seat[];
  desyncs: Desync[];
}

export interface Run {
  name: string;
  place: Place | null;
  at: number;
}

export interface Unit {
  id: number;
  name: string;
  type: string;
  team: number;
  seat: number | null;
  position: Point;
  facing: Point;
  radius: number;
  height: number;
  /** Left out if it has no end. */
  tall?: number;
  /** Whether it is its seat's hero now. */
  hero?: boolean;
  /** The places that its walk has yet to pass. */
  path?: Point[];
  /** Only in a pack with bodies. */
  hurtboxes?: { position: Point; radius: number; heights: Point }[];
  tangible: boolean;
  sight: number;
  stealthy: boolean;
  /** By the team that was asked about. */
  unseen?: boolean;
  health: [now: number, most: number] | null;
  timelines: (Run & { title: string })[];
  nodes: (Place | null)[];
  states: { machine: string; name: string; progress: number }[];
  statuses: { name: string; stacks: number; left: number | null }[];
  cooldowns: { name: string; left: number }[];
  /** Only for the unit that was asked about. */
  attributes?: { name: string; value: number }[];
}

export interface Hitbox {
  shape: "circle" | "box" | "cone";
  size: Point;
  position: Point;
  facing: Point;
  /** Its least and greatest height; left out if it covers them all. */
  heights?: Point;
}

/** A wall's flags, its radius, and then the x and y of its ends or corners. */
export type WallRow = [flags: number, radius: number, ...places: number[]];

/** How the walls differ from the map's. */
export interface Terrain {
  cut: number[];
  raised: WallRow[];
}

/** A grid, row after row from its least corner. All outside it is fog. */
export interface Fog {
  corner: Point;
  cell: number;
  columns: number;
  rows: number;
  /** How many cells are in fog, how many then aren't, and so on. */
  runs: number[];
}

/** The world after a frame. */
export interface Shot {
  frame: number;
  units: Unit[];
  hitboxes: Hitbox[];
  /** The program leaves it out when it is the same as in the shot before, or at first the map's. */
  terrain?: Terrain;
  fog?: Fog;
  scores: { team: number; name: string; score: number }[];
}

export type LogKind = "gate" | "event" | "input";

/** Where the pack says what a line blames: at `key` of what is at the place, in a definition. */
export interface Cause extends Place {
  fileIndex: number;
  section: string;
  name: string;
  key: string;
}

export interface LogLine {
  frame: number;
  /** As in `tickgate run`, or `input`. */
  event: string;
  /** Of `unit`. */
  id: number;
  unit: string;
  name: string;
  verdict?: "execute" | "defer" | "drop" | "unused";
  skill?: string;
  why?: string;
  cause?: Cause;
  other?: string;
  amount?: string;
  release?: boolean;
  aim?: Point;
  late?: number;
}

export interface LogFilter {
  kind: LogKind;
  /** Blocked presses and unused triggers, damage, or late inputs. */
  onlyOdd: boolean;
  onlyPlayers: boolean;
  /** An id; 0 for all. */
  unit: number;
  text: string;
}

/** Some of the `total` lines that match, from `first` on. */
export interface Log {
  total: number;
  first: number;
  lines: LogLine[];
  /** The first frame that there was no room for. */
  fullAt: number | null;
}

export type Input = [frame: number, seat: number, framesLate: number];

export interface Synopsis {
  seats: number;
  hz: number;
  frames: number;
  end: string;
  scores: { team: number; name: string; score: string }[];
  winner: number | null;
}

export interface Trial {
  expectations: number;
  failures: Diagnostic[];
  /** How two rates' traces differ; empty if none do. */
  difference: string;
}

/** A type of unit, as it would do in one definition's solo preview. */
export interface Role {
  name: string;
  radius: string;
  canBeHit: boolean;
  machines: string[];
  pays: boolean;
  unlearned: boolean;
}

export interface SoloRoles {
  /** The likeliest types; empty for a plain unit. */
  actor: string;
  dummy: string;
  types: Role[];
  health: string;
  /** For a plain unit. */
  attributes: Record<string, string>;
  needsSight: boolean;
}

export interface FirstRun extends Run {
  frame: number;
}

/** A key, a value or a cell that spells a name. */
export interface Use extends Place {
  /** In characters of its text, without quotes and escapes. */
  offset: number;
  /** The kind of thing that it defines, unless it only refers to one. */
  declares?: string;
  /** It is in an editor's file. */
  imported?: boolean;
}

/** Words that must be spelled alike. */
export interface Name {
  text: string;
  kinds: string[];
  builtIn: boolean;
  uses: Use[];
}

export interface NameIndex {
  names: Name[];
  /** Tests whose errors hide their names. */
  unread: string[];
}

/** A piece of a definition with its bases and constants written out, and where it is given. */
export interface Part extends Place {
  path: string[];
  isItem: boolean;
  text: string;
}

export interface Routes extends PlayRoutes {
  list: [{ watch: string[] }, Listing & { stamps: Record<string, string> }];
  read: [{ name: string }, { text: string; stamp: string }];
  save: [{ files: (SourceFile & { base: string | null })[] }, unknown];
  schema: [object, string];
  check: [
    { files: SourceFile[] },
    { errors: Diagnostic[]; warnings: Diagnostic[]; imports: Imported[] },
  ];
  names: [{ files: SourceFile[]; tests: SourceFile[] }, NameIndex | null];
  parts: [{ files: SourceFile[]; section: string; name: string }, Part[]];
  landings: [{ spans: [at: string, length: string][]; rates: number[] }, Landing[][]];
  import: [
    { files: { name: string; base64: string }[] },
    { imports: Imported[]; unused: string[] },
  ];
  preview: [{ files: SourceFile[]; hz: number }, Summary];
  replay: [{ name: string }, Summary];
  progress: [{ recording: number }, Summary];
  shots: [{ recording: number; from: number; to: number; unit: number; team: number }, Shot[]];
  walls: [{ recording: number }, WallRow[]];
  log: [LogFilter & { recording: number; frame: number; first?: number; rows: number }, Log];
  inputs: [{ recording: number; from: number; to: number }, Input[]];
  excerpt: [
    Cause & { recording: number },
    { section: string; name: string; lines: { text: string; marked: boolean }[] },
  ];
  /** These two give null for a pack with errors. */
  soloRoles: [{ files: SourceFile[]; section: string; name: string }, SoloRoles | null];
  trial: [{ files: SourceFile[] }, Trial | null];
  dates: [{ names: string[] }, (number | null)[]];
  synopsis: [{ name: string }, Synopsis];
  firstRuns: [{ recording: number }, FirstRun[]];
}

/** The program holds only the last few recordings, and has let this one go. */
export class Forgotten extends Error {}

export async function call<Route extends keyof Routes>(
  route: Route,
  request: Routes[Route][0],
): Promise<Routes[Route][1]> {
  const response = await fetch(`api/${route}`, { method: "POST", body: JSON.stringify(request) });
  const body: unknown = await response.json();
  if (response.ok) return body as Routes[Route][1];
  const { error } = body as { error: string };
  throw response.status === 410 ? new Forgotten(error) : new Error(error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
