// A lane for each seat of a match: when it sent inputs, and which of them came late.
import { memo, useState } from "react";

import type { Input, Seat, Summary } from "../api";
import { seek, useRecording } from "../state/recording";
import { useAnswer } from "../state/log";
import { Button, classes, track } from "../ui/controls";
import { teamColour } from "./figures";

const NEAR_SECONDS = 4;
const WIDTH = 1000;

function totalsOf({ bins }: Seat) {
  return bins.reduce(
    (sum, [inputs, late, worst]) => ({
      inputs: sum.inputs + inputs,
      late: sum.late + late,
      worst: Math.max(sum.worst, worst),
    }),
    { inputs: 0, late: 0, worst: 0 },
  );
}

const Bins = memo(function Bins({ seat, summary }: { seat: Seat; summary: Summary }) {
  const width = (WIDTH * summary.framesPerBin) / summary.frames;
  const most = Math.max(...seat.bins.map(([inputs]) => inputs), 1);
  const bars = (column: 0 | 1) =>
    seat.bins
      .map((bin, index) =>
        bin[column] > 0
          ? `M${index * width} 16v${-Math.max((13 * bin[column]) / most, 3)}h${width - 1}V16z`
          : "",
      )
      .join("");
  return (
    <>
      <path className="sent" d={bars(0)} />
      <path className="late" d={bars(1)} />
    </>
  );
});

/** A late input has a tail back to the frame that it asked for. */
function Ticks({ inputs, xOf }: { inputs: Input[]; xOf: (frame: number) => number }) {
  const tick = ([frame]: Input) => `M${xOf(frame) - 1} 2h2v14h-2z`;
  const tail = (input: Input) => {
    const [frame, , late] = input;
    return `${tick(input)}M${xOf(frame)} 10H${xOf(frame - late)}v-2H${xOf(frame)}z`;
  };
  return (
    <>
      <path className="sent" d={inputs.map(tick).join("")} />
      <path
        className="late"
        d={inputs
          .filter(([, , late]) => late > 0)
          .map(tail)
          .join("")}
      />
    </>
  );
}

export function Seats({ summary, marks }: { summary: Summary; marks: number[] }) {
  const frame = useRecording((recording) => recording.frame);
  const unit = useRecording((recording) => recording.unit);
  const [near, setNear] = useState(false);
  const span = near ? 2 * NEAR_SECONDS * summary.hz : Math.max(summary.frames, 1);
  const from = near ? frame - span / 2 : 0;
  const xOf = (at: number) => ((at - from) / span) * WIDTH;
  // By whole seconds, so that playing asks only once a second.
  const start = Math.max(Math.floor(from / summary.hz), 0) * summary.hz;
  const inputs = useAnswer(
    "inputs",
    near ? { from: start, to: start + span + 2 * summary.hz } : undefined,
  );
  const scrub = (press: React.PointerEvent) => {
    const { left, width } = press.currentTarget.getBoundingClientRect();
    const show = ({ clientX }: { clientX: number }) =>
      seek(from + ((clientX - left) / width) * span);
    show(press);
    track(press, show);
  };
  return (
    <section className="seats" aria-label="Seats">
      <div className="seat heading">
        <span>Seat</span>
        <span>Inputs</span>
        <span>Late</span>
        <span>Worst</span>
        <span className="key">
          <i className="sent" /> on time <i className="late" /> late
          <span className="spacer" />
          <span className="joined">
            <Button label="Whole match" pressed={!near} onClick={() => setNear(false)} />
            <Button label={`± ${NEAR_SECONDS} s`} pressed={near} onClick={() => setNear(true)} />
          </span>
        </span>
      </div>
      <div className="scroll">
        {summary.seats.map((seat, index) => {
          const { inputs: sent, late, worst } = totalsOf(seat);
          return (
            <div
              key={index}
              className={classes("seat", seat.unit === unit && "current")}
              onClick={() => useRecording.setState({ unit: seat.unit })}
            >
              <button>
                <i className="dot" style={{ background: teamColour(seat.team) }} />
                {seat.name}
              </button>
              <span>{sent.toLocaleString("en")}</span>
              <span className={late > 0 ? "warning" : "faint"}>{late.toLocaleString("en")}</span>
              <span className={late > 0 ? "warning" : "faint"}>
                {late > 0 ? `${Math.round((worst * 1000) / summary.hz)} ms` : "–"}
              </span>
              <svg viewBox={`0 0 ${WIDTH} 16`} preserveAspectRatio="none" onPointerDown={scrub}>
                {near ? (
                  <Ticks inputs={inputs?.filter(([, one]) => one === index) ?? []} xOf={xOf} />
                ) : (
                  <Bins seat={seat} summary={summary} />
                )}
                <path className="desync" d={marks.map((mark) => `M${xOf(mark)} -4V20`).join("")} />
                <path className="now" d={`M${xOf(frame)} -4V20`} />
              </svg>
            </div>
          );
        })}
      </div>
    </section>
  );
}
