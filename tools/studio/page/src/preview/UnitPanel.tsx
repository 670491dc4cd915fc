import type { Unit } from "../api";
import { useRecording } from "../state/recording";
import { decimal } from "../text/time";
import { Select } from "../ui/controls";

const seconds = (time: number) => `${time.toFixed(2)} s`;

function factsOf(unit: Unit): Record<string, string[][]> {
  return {
    Unit: [
      ["type", unit.type],
      ["team", unit.team < 0 ? "its own" : String(unit.team)],
      ["position", unit.position.map((axis) => decimal(axis, 1)).join(", ")],
      ["facing", unit.facing.map((axis) => decimal(axis, 2)).join(", ")],
      ...(unit.height > 0 ? [["height", decimal(unit.height, 1)]] : []),
      ...(unit.path
        ? [
            [
              "walks to",
              unit.path
                .at(-1)
                ?.map((axis) => decimal(axis, 1))
                .join(", ") ?? "",
            ],
          ]
        : []),
      ...(unit.sight > 0 ? [["sight", decimal(unit.sight, 1)]] : []),
      ...(unit.stealthy ? [["stealth", "yes"]] : []),
    ],
    Attributes: unit.attributes?.map(({ name, value }) => [name, decimal(value, 3)]) ?? [],
    States: unit.states.map(({ machine, name }) => [machine, name]),
    Timelines: unit.timelines.map(({ title, at }) => [title, seconds(at)]),
    Statuses: unit.statuses.map(({ name, stacks, left }) => [
      stacks > 1 ? `${name} × ${stacks}` : name,
      left === null ? "lasting" : seconds(left),
    ]),
    Cooldowns: unit.cooldowns.map(({ name, left }) => [name, seconds(left)]),
  };
}

export function UnitPanel() {
  const shot = useRecording((recording) => recording.shot);
  const id = useRecording((recording) => recording.unit);
  const unit = shot?.units.find((one) => one.id === id);
  const options = [
    { value: "0", text: "No unit" },
    ...(shot?.units ?? []).map((one) => ({ value: String(one.id), text: one.name })),
  ];
  if (id !== 0 && !unit) options.push({ value: String(id), text: "Not here now" });
  return (
    <div className="scroll unit" aria-label="Unit">
      <Select
        label="Inspect"
        value={String(id)}
        options={options}
        onPick={(one) => useRecording.setState({ unit: Number(one) })}
      />
      {id === 0 && <p className="empty">Click a unit in the arena to inspect it.</p>}
      <div className="facts">
        {Object.entries(unit ? factsOf(unit) : {})
          .filter(([, rows]) => rows.length > 0)
          .map(([title, rows]) => (
            <dl key={title}>
              <h3>{title}</h3>
              {rows.map(([name, value], index) => (
                <div key={index}>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
          ))}
      </div>
    </div>
  );
}
