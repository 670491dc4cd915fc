// A whole recording's gate verdicts, other events or inputs, shown round the playhead.
import { memo, useLayoutEffect, useRef, useState } from "react";

import type { LogKind, LogLine } from "../api";
import { pauseAt, useRecording } from "../state/recording";
import { followCause, spotOf, useLog } from "../state/log";
import { clock, decimal } from "../text/time";
import { classes, count } from "../ui/controls";

const KINDS = {
  gate: {
    only: "Only blocked",
    hint: "Presses that were dropped or deferred, and triggers that no transition took",
    none: "No message reaches the gate.",
  },
  input: { only: "Only late", hint: "Inputs that missed their frame", none: "No inputs." },
  event: { only: "Only damage", hint: undefined, none: "Nothing happens." },
};

interface LineProps {
  line: LogLine;
  hz: number;
  /** For a replay, whose pack is in no editor. */
  onCause?: (line: LogLine) => void;
}

function Where({ line, onCause }: LineProps) {
  const pack = useRecording((recording) => recording.pack);
  const { cause } = line;
  if (!cause || !(pack ? spotOf(cause) : onCause)) return null;
  return (
    <button
      className="link"
      title={`${cause.file}:${cause.line}`}
      onClick={() => (onCause ?? followCause)(line)}
    >
      {`${cause.file.split("/").at(-1)}:${cause.line}`}
    </button>
  );
}

function Story(props: LineProps) {
  const { event, name, skill, verdict, why, other, amount, late = 0, aim, release } = props.line;
  if (event === "input") {
    return (
      <>
        <td>{release ? `${name} released` : name}</td>
        <td>
          {late > 0 ? (
            <b className="badge defer" title={count(late, "frame")}>
              {Math.round((late * 1000) / props.hz)} ms late
            </b>
          ) : (
            <span className="faint">on time</span>
          )}
        </td>
        <td className="faint">
          {aim?.map((axis) => decimal(axis, Math.abs(axis) > 1 ? 0 : 2)).join(", ")}
        </td>
      </>
    );
  }
  if (event === "gate") {
    return (
      <>
        <td>{name}</td>
        <td className="why">
          <b className={`badge ${verdict}`}>{verdict}</b>{" "}
          {why ?? (skill !== name && !name.endsWith(` ${skill}`) && skill)} <Where {...props} />
        </td>
      </>
    );
  }
  const tails: Record<string, string | undefined> = {
    damage: `${decimal(Number(amount), 1)} ${name === "default" ? "" : name} from ${other}`,
    heal: `${decimal(Number(amount), 1)} ${name} from ${other}`,
    hit: `by ${other}`,
    status: amount === "0" ? `${name} ends` : amount === "1" ? name : `${name} × ${amount}`,
    score: amount,
    win: name || `team ${amount}`,
    spawn: other && `by ${other}`,
    despawn: "",
  };
  return (
    <>
      <td>
        <b className={classes("badge", (event === "full" || event === "cutoff") && "drop")}>
          {event}
        </b>
      </td>
      <td className="why">{event in tails ? tails[event] : name}</td>
    </>
  );
}

const Line = memo(function Line({ tense, ...props }: LineProps & { tense: string }) {
  const { frame, unit } = props.line;
  return (
    <tr className={tense} onClick={() => pauseAt(frame)}>
      <td className="faint" title={`Frame ${frame}`}>
        {clock(frame / props.hz)}
      </td>
      <td>{unit}</td>
      <Story {...props} />
    </tr>
  );
});

function Check(props: { label: string; hint?: string; on: boolean; set: (on: boolean) => void }) {
  return (
    <label className="inline" title={props.hint}>
      <input type="checkbox" checked={props.on} onChange={() => props.set(!props.on)} />
      {props.label}
    </label>
  );
}

export function Log({ kind, onCause }: { kind: LogKind } & Pick<LineProps, "onCause">) {
  const hz = useRecording((recording) => recording.summary?.hz ?? 30);
  const loading = useRecording((recording) => recording.summary?.loading);
  const hasSeats = useRecording(
    (recording) => kind !== "input" && Boolean(recording.summary?.seats.length),
  );
  const frame = useRecording((recording) => recording.frame);
  const selected = useRecording((recording) => recording.unit);
  const name = useRecording(
    ({ shot, summary, unit }) =>
      shot?.units.find(({ id }) => id === unit)?.name ??
      summary?.seats.find((seat) => seat.unit === unit)?.name,
  );
  const [onlyOdd, setOnlyOdd] = useState(false);
  const [onlyPlayers, setOnlyPlayers] = useState(false);
  const [onlySelected, setOnlySelected] = useState(true);
  const [text, setText] = useState("");
  const unit = onlySelected ? selected : 0;
  const { log, turn, kept } = useLog({ kind, onlyOdd, onlyPlayers, unit, text });
  const { lines = [], first = 0, total = 0, fullAt = null } = log ?? {};
  const latest = lines.findLastIndex((line) => line.frame <= frame);
  const later = total - first - lines.length;
  const { only, hint, none } = KINDS[kind];

  const scroller = useRef<HTMLDivElement>(null);
  const shownFirst = useRef(first);
  const focus = kept === undefined ? latest : kept - first;
  useLayoutEffect(() => {
    const box = scroller.current;
    const row = box?.querySelectorAll("tr")[Math.max(focus, 0)];
    const hasTurned = shownFirst.current !== first;
    shownFirst.current = first;
    if (box && row && (hasTurned || !box.matches(":hover")))
      box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [focus, first, total]);
  return (
    <>
      <div className="scroll log" ref={scroller}>
        {first > 0 && (
          <button className="link turn" onClick={() => turn(-1)}>
            {count(first, "earlier line")}
          </button>
        )}
        <table aria-label={`Log of ${kind}s`}>
          <tbody>
            {lines.map((line, index) => (
              <Line
                key={first + index}
                line={line}
                hz={hz}
                onCause={onCause}
                tense={
                  line.frame > frame
                    ? "future"
                    : line.frame === lines[latest]?.frame
                      ? "latest"
                      : "past"
                }
              />
            ))}
          </tbody>
        </table>
        {later > 0 ? (
          <button className="link turn" onClick={() => turn(1)}>
            {count(later, "later line")}
          </button>
        ) : loading ? (
          <p className="empty">Reading on…</p>
        ) : fullAt !== null ? (
          <p className="empty">The logs are full, and end at {clock(fullAt / hz)}.</p>
        ) : (
          log?.total === 0 && (
            <p className="empty">
              {onlyOdd || onlyPlayers || unit || text
                ? "No line matches, from start to end."
                : none}
            </p>
          )
        )}
      </div>
      <footer className="filters">
        <Check label={only} hint={hint} on={onlyOdd} set={setOnlyOdd} />
        {hasSeats && (
          <Check
            label="Only players"
            hint="The units that a seat controls, and what they spawn"
            on={onlyPlayers}
            set={setOnlyPlayers}
          />
        )}
        {selected !== 0 && (
          <Check
            label={`Only ${name ?? "the inspected unit"}`}
            on={onlySelected}
            set={setOnlySelected}
          />
        )}
        <span className="finder">
          <input
            type="search"
            aria-label="Search the log"
            placeholder="Search"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <span className="faint">{count(total, "line")}</span>
        </span>
      </footer>
    </>
  );
}
