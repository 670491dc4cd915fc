// A play's state, and its clock. The program runs only the frames that the page asks for.
import { create } from "zustand";

import { call, Forgotten, messageOf } from "../api";
import type { Pack } from "../pack/pack";
import { useEnlarged } from "../preview/enlarged";
import { useRecording } from "../state/recording";
import { notify, useStudio } from "../state/studio";
import type { Input, Lineup, SeatView, SentInput, Wishes } from "./routes";

interface Play {
  /** The preview shows it. It lasts while the preview shows something else. */
  open: boolean;
  /** Until then, it is lined up again whenever the pack or the wishes change. */
  begun: boolean;
  wishes: Wishes;
  lineup?: Lineup;
  /** As it was when the match was lined up. */
  pack?: Pack;
  seat?: SeatView;
  /** The id of the unit that the designer has chosen to play; 0 for the hero. */
  actor: number;
  /** The last press that the gate dropped, and the second of the match at which it did. */
  refusal?: SeatView["dropped"][number] & { second: number };
}

/** After a longer stall, the match goes on from where it was. */
const LONGEST_STEP_MS = 250;

export const usePlay = create<Play>(() => ({
  open: false,
  begun: false,
  wishes: { hero: "", team: 0, seats: 0, seed: 1, watching: false },
  actor: 0,
}));
const { getState: get, setState: set } = usePlay;

let outbox: SentInput[] = [];
/** The match's milliseconds, as of a time of the page's. */
let clock = { match: 0, page: 0 };
/** The end of the last request, since two at once could arrive out of order. */
let turn: Promise<unknown> = Promise.resolve();

function matchTime(): number {
  const passed = Math.min(performance.now() - clock.page, LONGEST_STEP_MS);
  return clock.match + passed * useRecording.getState().speed;
}

export function send(input: Input): void {
  // What is let go in a pause is let go as soon as the match goes on.
  const at = useRecording.getState().driven ? Math.round(matchTime()) : 0;
  outbox.push({ ...input, at, actor: get().actor });
}

/** Runs that many frames, or as many as the program has time for, and shows the last. */
async function advance(lineup: Lineup, frames: number): Promise<void> {
  const { recording } = lineup;
  const { team } = useRecording.getState();
  const { actor } = get();
  const inputs = outbox.splice(0);
  const answer = turn.then(() => call("play", { recording, frames, inputs, team, actor }));
  turn = answer.catch(() => undefined);
  const { summary, shots, ...seat } = await answer;
  if (get().lineup !== lineup || !get().open) return;
  const dropped = seat.dropped.at(-1);
  set({
    seat,
    // One that is gone, or no longer obeys, gives way to the hero.
    ...(actor === get().actor && actor !== seat.actor && { actor: 0 }),
    ...(dropped && { refusal: { ...dropped, second: summary.frames / summary.hz } }),
  });
  useRecording.setState({ summary, pack: get().pack, shot: shots[0], frame: summary.frames - 1 });
}

function fail(error: unknown): void {
  pause();
  if (error instanceof Forgotten) {
    notify("warning", "The studio no longer holds that match, so here is a new one");
    startOver();
  } else if (!(error instanceof TypeError)) {
    useRecording.setState({ error: messageOf(error) });
  }
}

/** Makes the match ready at its first frame, unless it is no longer `wanted`. */
export async function lineUp(pack: Pack, hz: number, wanted: () => boolean): Promise<void> {
  const { wishes } = get();
  try {
    const lineup = await call("begin", { ...wishes, files: pack.files, hz });
    if (!wanted()) return;
    outbox = [];
    set({ lineup, pack, actor: 0, seat: undefined, refusal: undefined });
    useRecording.setState({ error: undefined, unit: 0, team: wishes.watching ? 0 : lineup.team });
    await advance(lineup, 1);
  } catch (error) {
    if (!wanted()) return;
    fail(error);
    // An edit may have taken away the hero or the team that was wished for.
    if (wishes.hero || wishes.team) set({ wishes: { ...wishes, hero: "", team: 0 } });
  }
}

let runs = 0;

export async function resume(): Promise<void> {
  const { lineup, seat } = get();
  const { summary, driven } = useRecording.getState();
  if (!lineup || !seat || seat.over || summary?.recording !== lineup.recording || driven) return;
  const run = ++runs;
  const { hz } = summary;
  const ran = () => useRecording.getState().summary?.frames ?? 0;
  const setClock = (match: number) => (clock = { match, page: performance.now() });
  const isRunning = () => run === runs && useRecording.getState().driven;
  set({ begun: true });
  useRecording.setState({ driven: true, playing: false, error: undefined });
  if (!get().wishes.watching) useRecording.setState({ unit: 0 });
  setClock(((ran() - 1) * 1000) / hz);
  try {
    while (isRunning() && !get().seat?.over) {
      const due = Math.floor((setClock(matchTime()).match * hz) / 1000) + 1;
      if (due > ran()) await advance(lineup, due - ran());
      // Where the program can't keep up, the match slows down.
      if (due > ran()) setClock(((ran() - 1) * 1000) / hz);
      await new Promise(requestAnimationFrame);
    }
    if (isRunning()) pause();
  } catch (error) {
    fail(error);
  }
}

/** The logs and the inspector then turn to the played unit. */
export function pause(): void {
  const { seat, wishes } = get();
  if (useRecording.getState().driven)
    useRecording.setState({ driven: false, ...(!wishes.watching && { unit: seat?.actor ?? 0 }) });
}

export function startOver(): void {
  pause();
  set({ begun: false, seat: undefined });
}

export function openPlay(): void {
  const { open, begun, lineup, wishes } = get();
  if (open) return;
  set({ open: true });
  useEnlarged.setState(true);
  useRecording.setState({ playing: false, unit: 0, error: undefined });
  if (!begun || !lineup) return;
  useRecording.setState({ team: wishes.watching ? 0 : lineup.team });
  advance(lineup, 0).catch(fail);
}

export function closePlay(): void {
  if (!get().open) return;
  set({ open: false });
  useRecording.setState({ driven: false, frame: 0, unit: 0, team: 0 });
}

useStudio.subscribe(({ subject }, before) => {
  if (subject !== before.subject) set(usePlay.getInitialState(), true);
});
