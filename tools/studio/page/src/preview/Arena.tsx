// The world, from above or from the side, with the controls of its camera.
import { Crosshair, Maximize2, PersonStanding } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";

import type { Point, Shot, Terrain, WallRow } from "../api";
import { unitsByInterest, useRecording } from "../state/recording";
import { decimal, roundStep } from "../text/time";
import { Button, count, Select, track, useSize } from "../ui/controls";
import { Above } from "./Above";
import { framing, isInView, MARGIN, placeOf, playersScale, SCENE, sceneOf } from "./camera";
import { huddleOf, sideOf, viewOf, type View } from "./camera";
import { teamColour } from "./figures";
import { Ground, WallKey } from "./Ground";
import { Minimap } from "./Minimap";
import { Side } from "./Side";
import { boxOf, type Camera, crossings, isBound } from "./walls";

const NO_WALLS: WallRow[] = [];
const UNCHANGED: Terrain = { cut: [], raised: [] };
const LEAST_HEIGHT_FOR_MINIMAP = 400;

type Framing = "scene" | "whole" | "follow";

function ViewChooser({ shot }: { shot: Shot }) {
  const chosen = useRecording((recording) => recording.team);
  const teams = new Map(shot.scores.map(({ team, name }) => [team, name]));
  // A unit of a scenario that names no team is in one of its own.
  for (const { team, name, seat } of shot.units) {
    if (team < 0 ? seat !== null : !teams.has(team))
      teams.set(team, team < 0 ? name : `team ${team}`);
  }
  teams.delete(0);
  return (
    <Select
      label="Whose view"
      value={String(chosen)}
      options={[
        { value: "0", text: "See all" },
        ...[...teams].map(([team, name]) => ({ value: String(team), text: `As ${name}` })),
      ]}
      onPick={(team) => useRecording.setState({ team: Number(team) })}
    />
  );
}

function Scores({ shot }: { shot: Shot }) {
  return (
    <span className="scores">
      {shot.scores.slice(0, 6).map(({ team, name, score }) => (
        <span key={team} style={{ color: teamColour(team) }}>
          {name} <b>{decimal(score, 2)}</b>
        </span>
      ))}
    </span>
  );
}

function cornersOf(walls: WallRow[]): Point[] {
  const [left, bottom, right, top] = boxOf(walls);
  return walls.length === 0
    ? []
    : [
        [left, bottom],
        [right, top],
      ];
}

interface ArenaProps {
  /** The id of the unit that the designer plays, which the camera stays with. */
  played?: number;
  /** It is a match, even if no replay's. */
  match?: boolean;
  /** For a right click on the minimap, with where that place would be in the arena. */
  onOrder?: (pixel: Point) => void;
  /** What lies over the world. */
  children?: (view: View) => ReactNode;
}

