// A form for any value of a pack, made from the schema: so it also knows a program's own actions.
import { ArrowUpRight, ChevronDown, ChevronRight, Ellipsis, ListPlus, Plus } from "lucide-react";
import { Link, SlidersHorizontal, X, type LucideIcon } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";

import { Links } from "../names/Uses";
import { placeName } from "../pack/pack";
import { formOf, type Form, type Shape } from "../pack/schema";
import { freshName, type Draft, type Spot } from "../pack/spot";
import { removeNamed, renameKey } from "../state/names";
import { edit, go, usePack, useReport } from "../state/studio";
import { Button, classes, count, Flag, Input, Select, severityOf } from "../ui/controls";
import { NEED_A_SPAN, nextCorner, purposesOf, starterAt, suggestions } from "./offers";
import { timelineAround, WALL_SHAPES } from "./offers";
import { Row } from "./Row";
import { Scalar, type ScalarProps } from "./Scalar";

const MOST_ITEMS = 200;

/** Marks the outermost value that is shared. */
function SharedMark({ spot }: { spot: Spot }) {
  const { sharers } = spot;
  if (sharers.length === 0 || sharers.length <= spot.parent.sharers.length) return null;
  const label = `Shared with ${[...new Set(sharers.map(placeName))].join(", ")}`;
  return (
    <span className="shared" role="img" aria-label={label} title={label}>
      <Link />
    </span>
  );
}

interface ValueProps extends ScalarProps {
  label: ReactNode;
  /** More buttons for its row. */
  extra?: ReactNode;
  /** For an item of a list: whether it starts as one line. */
  folded?: boolean;
}

function Entries({ spot, shape, field, within }: ValueProps) {
  const pack = usePack();
  const entry = shape.entry ?? shape;
  const add = (name: string) =>
    edit((draft) =>
      draft.put(spot.get(freshName(name, spot.entries)), starterAt(pack, spot, entry, "", within)),
    );
  const attributes = pack.definitions("units").flatMap((unit) => unit.get("attributes").entries);
  const takesAttributes = ["set", "add", "modify", "cost"].includes(field);
  return (
    <div className="nested">
      {spot.entries.slice(0, MOST_ITEMS).map((one) => (
        <Value
          key={one.key}
          spot={one}
          shape={entry}
          field={field === "buttons" ? field : `${field} ${one.key}`}
          within={within}
          label={
            <Input
              label={`Name of ${one.key}`}
              value={one.key}
              onCommit={(name) => renameKey(one, name)}
            />
          }
          onRemove={() =>
            removeNamed(
              one,
              spot.entries.filter((other) => other.key !== one.key).map(({ key }) => key),
              (draft) => draft.remove(one),
            )
          }
        />
      ))}
      <div className="adder">
        <Input
          label={`Add to ${field}`}
          value=""
          placeholder="+ type a name"
          suggestions={takesAttributes ? [...new Set(attributes.map(({ key }) => key))] : []}
          onCommit={add}
        />
      </div>
    </div>
  );
}

