import { Magnet, Maximize2, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useMemo, useState } from "react";

import type { View } from "../pack/pack";
import type { Address, Spot } from "../pack/spot";
import { edit, select, usePack, useStudio } from "../state/studio";
import { startsWith } from "../text/edit";
import { Button, Select, track, useSize } from "../ui/controls";
import { EditorBar } from "../ui/Definition";
import { useSelectionInView } from "../ui/inView";
import { useKeys } from "../ui/shortcuts";
import { useDragging } from "./dragging";
import { addClip, addMark, gridFor, modelOf, retime, snap, spelledTimes } from "./edits";
import { Lanes } from "./Lanes";
import { holdsClips, layOut, lengthOf, overhang, type Clip, type Lane } from "./layout";
import { Playhead, playheadIn, scrubber } from "./Playhead";
import { RateRuler, SecondsRuler, useLandings, type Span } from "./Rulers";
import { TimelineInspector, type Chosen } from "./TimelineInspector";

/** The width of the lanes' names, and the margin after them; timeline.css has the same. */
const HEAD = 136;
const INSET = 12;
/** Likewise the heights of the seconds, with a margin, and of each rate's ruler. */
const RULERS_TOP = 30;
const RULER = 17;
const USUAL_RULERS = [15, 30, 60];
const MOST_ZOOM = 512;

function choose(lanes: Lane[], selection: Address | undefined): Chosen {
  const holds = ({ spot }: { spot: Spot }) =>
    selection !== undefined && startsWith(selection.path, spot.path);
  for (const lane of lanes) {
    const [clip, mark] = [lane.clips.find(holds), lane.marks.find(holds)];
    if (clip ?? mark) return { lane, clip, mark };
  }
  return {
    lane: lanes.findLast((lane) => (lane.kind === "track" || lane.kind === "group") && holds(lane)),
  };
}

/** Pixels a second at which all of it shows, the labels beside short clips included. */
function fittingScale(timeline: Spot, width: number): number {
  const lanes = layOut(timeline, 1);
  const room = Math.max(width - HEAD - INSET - 8, 200);
  let scale = room / ((lengthOf(timeline, lanes) || 1) * 1.12);
  for (const clip of lanes.flatMap(({ clips }) => clips)) {
    scale = Math.min(
      scale,
      Math.max(room - overhang(clip, scale), room / 2) / (clip.at + clip.length),
    );
  }
  return scale;
}

