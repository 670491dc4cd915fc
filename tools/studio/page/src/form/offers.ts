// What a form offers: names for a field, actions to choose from, and a value to start with.
import type { Pack } from "../pack/pack";
import { isAction, sectionNamedBy, starter, type Form, type Shape } from "../pack/schema";
import type { Spot } from "../pack/spot";
import { startsWith } from "../text/edit";
import type { Data } from "../text/render";
import type { Option } from "../ui/controls";

/** The actions that only a clip with a length can take. */
export const NEED_A_SPAN = ["aura", "chase", "attach"];
/** A wall has one of these. */
export const WALL_SHAPES = ["from", "polygon", "bound"];

export const timelineAround = (pack: Pack, { file, path }: Spot) =>
  pack
    .visits({ file, path })
    .findLast(({ spot, form }) => form?.name === "timeline" && startsWith(path, spot.path))?.spot;

/** The names that a field at `spot` could take. */
export function suggestions(pack: Pack, spot: Spot, field: string, within: string): string[] {
  const keys = (spots: Spot[]) => [...new Set(spots.map(({ key }) => key))];
  const section = sectionNamedBy(field, within);
  if (section) return keys(pack.definitions(section));
  if (field === "trigger") {
    const parameters = pack.definitions("machines").flatMap((one) => one.get("parameters").entries);
    return keys(parameters.filter(({ text }) => text === "trigger"));
  }
  if (within === "scenario_input" || within === "expectation") {
    return field === "unit" || field === "target"
      ? keys(pack.scenario?.get("units").entries ?? [])
      : [];
  }
  if (field !== "to" && field !== "jump" && field !== "start") return [];
  if (within === "transition" || within === "machine") {
    return keys(pack.at({ file: spot.file, path: spot.path.slice(0, 2) }).get("states").entries);
  }
  if (within !== "clip" && within !== "jump") return [];
  const timeline = timelineAround(pack, spot);
  const sections = timeline?.get("groups").items.flatMap((group) => group.get("sections").entries);
  return keys([...(timeline?.get("marks").entries ?? []), ...(sections ?? [])]);
}

export function starterAt(
  pack: Pack,
  spot: Spot,
  shape: Shape,
  field: string,
  within: string,
): Data {
  const [type, another] = pack.definitions("damage");
  if (field === "damage" && type && another) return { amount: "10", type: type.key };
  const inner = (key: string) =>
    key === field ? within : ((shape.item ?? shape).records[0]?.name ?? within);
  return starter(shape, field, (key) => suggestions(pack, spot, key, inner(key)));
}

/** One that keeps the shape sound: a rectangle's third, or else halfway along the last edge. */
export function nextCorner({ items }: Spot): Data {
  const at = (index: number, axis: number) => Number(items.at(index)?.get(axis).text) || 0;
  const corner =
    items.length === 2
      ? [at(0, 0), at(1, 1)]
      : [0, 1].map((axis) => (at(0, axis) + at(-1, axis)) / 2);
  return corner.map(String);
}

/** What a clip, a leaf or an action can do; it does one of these. */
export function purposesOf(pack: Pack, form: Form): Option[] {
  const actions = pack.schema.form("action").fields;
  const isTrait = (key: string) =>
    form.name === "clip" && pack.schema.form("state").fields.has(key);
  return [...form.fields].flatMap(([value, shape]) => {
    if (form.name !== "clip" && NEED_A_SPAN.includes(value)) return [];
    const acts = isAction(shape) || (value === "do" && actions.has(value) && form.name === "node");
    const group = acts
      ? "Actions"
      : isTrait(value)
        ? "Traits, while it is open"
        : value === "jump"
          ? "Flow"
          : undefined;
    return group ? { value, group, help: shape.help } : [];
  });
}