function Value(props: ValueProps) {
  const { spot, shape, label, field, within, onRemove, extra } = props;
  const [folded, setFolded] = useState(props.folded);
  const pack = usePack();
  const report = useReport();
  const isList = spot.kind === "list" && shape.item !== undefined;
  const isMap =
    spot.kind === "map" ||
    (!isList && !shape.text && spot.kind === "null" && shape.choices.length === 0);
  const form = isMap && !shape.entry ? formOf(shape, spot) : undefined;
  const editor =
    form?.name === "timeline"
      ? "timeline"
      : field === "tree" || field === "stand_in" || field === "bot"
        ? "tree"
        : undefined;
  const [longhand] = shape.records.slice(-1);
  const [first = ""] = longhand?.fields.keys() ?? [];
  const isBare = shape.names.includes("action") && spot.kind === "text";
  const isWordInList = spot.kind === "text" && typeof spot.path.at(-1) === "number";
  const expands =
    !isMap &&
    !isList &&
    spot.kind !== "null" &&
    shape.text &&
    longhand &&
    first &&
    !["wait", "timeline"].includes(longhand.name);
  const add = () =>
    edit((draft) =>
      draft.insert(
        spot,
        within === "wall" && WALL_SHAPES.includes(field)
          ? nextCorner(spot)
          : starterAt(pack, spot, shape.item ?? shape, field, within),
      ),
    );
  const tools = (
    <>
      <SharedMark spot={spot} />
      <Links spot={spot} />
      {expands && (
        <Button
          bare
          icon={SlidersHorizontal}
          label={`More options for ${field}`}
          onClick={() => edit((draft) => draft.put(spot, { [first]: spot.data }))}
        />
      )}
      {shape.item && !editor && spot.exists && !isWordInList && (
        <Button bare icon={ListPlus} label={`Add another to ${field}`} onClick={add} />
      )}
      {extra}
      {onRemove && spot.value && (
        <Button bare icon={X} label={`Remove ${field}`} onClick={onRemove} />
      )}
    </>
  );
  const row = { label, help: shape.help, tools };

  if (editor) {
    return (
      <Row {...row} state={severityOf(report.under(spot))}>
        <Button
          icon={ArrowUpRight}
          label={`Open the ${editor}`}
          onClick={() => go({ editor, file: spot.file, path: spot.path })}
        />
      </Row>
    );
  }
  if (!isList && !isMap && !isBare) {
    return (
      <Row {...row} state={severityOf(report.under(spot))}>
        <Scalar {...props} />
      </Row>
    );
  }
  if (!isList && !shape.entry) {
    const own = form ?? pack.schema.form("action");
    if (folded === undefined) return <Fields spot={spot} form={own} head={row} />;
    if (own.name === "action") return <Fields spot={spot} form={own} beside={tools} />;
    const fold = (
      <button className="fold" aria-expanded={!folded} onClick={() => setFolded(!folded)}>
        {folded ? <ChevronRight /> : <ChevronDown />}
        {label}
      </button>
    );
    const head = { ...row, label: fold, state: "folding" };
    return folded ? (
      <Row {...head}>
        <button className="gist" onClick={() => setFolded(false)}>
          {spot.summary}
        </button>
        <Flag problems={report.under(spot)} />
      </Row>
    ) : (
      <Fields spot={spot} form={own} head={head} />
    );
  }
  const inner = shape.item ?? shape;
  const { length } = spot.items;
  return (
    <>
      <Row {...row}>
        {isList && spot.items.length > MOST_ITEMS && `The first ${count(MOST_ITEMS, "item")}`}
      </Row>
      {isList ? (
        <div className={classes("nested", inner.text && inner.records.length === 0 && "words")}>
          {spot.items.slice(0, MOST_ITEMS).map((item, index) => (
            <Value
              key={index}
              spot={item}
              shape={inner}
              label={index + 1}
              folded={length > 3 && index < length - 1}
              field={field}
              within={within}
              onRemove={() => edit((draft) => draft.remove(item))}
            />
          ))}
        </div>
      ) : (
        <Entries {...props} />
      )}
    </>
  );
}

/** A bare action, such as `despawn`, must be a map before it can have other keys. */
function spellOut(draft: Draft, spot: Spot): void {
  if (spot.kind === "text") draft.put(spot, { [spot.text]: "true" });
}

interface FieldsProps {
  spot: Spot;
  form: Form;
  /** Shown even when they aren't written, and first. */
  always?: string[];
  /** Edited elsewhere. */
  except?: string[];
  /** For a value within a form: the row that it hangs from, or else buttons for its action's row. */
  head?: ComponentProps<typeof Row>;
  beside?: ReactNode;
}