export function TimelineEditor({ view }: { view: View }) {
  const pack = usePack();
  const selection = useStudio((studio) => studio.selection);
  const timeline = useMemo(() => pack.at(view), [pack, view]);
  const [{ width }, scrollerRef, scroller] = useSize();
  const [scrolled, setScrolled] = useState(0);
  const [zoom, setZoom] = useState(1);
  // What the zoom is relative to. It doesn't follow edits, or a dropped clip would jump away.
  const [fitted, setFitted] = useState(timeline);
  const [snapping, setSnapping] = useState("auto");
  const [rulers, setRulers] = useState(USUAL_RULERS);

  const scale = useMemo(() => fittingScale(fitted, width), [fitted, width]) * zoom;
  const lanes = useMemo(() => layOut(timeline, scale), [timeline, scale]);
  const chosen = choose(lanes, selection);
  useSelectionInView(
    width > 0 ? scroller : null,
    ".lanes .selected:not(.jump)",
    (chosen.clip ?? chosen.mark)?.at,
  );
  const clips = lanes.flatMap((lane) => lane.clips);
  const { drag, shown, length, dragClip, dragMark, dragEnd } = useDragging(
    timeline,
    lanes,
    scale,
    snapping,
  );
  const rates = [...new Set([...USUAL_RULERS, ...pack.rates])].sort((a, b) => a - b);
  const xOf = (seconds: number) => HEAD + INSET + seconds * scale;
  const secondsAt = ({ clientX }: { clientX: number }) =>
    (clientX -
      (scroller?.getBoundingClientRect().left ?? 0) +
      (scroller?.scrollLeft ?? 0) -
      xOf(0)) /
    scale;
  const window = { scale, from: (scrolled - INSET) / scale, to: (scrolled + width - HEAD) / scale };
  const extent = shown
    .flatMap((lane) => [
      ...lane.clips.map((clip) => xOf(clip.at + clip.length) + overhang(clip, scale)),
      ...lane.marks.map(({ at }) => xOf(at)),
    ])
    .reduce((a, b) => Math.max(a, b), xOf(length) + 24);

  const spanOf = (clip: Clip): Span => {
    const times = drag?.spot === clip.spot ? drag : clip;
    return spelledTimes(clip.spot, times.at, times.length, drag?.hz);
  };
  const landings = useLandings(clips.map(spanOf), rulers);
  const framesOf = (some: (typeof landings)[number][], ruler: number) =>
    some.flatMap((span) => span[ruler]?.slice(0, 2) ?? []);

  const zoomBy = (
    factor: number,
    clientX = (scroller?.getBoundingClientRect().left ?? 0) + xOf(0),
  ) => {
    const next = Math.max(1 / 16, Math.min(zoom * factor, MOST_ZOOM));
    const left = (scroller?.scrollLeft ?? 0) + secondsAt({ clientX }) * scale * (next / zoom - 1);
    setZoom(next);
    requestAnimationFrame(() => scroller?.scrollTo({ left }));
  };
  useEffect(() => {
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-event.deltaY / 300), event.clientX);
    };
    scroller?.addEventListener("wheel", onWheel, { passive: false });
    return () => scroller?.removeEventListener("wheel", onWheel);
  });

  const addAt = (lane: Lane, seconds: number) => {
    const grid = gridFor(snapping, scale, lane.clips[0] ? modelOf(lane.clips[0].spot) : "");
    const at = snap(seconds, grid, [], scale);
    edit((draft) =>
      select(
        holdsClips(lane)
          ? addClip(draft, timeline, lane, at, grid.hz)
          : addMark(
              draft,
              lanes,
              lane.spot,
              lane.kind === "group" ? "sections" : "marks",
              at,
              grid.hz,
            ),
      ),
    );
  };
  const group = lanes.findLast(
    (lane) =>
      lane.kind === "group" && chosen.lane && startsWith(chosen.lane.spot.path, lane.spot.path),
  );
  const add = (what: string) => {
    const at = chosen.clip ? chosen.clip.at + chosen.clip.length : (playheadIn(timeline) ?? 0);
    const lane =
      what === "section"
        ? (group ?? lanes.find(({ kind }) => kind === "group"))
        : chosen.lane && holdsClips(chosen.lane)
          ? chosen.lane
          : lanes.findLast(holdsClips);
    if ((what === "clip" || what === "section") && lane) return addAt(lane, at);
    edit((draft) => {
      if (what === "mark") select(addMark(draft, lanes, timeline, "marks", at));
      if (what === "track")
        select(draft.insert((group?.spot ?? timeline).get("tracks"), { name: "track", clips: [] }));
      if (what === "group")
        select(
          draft.insert(timeline.get("groups"), {
            name: "group",
            tracks: [{ name: "track", clips: [] }],
          }),
        );
    });
  };

  const doomed = (chosen.clip ?? chosen.mark ?? chosen.lane)?.spot;
  const remove =
    doomed &&
    (() =>
      edit((draft) => {
        draft.remove(doomed);
        select();
      }));
  const nudge = (steps: number) => {
    const { clip } = chosen;
    if (!clip) return undefined;
    const grid = gridFor(snapping, scale, modelOf(clip.spot));
    const at = snap(clip.at + steps * grid.step, grid, [], scale);
    return () => edit((draft) => retime(draft, timeline, clip, at, clip.length, grid.hz));
  };
  useKeys({ Delete: remove, ArrowLeft: nudge(-1), ArrowRight: nudge(1) });

  const scrub = (press: React.PointerEvent) => {
    const show = scrubber(timeline);
    show(secondsAt(press));
    track(press, (event) => show(secondsAt(event)));
  };
  const fit = () => {
    setFitted(timeline);
    setZoom(1);
  };

  return (
    <>
      <section className="editor">
        <EditorBar view={view}>
          <Button
            label="+ Clip"
            hint="After the selected clip, or else at the playhead"
            onClick={() => add("clip")}
          />
          <Select
            label="More"
            options={[
              "track",
              "group",
              "mark",
              ...(lanes.some(({ kind }) => kind === "group") ? ["section"] : []),
            ]}
            onPick={add}
          />
          <label className="inline" title="What a dragged edge snaps to. Hold Alt not to snap.">
            <Magnet />
            <Select
              label="Snap"
              value={snapping}
              options={[
                { value: "auto", text: "Grid and edges" },
                ...rates.map((hz) => ({ value: String(hz), text: `${hz} Hz frames` })),
                { value: "off", text: "No snapping" },
              ]}
              onPick={setSnapping}
            />
          </label>
          <Button bare icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(1 / 1.5)} />
          <Button bare icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(1.5)} />
          <Button bare icon={Maximize2} label="Fit" onClick={fit} />
        </EditorBar>
        <div
          className="scroll timeline"
          ref={scrollerRef}
          style={{ scrollPaddingTop: RULERS_TOP + rulers.length * RULER }}
          onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollLeft)}
        >
          <div
            className="canvas"
            style={{ width: extent }}
            onPointerDown={({ target, currentTarget }) => target === currentTarget && select()}
          >
            <div className="rulers" onPointerDown={scrub}>
              <div className="ruler">
                <span className="head" onPointerDown={(event) => event.stopPropagation()}>
                  <Select
                    label="Rulers"
                    options={rates.map((hz) => ({
                      value: String(hz),
                      text: `${rulers.includes(hz) ? "Hide" : "Show"} ${hz} Hz`,
                    }))}
                    onPick={(hz) =>
                      setRulers(
                        rates.filter((rate) => rulers.includes(rate) !== (rate === Number(hz))),
                      )
                    }
                  />
                </span>
                <SecondsRuler window={window} />
              </div>
              {rulers.map((hz, ruler) => (
                <div
                  key={hz}
                  className="ruler"
                  title={`The frame that reports each edge at ${hz} ticks a second`}
                >
                  <span className="head">frame at {hz} Hz</span>
                  <RateRuler
                    hz={hz}
                    window={window}
                    frames={framesOf(landings, ruler)}
                    chosen={framesOf(
                      landings.filter((_, index) => clips[index] === chosen.clip),
                      ruler,
                    )}
                  />
                </div>
              ))}
            </div>
            <div className="beyond" style={{ left: xOf(length) }}>
              <i title="Drag to set the timeline's length" onPointerDown={dragEnd} />
            </div>
            <Lanes
              lanes={shown}
              scale={scale}
              length={length}
              chosen={chosen}
              onLane={(lane) => select(lane.spot === timeline ? undefined : lane.spot)}
              onAdd={(lane, event) => addAt(lane, secondsAt(event))}
              onClip={dragClip}
              onMark={dragMark}
            />
            <Playhead timeline={timeline} empty={length === 0} xOf={xOf} />
          </div>
        </div>
      </section>
      <TimelineInspector view={view} chosen={chosen} onDelete={remove} />
    </>
  );
}
