// Dragging a timeline's clips, marks and end: where each is meanwhile, and what a drop writes.
import { useState } from "react";

import type { Draft, Spot } from "../pack/spot";
import { edit, select } from "../state/studio";
import { spell } from "../text/time";
import { track } from "../ui/controls";
import { gridFor, modelOf, retime, snap } from "./edits";
import type { Grip } from "./Lanes";
import { holdsClips, lengthOf, timeOf, type Clip, type Lane, type Mark } from "./layout";

/** Where something is while it is being dragged. */
interface Drag {
  spot: Spot;
  at: number;
  length: number;
  hz?: number;
  /** Another lane that a clip is over. */
  lane?: Lane;
}

function dragged(lanes: Lane[], drag: Drag | undefined): Lane[] {
  if (!drag) return lanes;
  const { spot, at, length } = drag;
  return lanes.map((lane) => ({
    ...lane,
    marks: lane.marks.map((mark) => (mark.spot === spot ? { ...mark, at } : mark)),
    clips: lane.clips.map((clip) =>
      clip.spot === spot ? { ...clip, at, length, y: drag.lane ? drag.lane.y + 2 : clip.y } : clip,
    ),
  }));
}

export function useDragging(timeline: Spot, lanes: Lane[], scale: number, snapping: string) {
  const [drag, setDrag] = useState<Drag>();
  const clips = lanes.flatMap((lane) => lane.clips);
  const shown = dragged(lanes, drag);
  const length = drag?.spot === timeline ? drag.at : lengthOf(timeline, shown);

  /** `place` says where the pointer has taken it, and `drop` writes that down. */
  const startDrag = (
    press: React.PointerEvent,
    spot: Spot,
    model: string,
    place: (
      seconds: number,
      snapped: (time: number, span?: number) => number,
      event: PointerEvent,
    ) => Omit<Drag, "spot">,
    drop: (draft: Draft, drag: Drag) => void,
  ) => {
    const edges = lanes.flatMap((lane) => [
      ...lane.clips
        .filter((clip) => clip.spot !== spot)
        .flatMap((clip) => [clip.at, clip.at + clip.length]),
      ...lane.marks.filter((mark) => mark.spot !== spot).map(({ at }) => at),
    ]);
    let last: Drag | undefined;
    track(
      press,
      (event, dx) => {
        const mode = event.altKey ? "off" : snapping;
        const grid = gridFor(mode, scale, model);
        const snapped = (time: number, span = 0) =>
          snap(
            time,
            grid,
            mode === "auto" ? [...edges, ...edges.map((edge) => edge - span)] : [],
            scale,
          );
        last = { spot, hz: grid.hz, ...place(dx / scale, snapped, event) };
        setDrag(last);
      },
      (dropped) => {
        setDrag(undefined);
        if (dropped) edit((draft) => last && drop(draft, last));
      },
    );
  };

  const dragClip = (clip: Clip, grip: Grip, press: React.PointerEvent) => {
    select(clip.spot);
    const end = clip.at + clip.length;
    const least = gridFor(snapping, scale, modelOf(clip.spot)).step;
    startDrag(
      press,
      clip.spot,
      modelOf(clip.spot),
      (seconds, snapped, event) => {
        if (grip === "end") {
          const span = snapped(end + seconds) - clip.at;
          return { at: clip.at, length: span > 1e-9 ? span : Math.min(least, clip.length) };
        }
        if (grip === "start") {
          const at = snapped(clip.at + seconds);
          return at < end - 1e-9
            ? { at, length: end - at }
            : { at: end - Math.min(least, clip.length), length: Math.min(least, clip.length) };
        }
        const y = clip.y + 11 + event.clientY - press.clientY;
        const lane = lanes.find(
          (one) =>
            holdsClips(one) && !one.clips.includes(clip) && y >= one.y && y < one.y + one.height,
        );
        return {
          at: Math.abs(seconds * scale) < 4 ? clip.at : snapped(clip.at + seconds, clip.length),
          length: clip.length,
          lane,
        };
      },
      (draft, to) => {
        retime(draft, timeline, clip, to.at, to.length, to.hz);
        if (to.lane) select(draft.move(clip.spot, to.lane.spot.get("clips")));
      },
    );
  };

  /** A mark, a section or the timeline's end: `holder` is dragged, and `time` is what it writes. */
  const dragTime = (
    holder: Spot,
    time: Spot,
    from: number,
    least: number,
    press: React.PointerEvent,
  ) =>
    startDrag(
      press,
      holder,
      time.text,
      (seconds, snapped) => ({ at: Math.max(snapped(from + seconds), least), length: 0 }),
      (draft, to) => draft.put(time, spell(to.at, time.text, to.hz)),
    );
  const dragMark = ({ spot }: Mark, press: React.PointerEvent) => {
    select(spot);
    dragTime(spot, spot, timeOf(spot), 0, press);
  };
  const dragEnd = (press: React.PointerEvent) =>
    dragTime(
      timeline,
      timeline.get("length"),
      length,
      clips.reduce((most, clip) => Math.max(most, clip.at + clip.length), 0),
      press,
    );

  return { drag, shown, length, dragClip, dragMark, dragEnd };
}
