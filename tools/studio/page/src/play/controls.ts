// Turns the keyboard and the mouse into messages. How a press is aimed comes from its ability.
import { create } from "zustand";

import type { Point, Unit } from "../api";
import type { View } from "../preview/camera";
import { useRecording } from "../state/recording";
import { keyOf, Keys, MOUSE } from "./keys";
import type { Ability, Input, Lineup } from "./routes";
import { pause, send, usePlay } from "./session";

/** How many pixels beside a unit the pointer may be: to aim at it, and for a walk to be an attack. */
const SLACK = { wide: 40, close: 6 };
/** In place of a key, for a button on screen. */
const ON_SCREEN = "(screen)";

interface Hands {
  /** The message whose button on screen was clicked. The next click in the arena aims it. */
  armed: string;
  /** The message whose button is under the pointer. */
  hovered: string;
  /** The message whose choices are listed. */
  menu: string;
  /** By key. `start` is where the pointer was. */
  presses: ReadonlyMap<string, { ability: Ability; start: Point }>;
  tilt: Point;
}

export const useHands = create<Hands>(() => ({
  armed: "",
  hovered: "",
  menu: "",
  presses: new Map(),
  tilt: [0, 0],
}));
const { getState: get, setState: set } = useHands;

/** The arena as it was last drawn, and the pointer's place in it, in pixels. */
export const sight: { view?: View; pointer: Point } = { pointer: [0, 0] };
const held = new Set<string>();
const bindings = new WeakMap<Lineup, Keys>();

export function keysOf(lineup: Lineup, abilities: Ability[]): Keys {
  const keys = bindings.get(lineup) ?? new Keys(lineup);
  bindings.set(lineup, keys);
  keys.admit(abilities);
  return keys;
}

const abilitiesNow = () => usePlay.getState().seat?.abilities ?? [];
const unitsNow = () => useRecording.getState().shot?.units ?? [];
const actorNow = () => unitsNow().find(({ id }) => id === usePlay.getState().seat?.actor);
export const abilityNamed = (name: unknown) => abilitiesNow().find((one) => one.name === name);

function keysNow(): Keys | undefined {
  const { lineup } = usePlay.getState();
  return lineup && keysOf(lineup, abilitiesNow());
}

/** In the world. From the side, it is on the actor's own line. */
function pointerNow(): Point {
  const [x, y] = sight.view?.unproject(sight.pointer) ?? [0, 0];
  return [x, sight.view?.side ? (actorNow()?.position[1] ?? 0) : y];
}

/** The unit that a press would be aimed at: a foe first, unless `meta.targets` says `allies`. */
export function targetOf(ability: Ability, slack = SLACK.wide): Unit | undefined {
  const [[x, y], actor] = [pointerNow(), actorNow()];
  const friendly = ability.meta.targets === "allies";
  const gap = ({ position, radius }: Unit) =>
    (Math.hypot(position[0] - x, position[1] - y) - radius) * (sight.view?.scale ?? 1);
  const isWanted = (unit: Unit) => (unit.team === actor?.team) === friendly;
  // One that is right under the pointer is meant, whoever it is.
  const rank = (unit: Unit) => (isWanted(unit) ? 0 : 1) + (gap(unit) > 0 ? 2 : 0);
  const near = unitsNow().filter((unit) => unit.tangible && !unit.unseen && gap(unit) < slack);
  return (
    near.sort((a, b) => rank(a) - rank(b) || gap(a) - gap(b))[0] ?? (friendly ? actor : undefined)
  );
}

function aimed(ability: Ability, start = pointerNow()): Input {
  const { name, aim } = ability;
  const here = pointerNow();
  if (aim === "none") return { name };
  if (aim === "vector") return { name, aim: start, aimEnd: here };
  if (aim === "point") return { name, aim: here };
  if (aim === "unit") return { name, target: targetOf(ability)?.id };
  const [x, y] = actorNow()?.position ?? [0, 0];
  const length = Math.hypot(here[0] - x, here[1] - y) || 1;
  return { name, aim: [(here[0] - x) / length, (here[1] - y) / length] };
}

function tap(input: Input): void {
  send(input);
  send({ name: input.name, release: true });
}