export function Arena({ played, match, onOrder, children }: ArenaProps) {
  const summary = useRecording((recording) => recording.summary);
  const shot = useRecording((recording) => recording.shot);
  const selected = useRecording((recording) => recording.unit);
  const driven = useRecording((recording) => recording.driven);
  const star = useRecording(
    (recording) =>
      recording.shot?.units.find(({ id }) => id === (recording.unit || played)) ??
      unitsByInterest(recording)[0],
  );
  const walls = useRecording((recording) => recording.map?.walls ?? NO_WALLS);
  const extent = useMemo(() => cornersOf(walls), [walls]);
  const bounded = useMemo(() => walls.length >= 4 || walls.some(isBound), [walls]);
  const [size, ref, element] = useSize();
  const [moved, setMoved] = useState<Camera>();
  const [mode, setMode] = useState<Framing>("scene");
  const [turned, setTurned] = useState<boolean>();
  if (!summary || !shot || size.width === 0) return <div className="arena" ref={ref} />;

  const side = turned ?? summary.sideOn;
  const isMatch = match || summary.seats.length > 0;
  const terrain = shot.terrain ?? UNCHANGED;
  // From the side, only the star's own scene shows, and not those behind it.
  const line = star?.position[1] ?? 0;
  const isInLine = ({ position }: { position: Point }) =>
    !side || Math.abs(position[1] - line) < SCENE[1];
  // A player isn't shown what the team doesn't see.
  const units = shot.units.filter((unit) => isInLine(unit) && !(driven && unit.unseen));
  const standing = side
    ? [...walls.filter((_, index) => !terrain.cut.includes(index)), ...terrain.raised]
    : [];
  const slabs = crossings(standing, line);

  const across = units
    .filter((unit) => unit.hero || unit === star)
    .map(({ position }) => position[0]);
  const whole = side
    ? sideOf([...across, ...slabs.flat()], star?.radius ?? 0, size)
    : framing([...summary.starts, ...extent], bounded ? 80 : MARGIN, size);
  const scene = (): Camera => {
    if (!star || (isMatch && !played && !side && mode === "scene")) return whole;
    if (side) return sideOf(across, star.radius, size);
    if (isMatch) return { ...whole, scale: playersScale(star, whole, bounded) };
    const huddle = bounded ? huddleOf(summary, whole, size) : undefined;
    return huddle && isInView(viewOf(huddle, size, false), star.position)
      ? huddle
      : sceneOf(summary, star, size);
  };
  const camera = moved ?? (mode === "whole" ? whole : scene());
  const { scale } = camera;
  const follows =
    mode === "follow" ||
    (mode === "scene" && !!played && !side && (!bounded || scale > whole.scale));
  const centre: Point =
    follows && star
      ? [star.position[0], side ? camera.centre[1] : star.position[1]]
      : camera.centre;
  const view = viewOf({ centre, scale }, size, side);
  const step = roundStep(36 / scale);
  const outside = shot.units.filter(
    (unit) => unit.hero && !(isInLine(unit) && isInView(view, placeOf(unit, side))),
  ).length;
  const hasMinimap =
    !side && bounded && size.height >= LEAST_HEIGHT_FOR_MINIMAP && scale > 2 * whole.scale;

  const lookAt = (place: Point) => {
    setMode("whole");
    setMoved({ scale, centre: place });
  };
  const pan = (press: React.PointerEvent) =>
    track(press, (_event, dx, dy) => lookAt([centre[0] - dx / scale, centre[1] + dy / scale]));
  const zoom = ({ deltaY, clientX, clientY }: React.WheelEvent) => {
    const { left = 0, top = 0 } = element?.getBoundingClientRect() ?? {};
    const next = Math.min(Math.max(scale * Math.exp(-deltaY / 500), whole.scale / 20), 500);
    const [x, y] = view.unproject([clientX - left, clientY - top]);
    const kept = scale / next;
    setMoved({ scale: next, centre: [x + (centre[0] - x) * kept, y + (centre[1] - y) * kept] });
  };
  const look = (next: Framing) => () => {
    setMode(next === mode && !moved ? "scene" : next);
    setMoved(undefined);
  };
  const drawn = { units, view, selected, hitboxes: shot.hitboxes.filter(isInLine) };

  return (
    <div className="arena" ref={ref} data-frame={shot.frame} onWheel={zoom}>
      <Ground
        map={side ? NO_WALLS : walls}
        terrain={side ? UNCHANGED : terrain}
        fog={side ? undefined : shot.fog}
        camera={view}
        step={step}
        {...size}
      />
      <svg aria-label="Arena" onPointerDown={pan}>
        {side ? <Side {...drawn} walls={slabs} step={step} /> : <Above {...drawn} />}
      </svg>
      {children?.(view)}
      {hasMinimap && (
        <Minimap
          extent={extent}
          map={walls}
          terrain={terrain}
          units={units}
          view={view}
          onLook={lookAt}
          onOrder={(place) => onOrder?.(view.project(place))}
        />
      )}
      {!side && <span className="legend">grid {decimal(step)}</span>}
      {side ? (
        <span className="key flat">
          <span>
            <i className="hurtbox" />
            hurtbox
          </span>
          <span>
            <i className="hitbox" />
            hitbox
          </span>
        </span>
      ) : (
        <span className="key">
          <WallKey map={walls} terrain={terrain} />
        </span>
      )}
      <span className="cameras">
        {outside > 0 && !hasMinimap && (
          <span className="faint">{count(outside, "unit")} out of view</span>
        )}
        {summary.hasVision && <ViewChooser shot={shot} />}
        <Button
          bare
          icon={PersonStanding}
          label="See from the side"
          pressed={side}
          onClick={() => {
            setTurned(!side);
            setMoved(undefined);
          }}
        />
        <Button
          bare
          icon={Crosshair}
          label="Follow the selected unit"
          pressed={follows}
          onClick={look("follow")}
        />
        <Button
          bare
          icon={Maximize2}
          label="Show the whole arena"
          pressed={mode === "whole" && !moved}
          onClick={look("whole")}
        />
      </span>
      {(isMatch || shot.scores.some(({ score }) => score !== 0)) && <Scores shot={shot} />}
    </div>
  );
}
