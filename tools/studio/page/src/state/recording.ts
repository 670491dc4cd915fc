// The preview's playhead, and the frames and log lines that the program has sent for it.
import { useEffect } from "react";
import { create } from "zustand";

import { call, Forgotten, messageOf } from "../api";
import type { SoloRoles, FirstRun, Run, Shot, Summary, Unit, WallRow } from "../api";
import type { Pack } from "../pack/pack";
import type { Stage } from "../pack/solo";
import type { Spot } from "../pack/spot";
import type { Page } from "./studio";

interface Recording {
  summary?: Summary;
  /** The pack as it was when the recording was made, which is what its places refer to. */
  pack?: Pack;
  /** Why the recording is missing, or older than the pack. */
  error?: string;
  /** Goes up when the recording must be made again. */
  take: number;
  frame: number;
  playing: boolean;
  speed: number;
  /** Stays at the newest frame of an unfinished match, through any pause, until it ends. */
  following: boolean;
  /** Whether the designer has moved the playhead, which then doesn't set out to follow by itself. */
  sought: boolean;
  /** A play is running, which supplies the shots itself and has no time for logs. */
  driven: boolean;
  /** The id of the inspected unit; 0 for none. */
  unit: number;
  /** The id of the unit that last ran what the open editor shows; never a mere projectile. */
  performer: number;
  /** Whose view the arena shows; 0 sees all. */
  team: number;
  map?: { recording: number; walls: WallRow[] };
  hz?: number;
  solo: boolean;
  stage: Stage;
  /** For the solo stage: of one definition, in one version of the pack. */
  soloRoles?: SoloRoles & { star?: string; pack: Pack };
  /** While the page that a log's link led `to` is open, the preview goes on as on the one before. */
  detour?: { from: Page; to: Page };
  shot?: Shot;
  firstRuns: FirstRun[];
  /** The recording that those are of. */
  firstRunsOf?: number;
}

const SHOTS_PER_CHUNK = 16;
const MOST_CHUNKS = 64;

export const useRecording = create<Recording>(() => ({
  take: 0,
  frame: 0,
  playing: false,
  speed: 1,
  following: false,
  sought: false,
  driven: false,
  unit: 0,
  performer: 0,
  team: 0,
  solo: false,
  stage: { pokes: [] },
  firstRuns: [],
}));
const { getState: get, setState: set } = useRecording;

/** A frame that is still loading shows once it has come. */
export function seek(frame: number): void {
  const { frames = 1, loading } = get().summary ?? {};
  const last = loading ? Number.MAX_SAFE_INTEGER : frames - 1;
  set({ frame: Math.max(0, Math.min(Math.round(frame), last)), following: false, sought: true });
}

export function pauseAt(frame: number): void {
  set({ playing: false });
  seek(frame);
}

export function togglePlay(): void {
  const { playing, frame, summary, following } = get();
  if (!playing && !following && summary && frame >= summary.frames - 1 && !summary.unfinished)
    seek(0);
  set({ playing: !playing && !following, following: false, sought: true });
}

/** Shows a recording, or more of the same one. The playhead keeps its time. */
export function showRecording(summary: Summary, pack?: Pack): void {
  const { frame, summary: old, sought } = get();
  const following = get().following || (summary.unfinished && !sought);
  const kept = Math.round((frame * summary.hz) / (old?.hz ?? summary.hz));
  const last = Math.max(summary.frames - 1, 0);
  set({
    summary,
    pack,
    error: undefined,
    following,
    frame: following ? frame : Math.min(kept, summary.loading ? kept : last),
  });
}

export function clearRecording(): void {
  set({ ...useRecording.getInitialState(), take: get().take }, true);
}

export function failRecording(error: unknown): void {
  // The page as a whole says when the program can't be reached.
  if (error instanceof TypeError) return;
  set(error instanceof Forgotten ? { take: get().take + 1 } : { error: messageOf(error) });
}

/** Runs `step` after each change of the recording, but never twice at once. True asks for another turn. */
function follow(step: () => Promise<boolean>): void {
  let busy = false;
  let changed = false;
  let failed: Summary | undefined;
  const run = async () => {
    const { summary } = get();
    changed = true;
    if (busy || summary === failed) return;
    busy = true;
    try {
      while (changed) {
        changed = false;
        if (await step()) changed = true;
      }
    } catch (error) {
      failed = summary;
      failRecording(error);
    }
    busy = false;
  };
  useRecording.subscribe(() => void run());
}

const chunks = new Map<string, Shot[]>();

follow(async () => {
  const { summary, frame, unit, playing, following, map } = get();
  if (!summary || frame >= summary.frames) return false;
  if (map?.recording !== summary.recording) {
    const walls = await call("walls", { recording: summary.recording });
    if (get().summary?.recording === summary.recording)
      set({ map: { recording: summary.recording, walls } });
    return true;
  }
  if (get().driven) return false;
  const team = summary.hasVision ? get().team : 0;
  const ahead = Math.min(
    frame + (playing || following ? SHOTS_PER_CHUNK / 2 : 0),
    summary.frames - 1,
  );
  for (const wanted of [frame, ahead]) {
    const from = wanted - (wanted % SHOTS_PER_CHUNK);
    const key = `${summary.recording} ${unit} ${team} ${from}`;
    const shot = chunks.get(key)?.[wanted - from];
    if (shot) {
      if (wanted !== frame || shot === get().shot) continue;
      set({ shot });
      return true;
    }
    const shots = await call("shots", {
      recording: summary.recording,
      unit,
      team,
      from,
      to: from + SHOTS_PER_CHUNK,
    });
    shots.forEach((one, index) => (one.terrain ??= shots[index - 1]?.terrain));
    chunks.set(key, shots);
    for (const old of [...chunks.keys()].slice(0, -MOST_CHUNKS)) chunks.delete(old);
    // A fast scrub has moved on by now, and this is better to look at than nothing.
    if (wanted === frame && get().summary?.recording === summary.recording)
      set({ shot: shots[frame - from] });
    return true;
  }
  return false;
});

follow(async () => {
  const { summary, pack, firstRunsOf } = get();
  if (!summary || !pack || summary.loading || firstRunsOf === summary.recording) return false;
  const { recording } = summary;
  const firstRuns = await call("firstRuns", { recording });
  if (get().summary?.recording === recording) set({ firstRuns, firstRunsOf: recording });
  return true;
});

/** The units, with the inspected one first: editors follow the first that runs what they show. */
export function unitsByInterest({ shot, unit, performer }: Recording): Unit[] {
  const rank = ({ id }: Unit) => (id === unit ? 0 : id === performer ? 1 : 2);
  return [...(shot?.units ?? [])].sort((a, b) => rank(a) - rank(b));
}

/** Turns the arena to the unit that runs what an editor shows. */
export function usePerformer(performs: (unit: Unit, recording: Recording) => boolean): void {
  const performer = useRecording(
    (recording) =>
      unitsByInterest(recording).find(
        (unit) => (unit.seat !== null || unit.health) && performs(unit, recording),
      )?.id,
  );
  useEffect(() => {
    if (performer) set({ performer });
  }, [performer]);
}

export function isRunOf(run: Run, timeline: Spot, pack: Pack | undefined): boolean {
  const isNamed = timeline.path.length === 2;
  return isNamed ? run.name === timeline.key : pack?.originAt(run.place) === timeline.origin;
}
