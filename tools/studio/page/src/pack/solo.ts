// A stage for trying one definition by itself: a scenario that exists only in the preview, in which
// an actor uses the definition on a dummy, with no walls.
import { call, type SoloRoles, type Role, type SourceFile } from "../api";
import { render, type Data } from "../text/render";
import { decimal, secondsOf } from "../text/time";
import type { Pack } from "./pack";
import { Spot } from "./spot";

/** An action that the designer has the actor take at some frame's time. */
export interface Poke {
  at: string;
  seconds: number;
  action: Data;
  /** For the gate log. */
  label: string;
}

export interface Stage {
  /** A type of unit, or empty for a plain one. This and the next are chosen unless they are given. */
  actor?: string;
  distance?: number;
  pokes: Poke[];
}

const OWN = "(solo)";
const OWN_DUMMY = "(dummy)";
const SECONDS_AFTER = 6;
const TIMES = ["length", "at", "for", "wait"];
const PLAIN = { radius: "20", health: "100", speed: "300", sight: "2000" };
/** From the actor's centre to the dummy's near side: within reach of a new hitbox of any shape. */
const GAP = 50;
const NO_TYPES: SoloRoles = {
  actor: "",
  dummy: "",
  types: [],
  health: "hp",
  attributes: {},
  needsSight: false,
};

export const actorOf = ({ actor }: Stage, soloRoles: SoloRoles) =>
  soloRoles.types.find(({ name }) => name === (actor ?? soloRoles.actor));

/** Undefined for a plain unit. */
function dummyOf(subject: Spot | undefined, stage: Stage, soloRoles: SoloRoles): Role | undefined {
  const actor = actorOf(stage, soloRoles);
  if (!actor && subject?.path[0] === "machines") return undefined;
  return actor?.canBeHit && subject?.path[0] !== "units"
    ? actor
    : soloRoles.types.find(({ name }) => name === soloRoles.dummy);
}

export const distanceOf = (subject: Spot | undefined, stage: Stage, soloRoles: SoloRoles) =>
  stage.distance ?? GAP + Number(dummyOf(subject, stage, soloRoles)?.radius ?? PLAIN.radius);

/** It has the attributes of the pack's units, so that what reads them finds likely values. */
function plainUnit({ attributes, health, needsSight }: SoloRoles, parameters: Spot[] = []) {
  const values = new Map(Object.entries(attributes));
  for (const { key } of parameters) if (key !== health) values.delete(key);
  if (!(Number(values.get(health)) > 0)) values.set(health, PLAIN.health);
  const { radius, speed, sight } = PLAIN;
  return { attributes: values, radius, speed, ...(needsSight && { sight }) };
}

/** Each key gives way to an ignored one of the same length, so that no place moves. */
function clearStage(root: Spot): string {
  return ["scenario", "walls"].reduce((text, key) => {
    const lead = root.doc.root?.fields?.get(key)?.lead;
    if (lead === undefined) return text;
    return text.slice(0, lead) + text.slice(lead).replace(key, `x-${key.slice(2)}`);
  }, root.doc.text);
}

const clearedFiles = (pack: Pack): SourceFile[] =>
  pack.files.map(({ name, text }) => {
    // Tables and mappings go along as they are, with their edits.
    const doc = pack.docs.find((one) => one.name === name);
    return { name, text: doc ? clearStage(Spot.root(doc)) : text };
  });

/** A pack that lacks only a unit with health has errors by itself, and yet can play solo. */
export async function soloRolesFor(pack: Pack, subject: Spot | undefined): Promise<SoloRoles> {
  const [section = "", name = ""] = subject?.path.map(String) ?? [];
  return (await call("soloRoles", { files: clearedFiles(pack), section, name })) ?? NO_TYPES;
}

/** The furthest that any of the definition's timelines, clips or waits reaches, in seconds. */
function longestTime(pack: Pack, subject: Spot): number {
  return pack.visits(subject).reduce((most, { spot, field }) => {
    const start = field === "for" ? (secondsOf(spot.parent.get("at").text) ?? 0) : 0;
    const time = TIMES.includes(field) ? secondsOf(spot.text) : undefined;
    return Math.max(most, start + (time ?? 0));
  }, 0);
}

export function soloFiles(
  pack: Pack,
  subject: Spot | undefined,
  stage: Stage,
  soloRoles: SoloRoles,
): SourceFile[] {
  const [section, key] = subject?.path ?? [];
  const name = String(key);
  // An abstract definition is only a base for others, and can't be used.
  const use = subject?.get("abstract").flag ? "" : String(section);
  const verb = { skills: "cast", timelines: "play", statuses: "apply" }[use];
  const actor = actorOf(stage, soloRoles);
  // A skill is shown even if its actor has yet to learn it, or to earn its cost.
  const cast = {
    skill: name,
    ...(actor?.unlearned && { level: "1" }),
    ...(actor?.pays === false && { free: "true" }),
  };
  const opening = verb
    ? [{ at: "0", action: { [verb]: verb === "cast" ? cast : name }, label: `${verb} ${name}` }]
    : [];
  const pokes = [...opening, ...stage.pokes].map((poke, i) => ({
    ...poke,
    message: `(${i + 1}) ${poke.label}`,
  }));
  const there = [String(distanceOf(subject, stage, soloRoles)), "0"];
  const inputs: Data[] = pokes.map(({ at, message }) => ({
    at,
    unit: "actor",
    press: message,
    target: "dummy",
  }));
  if (use === "messages") {
    const aims: Record<string, Record<string, Data>> = {
      unit: { target: "dummy" },
      point: { aim: there },
      direction: { aim: ["1", "0"] },
    };
    inputs.unshift({
      at: "0",
      unit: "actor",
      press: name,
      ...aims[subject?.get("aim").text ?? ""],
    });
  }
  const machine =
    use === "machines" && !actor?.machines.includes(name)
      ? { machine: [...(actor?.machines ?? []), name] }
      : undefined;
  const own: Data =
    actor && machine
      ? { extends: actor.name, ...machine }
      : { ...plainUnit(soloRoles, machine && subject?.get("parameters").entries), ...machine };
  const last = Math.max(
    subject ? longestTime(pack, subject) : 0,
    ...stage.pokes.map(({ seconds }) => seconds),
  );
  const files: Data = {
    units: { [OWN]: own, [OWN_DUMMY]: plainUnit(soloRoles) },
    messages: new Map(pokes.map(({ action, message }) => [message, { aim: "unit", do: action }])),
    scenario: {
      until: decimal(last + SECONDS_AFTER, 3),
      units: {
        actor: { type: actor && !machine ? actor.name : OWN, team: "1" },
        dummy: {
          type: dummyOf(subject, stage, soloRoles)?.name ?? OWN_DUMMY,
          team: "2",
          at: there,
        },
      },
      inputs,
    },
  };
  return [
    ...clearedFiles(pack),
    { name: "the solo stage", text: render(files, [], { json: false, flow: false }).text },
  ];
}
