// Where the preview is in a timeline, and the way to move it there.
import { useEffect } from "react";

import type { Spot } from "../pack/spot";
import { Unplayed } from "../preview/Unplayed";
import { isRunOf, pauseAt, unitsByInterest, useRecording, usePerformer } from "../state/recording";
import { useStudio } from "../state/studio";

type Recording = ReturnType<typeof useRecording.getState>;

function runIn(recording: Recording, timeline: Spot) {
  return unitsByInterest(recording)
    .flatMap(({ timelines }) => timelines)
    .find((run) => isRunOf(run, timeline, recording.pack));
}

export const playheadIn = (timeline: Spot) => runIn(useRecording.getState(), timeline)?.at;

/** Gives a function that shows the frame in which the current play, or else the first, is at a time. */
export function scrubber(timeline: Spot): (seconds: number) => void {
  const recording = useRecording.getState();
  const current = runIn(recording, timeline);
  const known = current
    ? { ...current, frame: recording.shot?.frame ?? 0 }
    : recording.firstRuns.find((run) => isRunOf(run, timeline, recording.pack));
  return (seconds) =>
    known &&
    pauseAt(known.frame + (Math.max(seconds, 0) - known.at) * (recording.summary?.hz ?? 0));
}

export function Playhead({
  timeline,
  empty,
  xOf,
}: {
  timeline: Spot;
  empty: boolean;
  xOf: (seconds: number) => number;
}) {
  const at = useRecording((recording) => runIn(recording, timeline)?.at);
  const firstRun = useRecording(
    (recording) => recording.firstRuns.find((run) => isRunOf(run, timeline, recording.pack))?.frame,
  );
  usePerformer((unit, recording) =>
    unit.timelines.some((run) => isRunOf(run, timeline, recording.pack)),
  );
  const known = firstRun !== undefined;
  // On opening, go to where the preview plays it, unless a log's line has said where.
  useEffect(() => {
    const recording = useRecording.getState();
    const wasLedHere = recording.detour?.to === useStudio.getState().page;
    if (firstRun !== undefined && !wasLedHere && !recording.playing && !runIn(recording, timeline))
      pauseAt(firstRun);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- An edit must not move the playhead.
  }, [known]);
  if (!empty && !known && at === undefined) return <Unplayed noun="timeline" />;
  return at === undefined ? null : (
    <div className="playhead" data-seconds={at} style={{ left: xOf(at) }} />
  );
}
