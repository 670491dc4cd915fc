import { ArrowDown, ArrowUp, Play, Star, Trash2, X } from "lucide-react";

import { Fields } from "../form/Form";
import { Row } from "../form/Row";
import type { View } from "../pack/pack";
import { freshName, type Spot } from "../pack/spot";
import { useSolo } from "../state/effects";
import { useRecording } from "../state/recording";
import { renameKey } from "../state/names";
import { edit, go, select, usePack, useReport } from "../state/studio";
import type { Data } from "../text/render";
import { spell } from "../text/time";
import { Button, Flag, Input, Inspector, Select } from "../ui/controls";
import { DeleteDefinition, NameRow, Notes } from "../ui/Definition";
import { adviceOn } from "./advice";
import { readerOf } from "./edits";
import { ANY, conditionOf, type Box } from "./graph";

const FIRST_VALUES = { trigger: "trigger", bool: "false", number: "0" };
const typeOf = ({ text }: Spot) =>
  text === "trigger" ? "trigger" : text === "true" || text === "false" ? "bool" : "number";
const titleOf = ({ name }: Box) => (name === ANY ? "Any state" : name);

/** Has the solo preview's actor do something on the next frame, and plays on from there. */
function poke(label: string, action: Data): void {
  const { frame, summary, stage } = useRecording.getState();
  const seconds = (frame + 1) / (summary?.hz ?? 30);
  const pokes = [
    ...stage.pokes.filter((one) => one.seconds <= seconds),
    { seconds, at: spell(seconds, "", summary?.hz), action, label },
  ];
  useRecording.setState({ stage: { ...stage, pokes }, playing: true });
}

function Parameters({ machine }: { machine: Spot }) {
  const parameters = machine.get("parameters");
  const solo = useSolo();
  const report = useReport();
  const add = (type: string) =>
    edit((draft) =>
      draft.put(
        parameters.get(freshName(type, parameters.entries)),
        FIRST_VALUES[type as keyof typeof FIRST_VALUES],
      ),
    );
  return (
    <>
      <h3>Parameters</h3>
      {parameters.entries.map((one) => {
        const { key } = one;
        const put = (text: string) => edit((draft) => draft.put(one, text || "0"));
        return (
          <Row
            key={key}
            label={
              <Input
                label={`Name of ${key}`}
                value={key}
                onCommit={(name) => renameKey(one, name)}
              />
            }
            tools={
              <>
                <Flag problems={report.under(one)} />
                <Button
                  bare
                  icon={X}
                  label={`Remove ${key}`}
                  onClick={() => edit((draft) => draft.remove(one))}
                />
              </>
            }
          >
            {typeOf(one) === "trigger" && <span className="faint">trigger</span>}
            {typeOf(one) === "bool" && (
              <Select
                label={`First value of ${key}`}
                value={one.text}
                options={["false", "true"]}
                onPick={put}
              />
            )}
            {typeOf(one) === "number" && (
              <Input label={`First value of ${key}`} value={one.text} onCommit={put} />
            )}
          </Row>
        );
      })}
      <div className="adder">
        <Select label="Add a parameter" options={Object.keys(FIRST_VALUES)} onPick={add} />
      </div>
      <TryOut machine={machine} solo={solo} />
    </>
  );
}

function TryOut({ machine, solo }: { machine: Spot; solo: boolean }) {
  const parameters = machine.get("parameters").entries;
  const lists = [
    machine.get("any"),
    ...machine.get("states").entries.map((state) => state.get("transitions")),
  ];
  const awaited = lists
    .flatMap(({ items }) => items)
    .flatMap((one) => one.get("trigger").items.map(({ text }) => text));
  const triggers = new Set([
    ...parameters.filter((one) => typeOf(one) === "trigger").map(({ key }) => key),
    ...awaited,
  ]);
  if (parameters.length + triggers.size === 0) return null;
  return (
    <>
      <h3>Try it, at the playhead</h3>
      <div className="chips">
        {!solo && (
          <Button
            icon={Play}
            label="Preview it solo"
            onClick={() => useRecording.setState({ solo: true })}
          />
        )}
        {solo &&
          [...triggers].map((name) => (
            <Button
              key={name}
              icon={Play}
              label={name}
              hint="Set this trigger"
              onClick={() => poke(name, { trigger: name })}
            />
          ))}
        {solo &&
          parameters.map((one) => {
            const set = (value: string) => poke(`set ${one.key}`, { set: { [one.key]: value } });
            if (typeOf(one) === "trigger") return null;
            return typeOf(one) === "bool" ? (
              <Button
                key={one.key}
                icon={Play}
                label={`Flip ${one.key}`}
                onClick={() => set(`not ${readerOf(one.key)}`)}
              />
            ) : (
              <Input
                key={one.key}
                label={`Try ${one.key}`}
                value=""
                placeholder={`Set ${one.key} to…`}
                onCommit={set}
              />
            );
          })}
      </div>
    </>
  );
}

