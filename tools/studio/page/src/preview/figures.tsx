// What the views from above and from the side share: colours, the order of units, bars and names.
import type { ReactNode } from "react";

import type { Point, Unit } from "../api";
import { useRecording } from "../state/recording";
import { lettersIn } from "../text/width";
import { classes } from "../ui/controls";

const TEAM_COLOURS = [
  "#9aa3b5",
  "#6ea8fe",
  "#ff9466",
  "#62d29a",
  "#d99bff",
  "#f2cf5b",
  "#5fd4e0",
  "#ff8fb8",
];
export const teamColour = (team: number) =>
  TEAM_COLOURS[team === 0 ? 0 : 1 + ((Math.abs(team) - 1) % (TEAM_COLOURS.length - 1))];

const MOST_LABELS = 40;
/** With more than this in view, only heroes are named. */
const MOST_NAMED_EXTRAS = 8;
const LINE = 12;

export const isEffect = (unit: Unit) => !unit.hero && !unit.tangible && !unit.health;

/** The last is on top, and takes the click: heroes over other bodies over effects, small over large. */
export function inDrawingOrder(units: Unit[]): Unit[] {
  const rank = (unit: Unit) =>
    (unit.hero ? 2 : 0) + (unit.health ? 2 : 0) + (unit.tangible ? 1 : 0);
  return [...units].sort((a, b) => rank(a) - rank(b) || b.radius - a.radius);
}

export function Figure(props: { unit: Unit; at: Point; selected: boolean; children: ReactNode }) {
  const { unit, at, selected } = props;
  return (
    <g
      role="button"
      aria-label={`Unit ${unit.name}`}
      className={classes(
        "figure",
        unit.hero && "hero",
        !unit.tangible && "ghost",
        unit.stealthy && "stealthy",
        unit.unseen && "unseen",
      )}
      transform={`translate(${at})`}
      color={teamColour(unit.team)}
      onClick={() => useRecording.setState({ unit: selected ? 0 : unit.id })}
    >
      <title>{unit.name}</title>
      {props.children}
    </g>
  );
}

export function HealthBar({ unit, y, width }: { unit: Unit; y: number; width: number }) {
  const [now, most] = unit.health ?? [0, 0];
  if (most <= 0) return null;
  const share = Math.max(0, Math.min(now / most, 1));
  const bar = { x: -width / 2, y, height: width < 24 ? 2.5 : 4, rx: 1 };
  return (
    <>
      <rect className="lost" {...bar} width={width} />
      <rect className={classes("health", share < 0.3 && "low")} {...bar} width={width * share} />
    </>
  );
}

/** A name that would cover another goes below it, on a line from its unit's foot. */
export function Labels(props: { units: Unit[]; selected: number; footOf: (unit: Unit) => Point }) {
  const { selected, footOf } = props;
  const bodies = props.units.filter((one) => one.id === selected || !(one.unseen || isEffect(one)));
  const stars = bodies.filter(({ id, hero }) => hero || id === selected);
  const isPlayed = useRecording((recording) => recording.driven);
  const named = isPlayed || bodies.length - stars.length > MOST_NAMED_EXTRAS ? stars : bodies;
  const labels: { unit: Unit; text: string; foot: Point; at: Point }[] = [];
  for (const unit of named.slice(0, MOST_LABELS)) {
    const state = unit.id === selected || bodies.length <= 4 ? unit.states[0]?.name : undefined;
    const text = state ? `${unit.name} · ${state}` : unit.name;
    const foot = footOf(unit);
    const y = labels
      .filter((other) => Math.abs(other.at[0] - foot[0]) < lettersIn(other.text + text) * 3)
      .map(({ at }) => at[1])
      .sort((a, b) => a - b)
      .reduce((free, taken) => (Math.abs(taken - free) < LINE ? taken + LINE : free), foot[1] + 15);
    labels.push({ unit, text, foot, at: [foot[0], y] });
  }
  return (
    <>
      {labels
        .filter(({ foot, at }) => at[1] - foot[1] > 2 * LINE)
        .map(({ unit, foot, at }) => (
          <path
            key={unit.id}
            className="leader"
            stroke={teamColour(unit.team)}
            d={`M${foot}V${at[1] - LINE + 2}`}
          />
        ))}
      {labels.map(({ unit, text, at }) => (
        <text
          key={unit.id}
          x={at[0]}
          y={at[1]}
          className={classes(unit.id === selected && "selected")}
        >
          {text}
        </text>
      ))}
    </>
  );
}
