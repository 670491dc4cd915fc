// What the program answers about a play: a match in which the designer has the first seat.
import type { Point, Shot, SourceFile, Summary } from "../api";

/** What is empty or 0 is left to the pack, but for the seed. */
export interface Wishes {
  hero: string;
  team: number;
  seats: number;
  seed: number;
  /** A bot has the first seat too. */
  watching: boolean;
}

/** A definition's `meta`, which may hold anything. */
export type Meta = Record<string, unknown>;

export interface Lineup {
  recording: number;
  hero: string;
  team: number;
  seats: number;
  heroes: string[];
  teams: { team: number; name: string }[];
  keys: { key: string; message: string }[];
  meta: Meta;
}

/** A message that the played unit can be sent, and the skill that it would cast. */
export interface Ability {
  name: string;
  skill: string;
  level: number;
  stick: boolean;
  aim: "none" | "direction" | "point" | "unit" | "vector";
  range: number;
  cooldown: number;
  /** Seconds until the next charge. */
  left: number;
  charges: number;
  mostCharges: number;
  /** A reason of the gate's, or "none". */
  blocker: string;
  costs: { name: string; value: number }[];
  /** Those that are open now, if the message has any. */
  choices?: string[];
  meta: Meta;
}

/** Units are given by their ids. */
export interface Input {
  name: string;
  release?: boolean;
  aim?: Point;
  aimEnd?: Point;
  target?: number;
  choice?: string;
}

/** `at` is in milliseconds of the match. */
export type SentInput = Input & { at: number; actor: number };

export interface SeatView {
  actor: number;
  over: boolean;
  decided: boolean;
  /** A team; 0 for none. */
  winner: number;
  abilities: Ability[];
  attributes: { name: string; value: number }[];
  /** The actor's presses that the gate dropped in these frames. */
  dropped: { name: string; reason: string; by: string }[];
}

export interface PlayRoutes {
  begin: [Wishes & { files: SourceFile[]; hz: number }, Lineup];
  play: [
    { recording: number; frames: number; inputs: SentInput[]; actor: number; team: number },
    SeatView & { summary: Summary; shots: Shot[] },
  ];
  keep: [{ recording: number; tests: string }, string];
}
