// The logs. The program holds all their lines and filters them, and sends a window of those.
import { useEffect, useRef, useState } from "react";

import { call, type Cause, type Log, type LogFilter, type LogLine, type Routes } from "../api";
import { failRecording, pauseAt, useRecording } from "./recording";
import { reveal, useStudio } from "./studio";

const WINDOW_ROWS = 150;
/** How many rows a turn of the window keeps, and how near its end a moving playhead may come. */
const OVERLAP_ROWS = 30;

/**
 * The newest answer about the recording, which is asked for again as the recording grows. Requests wait their
 * turn, and those that are outdated by then are never made.
 */
export function useAnswer<Route extends "log" | "inputs" | "excerpt">(
  route: Route,
  request: Omit<Routes[Route][0], "recording"> | undefined,
): Routes[Route][1] | undefined {
  const recording = useRecording(({ summary, driven }) =>
    driven ? undefined : summary?.recording,
  );
  const frames = useRecording(({ summary }) => summary?.frames);
  const key =
    request && recording !== undefined && JSON.stringify({ ...request, recording, frames });
  const [answer, setAnswer] = useState<{ key: string; value?: Routes[Route][1] }>();
  const busy = useRef(false);
  useEffect(() => {
    if (!key || busy.current || answer?.key === key) return;
    busy.current = true;
    void call(route, JSON.parse(key) as Routes[Route][0])
      .catch(
        (error) =>
          void (useRecording.getState().summary?.recording === recording && failRecording(error)),
      )
      .then((value) => {
        busy.current = false;
        setAnswer((old) => ({ key, value: value ?? old?.value }));
      });
  }, [route, key, recording, answer]);
  return frames === undefined ? undefined : answer?.value;
}

function covers({ first, total, lines }: Log, frame: number, margin: number): boolean {
  const [from = 0, to = 0] = [lines[0]?.frame, lines.at(-1 - margin)?.frame];
  return (first === 0 || frame >= from) && (first + lines.length === total || frame <= to);
}

interface Anchor {
  frame: number;
  /** If the window was turned away from the playhead: its first line, and the one to keep in view. */
  first?: number;
  kept?: number;
  filter: string;
}

/** The window stays as it is while the playhead is in it, so that no row moves under a click. */
export function useLog(filter: LogFilter) {
  const frame = useRecording((recording) => recording.frame);
  const moving = useRecording(({ playing, following }) => playing || following);
  const name = JSON.stringify(filter);
  const [anchor, setAnchor] = useState<Anchor>({ frame, filter: name });
  if (anchor.filter !== name) setAnchor({ frame, filter: name });
  const log = useAnswer("log", {
    ...filter,
    frame: anchor.frame,
    first: anchor.first,
    rows: WINDOW_ROWS,
  });
  const isLeft = log && frame !== anchor.frame && !covers(log, frame, moving ? OVERLAP_ROWS : 0);
  useEffect(() => {
    if (isLeft) setAnchor({ frame, filter: name });
  }, [isLeft, frame, name]);
  const turn = (way: 1 | -1) =>
    log &&
    setAnchor({
      frame,
      filter: name,
      first: Math.max(log.first + way * (WINDOW_ROWS - OVERLAP_ROWS), 0),
      kept: way < 0 ? log.first : log.first + log.lines.length,
    });
  return { log, turn, kept: frame === anchor.frame ? anchor.kept : undefined };
}

/** Where a cause is written, in the pack that the preview played. */
export function spotOf(cause: Cause, { pack } = useRecording.getState()) {
  const address = pack?.around(cause);
  const spot = address && pack?.at(address);
  return cause.key && spot?.get(cause.key).value ? spot.get(cause.key) : spot;
}

/** Opens a line's cause in its editor, at the line's frame and for the line's unit. */
export function followCause({ frame, id, cause }: LogLine): void {
  const spot = cause && spotOf(cause);
  if (!spot) return;
  const { detour, unit } = useRecording.getState();
  const { page } = useStudio.getState();
  pauseAt(frame);
  reveal({ file: spot.file, path: spot.path }, cause.file, cause.line);
  useRecording.setState({
    performer: id,
    unit: unit === 0 ? 0 : id,
    detour: { from: detour?.to === page ? detour.from : page, to: useStudio.getState().page },
  });
}