function Transitions({ machine, box }: { machine: Spot; box: Box }) {
  const report = useReport();
  const { items } = box.transitions;
  const move = (item: Spot, index: number) => () =>
    edit((draft) => draft.move(item, box.transitions, index));
  return (
    <>
      <h3>Transitions, tried in order</h3>
      {items.map((item, index) => (
        <div key={index} className="listed">
          <button className="entry" onClick={() => select(item.get("to"))}>
            <span>
              → {item.get("to").text} <span className="faint">{conditionOf(item)}</span>
            </span>
            <Flag problems={report.under(item)} />
          </button>
          <Button
            bare
            icon={ArrowUp}
            label="Try it earlier"
            disabled={index === 0}
            onClick={move(item, index - 1)}
          />
          <Button
            bare
            icon={ArrowDown}
            label="Try it later"
            disabled={index === items.length - 1}
            onClick={move(item, index + 2)}
          />
        </div>
      ))}
      <div className="adder">
        <Select
          label="Add a transition"
          options={machine.get("states").entries.map(({ key }) => key)}
          onPick={(to) => edit((draft) => select(draft.insert(box.transitions, { to })))}
        />
      </div>
    </>
  );
}

/** Writes a test of a parameter, so that nobody need know the syntax. */
function ConditionMenu({ machine, transition }: { machine: Spot; transition: Spot }) {
  const options = machine.get("parameters").entries.flatMap((one) => {
    const reader = readerOf(one.key);
    const tests = {
      trigger: [],
      bool: [reader, `not ${reader}`],
      number: [">", "<", "==", "!="].map((sign) => `${reader} ${sign} 0`),
    }[typeOf(one)];
    return tests.length > 0
      ? tests.map((test) => ({ value: `if ${test}`, text: test.replace("self.", "") }))
      : { value: `on ${one.key}`, text: one.key };
  });
  const add = (choice: string) =>
    edit((draft) => {
      const [text, trigger, test] = [
        choice.slice(3),
        transition.get("trigger"),
        transition.get("if"),
      ];
      const before = /\bor\b/.test(test.text) ? `(${test.text})` : test.text;
      if (choice.startsWith("if")) draft.put(test, before ? `${before} and ${text}` : text);
      else if (trigger.exists) draft.insert(trigger, text);
      else draft.put(trigger, text);
    });
  return (
    <div className="adder">
      {options.length > 0 && <Select label="Add a condition" options={options} onPick={add} />}
    </div>
  );
}

interface Props {
  view: View;
  box?: Box;
  transition?: Spot;
  onDelete?: () => void;
}

export function MachineInspector({ view, box, transition, onDelete }: Props) {
  const pack = usePack();
  const { schema } = pack;
  const machine = pack.at(view);
  const report = useReport();
  const remove = (noun: string) => (
    <Button bare icon={Trash2} label={`Delete this ${noun}`} onClick={onDelete} />
  );

  if (box && transition) {
    const always = [
      "to",
      "trigger",
      "if",
      "complete",
      "window",
      "exit_time",
      ...(box.name === ANY ? ["reenter"] : []),
    ];
    const advice = report.under(transition).length === 0 && adviceOn(transition, box.transitions);
    return (
      <Inspector
        kind="Transition"
        title={`${titleOf(box)} → ${transition.get("to").text}`}
        tools={remove("transition")}
      >
        <Notes spot={transition} />
        <Fields
          spot={transition}
          form={schema.form("transition")}
          always={always}
          except={transition.get("reenter").exists || box.name === ANY ? [] : ["reenter"]}
        />
        <ConditionMenu machine={machine} transition={transition} />
        {advice && <p className="problem advice">{advice}</p>}
        <p className="hint">
          It is taken when all that is filled in holds. A window and an exit time are fractions of
          the state's timeline.
        </p>
      </Inspector>
    );
  }
  if (box?.name === ANY) {
    return (
      <Inspector kind="State" title="Any state">
        <Transitions machine={machine} box={box} />
      </Inspector>
    );
  }
  if (box) {
    const { spot } = box;
    const isStart = machine.get("start").text === box.name;
    const timeline = spot.get("timeline");
    const named = pack.find("timelines", timeline.text);
    const makeTimeline = () =>
      edit((draft) => {
        draft.put(timeline, { length: "1" });
        go({ editor: "timeline", file: timeline.file, path: timeline.path });
      });
    const tools = (
      <>
        <Button
          bare
          icon={Star}
          label="Make it the default state"
          pressed={isStart}
          onClick={() => edit((draft) => draft.put(machine.get("start"), box.name))}
        />
        {remove("state")}
      </>
    );
    return (
      <Inspector kind="State" title={box.name} tools={tools}>
        <Notes spot={spot} apart={[box.transitions]} />
        <Row label="name">
          <Input label="name" value={box.name} onCommit={(name) => renameKey(spot, name)} />
        </Row>
        <Fields
          spot={spot}
          form={schema.form("state")}
          always={["timeline"]}
          except={["transitions"]}
        />
        <div className="adder">
          {named && (
            <Button
              label="Open its timeline"
              onClick={() => go({ editor: "timeline", file: named.file, path: named.path })}
            />
          )}
          {!timeline.exists && (
            <Button label="Give it a timeline of its own" onClick={makeTimeline} />
          )}
        </div>
        <Transitions machine={machine} box={box} />
      </Inspector>
    );
  }
  return (
    <Inspector kind="Machine" title={machine.key} tools={<DeleteDefinition spot={machine} />}>
      <Notes
        spot={machine}
        apart={["states", "any", "parameters"].map((key) => machine.get(key))}
      />
      <NameRow view={view} />
      <Fields
        spot={machine}
        form={schema.form("machine")}
        except={["states", "any", "parameters"]}
      />
      <Parameters machine={machine} />
      <p className="hint">
        Drag from a state's dot to another state to add a transition. Double-click the background to
        add a state.
      </p>
    </Inspector>
  );
}
