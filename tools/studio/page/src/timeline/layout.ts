// Where a timeline's groups, tracks and clips go on the screen.
import type { Spot } from "../pack/spot";
import { secondsOf } from "../text/time";
import { lettersIn, shortened } from "../text/width";

export const ROW = 26;
const WIDE_ENOUGH = 56;
const LEAST_FOR_LABEL = 16;
const LETTER = 6.4;
const LONGEST_LABEL = 36;
const TIMING = ["at", "for", "every", "name", "if", "side", "on"];
/** Fields whose value follows the action's name as it would in speech: "spawn fireball". */
const SUBJECTS = ["type", "status", "message", "skill", "amount"];

const FAMILIES = new Map(
  Object.entries({
    combat: ["hitbox", "damage", "aura", "set_amount"],
    motion: ["move", "chase", "attach", "teleport", "steer", "walk_to", "face"],
    cue: ["cue"],
    trait: ["tags", "forbid", "immune", "modify", "clock", "hooks"],
    flow: ["jump", "play", "resume", "stop"],
  }).flatMap(([family, keys]) => keys.map((key) => [key, family])),
);

export interface Clip {
  spot: Spot;
  at: number;
  length: number;
  label: string;
  family: string;
  /** From the top of the lanes. */
  y: number;
  /** The next clip leaves no room beside it, so its label is cut to fit inside. */
  hemmed?: boolean;
}

export interface Mark {
  spot: Spot;
  at: number;
  y: number;
}

export interface Lane {
  kind: "marks" | "group" | "track" | "loose";
  /** The group or the track; for the others, the timeline. */
  spot: Spot;
  title: string;
  nested: boolean;
  y: number;
  height: number;
  clips: Clip[];
  marks: Mark[];
}

export const timeOf = (spot: Spot) => secondsOf(spot.text) ?? 0;

/** The room that a clip's label takes beside it; none if enough of it fits inside. */
export function overhang({ label, length, hemmed }: Clip, scale: number): number {
  const width = lettersIn(label) * LETTER + 22;
  return hemmed || length * scale >= Math.min(width, WIDE_ENOUGH) ? 0 : width;
}

function clipOf(spot: Spot): Clip {
  const content = spot.entries.find(({ key }) => !TIMING.includes(key));
  const targets =
    content?.key === "jump"
      ? jumpsOf(spot)
          .map(({ to }) => to)
          .join(", ")
      : undefined;
  const gist = content?.kind === "map" && content.entries[0] ? content.entries[0] : content;
  const isPlain = gist === content || SUBJECTS.includes(gist?.key ?? "");
  const detail = targets ?? (isPlain ? gist?.summary : `${gist?.key} ${gist?.summary}`);
  const label =
    spot.get("name").text ||
    (spot.get("for").exists && spot.get("cue").text) ||
    `${content?.key ?? "empty"} ${detail === "true" ? "" : (detail ?? "")}`.trim();
  return {
    spot,
    at: timeOf(spot.get("at")),
    length: timeOf(spot.get("for")),
    label: shortened(label, LONGEST_LABEL),
    family: FAMILIES.get(content?.key ?? "") ?? "state",
    y: 0,
  };
}

export function jumpsOf(clip: Spot): { to: string; target: Spot; condition: string }[] {
  return clip.get("jump").items.map((jump) => {
    const target = jump.kind === "map" ? jump.get("to") : jump;
    const when = jump.get("when").text;
    return {
      to: target.text,
      target,
      condition: [when && `on ${when}`, jump.get("if").text].filter(Boolean).join(", "),
    };
  });
}

/** Gives each clip the first row in which it and its label fit. Gives the number of rows. */
function stack(clips: Clip[], top: number, scale: number): number {
  const lasts: Clip[] = [];
  const endOf = (clip: Clip, withLabel: boolean) =>
    (clip.at + clip.length) * scale + (withLabel ? overhang(clip, scale) : 0) - 0.5;
  for (const clip of [...clips].sort((a, b) => a.at - b.at)) {
    const left = clip.at * scale;
    const free = lasts.findIndex(
      (last) => endOf(last, last.length * scale < LEAST_FOR_LABEL) <= left,
    );
    const row = free < 0 ? lasts.length : free;
    const before = lasts[row];
    if (before) before.hemmed = endOf(before, true) > left;
    lasts[row] = clip;
    clip.y = top + 2 + row * ROW;
  }
  return Math.max(lasts.length, 1);
}

/** `scale` is in pixels a second. */
export function layOut(timeline: Spot, scale: number): Lane[] {
  const lanes: Lane[] = [];
  let y = 0;
  const add = (kind: Lane["kind"], spot: Spot, title: string, nested = false) => {
    const holdsClips = kind === "track" || kind === "loose";
    const clips = holdsClips ? spot.get("clips").items.map(clipOf) : [];
    const named = holdsClips ? [] : spot.get(kind === "marks" ? "marks" : "sections").entries;
    const marks = named
      .map((mark) => ({ spot: mark, at: timeOf(mark), y }))
      .sort((a, b) => a.at - b.at);
    const height = holdsClips ? stack(clips, y, scale) * ROW + 4 : ROW - 2;
    lanes.push({ kind, spot, title, nested, y, height, clips, marks });
    y += height;
  };
  const addTracks = (owner: Spot) =>
    owner
      .get("tracks")
      .items.forEach((one, i) =>
        add("track", one, one.get("name").text || `Track ${i + 1}`, owner !== timeline),
      );
  if (timeline.get("marks").entries.length > 0) add("marks", timeline, "Marks");
  timeline.get("groups").items.forEach((group, index) => {
    add("group", group, group.get("name").text || `Group ${index + 1}`);
    addTracks(group);
  });
  addTracks(timeline);
  if (timeline.get("clips").items.length > 0 || !lanes.some(({ kind }) => kind === "track")) {
    add("loose", timeline, "Clips");
  }
  return lanes;
}

export function lengthOf(timeline: Spot, lanes: Lane[]): number {
  const ends = lanes.flatMap(({ clips }) => clips.map(({ at, length }) => at + length));
  return secondsOf(timeline.get("length").text) ?? ends.reduce((a, b) => Math.max(a, b), 0);
}

export const holdsClips = ({ kind }: Lane) => kind === "track" || kind === "loose";