function press(key: string, ability: Ability): void {
  if (ability.choices) return set({ menu: get().menu === ability.name ? "" : ability.name });
  set({ armed: "", presses: new Map(get().presses).set(key, { ability, start: pointerNow() }) });
  // A vector is dragged out, and sent when the key comes up.
  if (ability.aim !== "vector") send(aimed(ability));
}

function release(key: string): void {
  const presses = new Map(get().presses);
  const { ability, start } = presses.get(key) ?? {};
  if (!ability) return;
  presses.delete(key);
  set({ presses });
  if (ability.aim === "vector") tap(aimed(ability, start));
  else if (keysNow()?.isStick(ability)) tap({ name: ability.name });
  else send({ ...aimed(ability), release: true });
}

/** With `meta.on_foe`, another message takes its place while the pointer is on a foe. */
export function abilityOn(key: string): Ability | undefined {
  const armed = key === "MouseLeft" ? abilityNamed(get().armed) : undefined;
  const ability = abilityNamed(keysNow()?.messageOn(key));
  const onFoe = abilityNamed(ability?.meta.on_foe);
  const target = onFoe && targetOf(onFoe, SLACK.close);
  return armed ?? (target && target.team !== actorNow()?.team ? onFoe : ability);
}

function setKey(key: string, down: boolean): void {
  if (held.has(key) === down) return;
  if (down) held.add(key);
  else held.delete(key);
  const ability = down && abilityOn(key);
  if (ability) press(key, ability);
  else release(key);

  const keys = keysNow();
  const [stick, tilt] = [keys?.stickOf(abilitiesNow()), keys?.tiltOf(held)];
  if (!stick || !tilt || String(tilt) === String(get().tilt)) return;
  set({ tilt });
  if (tilt.some(Boolean)) send({ name: stick.name, aim: tilt });
  else tap({ name: stick.name });
}

function letGo(): void {
  for (const key of [...held]) setKey(key, false);
  release(ON_SCREEN);
  set(useHands.getInitialState());
}

export function pressOnScreen(ability: Ability): void {
  if (ability.aim === "none" || ability.choices) press(ON_SCREEN, ability);
  else set({ armed: get().armed === ability.name ? "" : ability.name });
}

export function choose(ability: Ability, choice: string): void {
  tap({ ...aimed(ability), choice });
  set({ menu: "" });
}

export function clickInArena({ button }: { button: number }): void {
  set({ menu: "" });
  setKey(MOUSE[button] ?? "", true);
}

export function orderTo(pixel: Point): void {
  sight.pointer = pixel;
  setKey("MouseRight", true);
}

/** The units that obey the designer's seat. */
export const ownOf = (units: Unit[]) => units.filter(({ seat }) => seat === 0);

function playNextUnit(): void {
  letGo();
  const own = ownOf(unitsNow());
  const next = own[(own.findIndex((unit) => unit === actorNow()) + 1) % own.length];
  if (next) usePlay.setState({ actor: next.hero ? 0 : next.id });
}

function onKey(event: KeyboardEvent): void {
  const key = keyOf(event);
  if (event.type === "keyup") return setKey(key, false);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Nothing reaches the editors, where an arrow would nudge a clip.
  event.stopPropagation();
  const { armed, menu } = get();
  if (key === "Tab" || key === "Space" || keysNow()?.uses(key)) event.preventDefault();
  if (event.repeat) return;
  if (key === "Escape" && (armed || menu)) set({ armed: "", menu: "" });
  else if (key === "Escape") pause();
  else if (usePlay.getState().wishes.watching) return;
  else if (key === "Tab") playNextUnit();
  else setKey(key, true);
}

/** Takes the keyboard until the returned function is called, which lets go of all that is held. */
export function listen(): () => void {
  const done = new AbortController();
  const options = { signal: done.signal, capture: true };
  const onMouseUp = ({ button }: MouseEvent) => {
    setKey(MOUSE[button] ?? "", false);
    release(ON_SCREEN);
  };
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
  addEventListener("mouseup", onMouseUp, options);
  addEventListener("blur", pause, { signal: done.signal });
  return () => {
    done.abort();
    letGo();
  };
}
