// What lies over the arena while a play runs: it takes the mouse, and shows what is being aimed.
import { useEffect, useLayoutEffect } from "react";

import type { Unit } from "../api";
import { radiusOf } from "../preview/Above";
import { placeOf, type View } from "../preview/camera";
import { useRecording } from "../state/recording";
import { abilityNamed, abilityOn, clickInArena, sight, targetOf, useHands } from "./controls";
import { MOUSE } from "./keys";
import { usePlay } from "./session";

export function Field({ view }: { view: View }) {
  const id = usePlay((play) => play.seat?.actor);
  const actor = useRecording(({ shot }) => shot?.units.find((unit) => unit.id === id));
  const { armed, hovered, presses } = useHands();
  useLayoutEffect(() => {
    sight.view = view;
  });
  useEffect(() => {
    // Until the mouse moves, it aims ahead.
    sight.pointer = [view.width * 0.75, view.height / 2];
  }, [view.width, view.height]);

  const onMouse = (event: React.MouseEvent) => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    sight.pointer = [event.clientX - left, event.clientY - top];
    if (event.type === "mousedown") clickInArena(event);
    event.preventDefault();
  };
  const ring = (unit: Unit, r: number) => ({
    r,
    transform: `translate(${view.project(placeOf(unit, view.side))})`,
  });
  const pressed = [...presses].find(
    ([key, { ability }]) => !MOUSE.includes(key) || ability.aim === "vector",
  )?.[1];
  const aiming = pressed?.ability ?? abilityNamed(armed || hovered);
  const targeted = [aiming, ...MOUSE.map(abilityOn)].find((ability) => ability?.aim === "unit");
  const target = targeted && targetOf(targeted);
  return (
    <svg
      className="field"
      aria-label="Field"
      onMouseMove={onMouse}
      onMouseDown={onMouse}
      onContextMenu={onMouse}
    >
      {!view.side && actor && (
        <circle className="own" {...ring(actor, radiusOf(actor, view.scale) + 4)} />
      )}
      {actor && aiming && aiming.range > 0 && (
        <circle className="range" {...ring(actor, aiming.range * view.scale)} />
      )}
      {target && <circle className="target" {...ring(target, radiusOf(target, view.scale) + 6)} />}
      {pressed?.ability.aim === "vector" && (
        <path className="range" d={`M${view.project(pressed.start)}L${sight.pointer}`} />
      )}
    </svg>
  );
}