export function Fields({ spot, form, always = [], except = [], head, beside }: FieldsProps) {
  const pack = usePack();
  const purposes = purposesOf(pack, form).filter(({ value }) => !except.includes(value));
  const written = spot.kind === "text" ? [spot.text] : spot.entries.map(({ key }) => key);
  const purpose = written.find((key) => purposes.some(({ value }) => value === key));
  const keys = [...new Set([...always, ...form.required, ...written])].filter(
    (key) => !except.includes(key),
  );
  const groupOf = (key?: string) => purposes.find(({ value }) => value === key)?.group;
  const absent = [...form.fields].filter(
    ([key]) =>
      !keys.includes(key) &&
      !except.includes(key) &&
      !NEED_A_SPAN.includes(key) &&
      (!groupOf(key) || (groupOf(key) === groupOf(purpose) && groupOf(key) !== "Actions")),
  );
  const add = (key: string, replacing?: string) =>
    edit((draft) => {
      const shape = form.fields.get(key);
      spellOut(draft, spot);
      if (replacing) draft.rename(spot.get(replacing), key);
      if (shape) draft.put(spot.get(key), starterAt(pack, spot, shape, key, form.name));
      if (form.name === "wall" && WALL_SHAPES.includes(key)) {
        const others = [...WALL_SHAPES, ...(key === "from" ? [] : ["to"])];
        for (const other of others)
          if (other !== key && spot.get(other).exists) draft.remove(spot.get(other));
      }
      const hasNoMark = key === "jump" && suggestions(pack, spot, key, form.name).length === 0;
      const timeline = hasNoMark && timelineAround(pack, spot);
      if (timeline) {
        draft.put(timeline.get("marks", "start"), "0");
        draft.put(spot.get(key), "start");
      }
      const lasts =
        groupOf(key)?.startsWith("Traits") || key === "every" || NEED_A_SPAN.includes(key);
      if (lasts && form.name === "clip" && !spot.get("for").exists)
        draft.put(spot.get("for"), key === "every" ? "1" : "0.25");
    });
  const chooser = (
    <Select
      label="Action"
      value={purpose ?? ""}
      options={purposes}
      onPick={(key) => add(key, purpose)}
    />
  );

  const options = absent.map(([value, { help }]) => ({
    value,
    text: `${value} — ${help.replaceAll("`", "")}`,
  }));
  const menu = (icon?: LucideIcon) =>
    options.length > 0 && (
      <Select
        label={icon ? `Add to ${purpose ?? spot.key}` : "Add a field"}
        icon={icon}
        options={options}
        onPick={add}
      />
    );
  const extra = beside && (
    <>
      {menu(Ellipsis)}
      {beside}
    </>
  );
  const rows = (
    <>
      {keys.map((key) => {
        const shape = form.fields.get(key);
        const remove = () => edit((draft) => draft.remove(spot.get(key)));
        if (!shape) {
          return (
            <Row
              key={key}
              label={key}
              state="error"
              tools={<Button bare icon={X} label={`Remove ${key}`} onClick={remove} />}
            >
              Unknown key
            </Row>
          );
        }
        if (spot.kind === "text" && key === spot.text)
          return <Row key={key} label={chooser} help={shape.help} tools={extra} />;
        const fixed = key === purpose || form.required.includes(key);
        return (
          <Value
            key={key}
            spot={spot.get(key)}
            shape={shape}
            label={key === purpose ? chooser : key}
            field={key}
            within={form.name}
            onRemove={fixed ? undefined : remove}
            extra={key === purpose && extra}
          />
        );
      })}
      {purposes.length > 0 && !purpose && <Row label={chooser} tools={extra} />}
    </>
  );
  if (beside) return rows;
  return head ? (
    <>
      <Row
        {...head}
        tools={
          <>
            {menu(form.name === "action" ? Ellipsis : Plus)}
            {head.tools}
          </>
        }
      />
      <div className="nested">{rows}</div>
    </>
  ) : (
    <>
      {rows}
      <div className="adder">{menu()}</div>
    </>
  );
}

/** A whole definition or setting, whatever its shape. */
export function AnyForm({ spot, shape }: { spot: Spot; shape: Shape }) {
  const form = spot.kind !== "list" && !shape.item && !shape.text ? formOf(shape, spot) : undefined;
  return form ? (
    <Fields spot={spot} form={form} />
  ) : (
    <Value spot={spot} shape={shape} label={spot.key} field={spot.key} within="pack" />
  );
}
