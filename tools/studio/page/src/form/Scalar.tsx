// The control for a value that fits on one line: a checkbox, a choice or text.
import { isAction, type Shape } from "../pack/schema";
import type { Spot } from "../pack/spot";
import { edit, usePack } from "../state/studio";
import type { Data } from "../text/render";
import { Input, Select } from "../ui/controls";
import { suggestions } from "./offers";

const FLAG = /^(true|false|yes|no|on|off)$/i;
const PAIR = /^\[\s*([\w.+/@-]+)\s*,\s*([\w.+/@-]+)\s*\]$/;

export interface ScalarProps {
  spot: Spot;
  shape: Shape;
  /** The key that it stands under, and the form that has that key. */
  field: string;
  within: string;
  onRemove?: () => void;
}

export function Scalar({ spot, shape, field, within, onRemove }: ScalarProps) {
  const pack = usePack();
  const put = (data: Data) => edit((draft) => draft.put(spot, data));
  const clear = onRemove ?? (() => edit((draft) => draft.remove(spot)));
  const isFlag = shape.names.includes("flag");
  // A constant's path may stand for a flag, a choice or a map too.
  const isPath =
    spot.kind === "text" &&
    (isFlag ? !FLAG.test(spot.text) : spot.text.includes(".") || shape.choices.length === 0);
  if (isFlag && !isPath) {
    return (
      <input
        type="checkbox"
        aria-label={field}
        checked={spot.flag}
        onChange={() => (spot.flag ? clear() : put("true"))}
      />
    );
  }
  if (!shape.text && !isPath) {
    const value = spot.text || (shape.choices[0] ?? "");
    if (isAction(shape)) return null;
    return <Select label={field} value={value} options={shape.choices} onPick={put} />;
  }
  const commit = (text: string) => {
    // In an expression, `0,5` is more likely a decimal comma, which the loader explains.
    const isPair = text.includes(", ") || !shape.names.includes("number");
    const [, x, y] = PAIR.exec(isPair && !text.startsWith("[") ? `[${text}]` : text) ?? [];
    if (text === "") clear();
    else if (!x || !y || !shape.names.includes("pair")) put(text);
    else if (spot.items.length !== 2) put([x, y]);
    else edit((draft) => [x, y].forEach((part, index) => draft.put(spot.get(index), part)));
  };
  const example =
    shape.names.includes("number") || !shape.names.includes("pair")
      ? "—"
      : field === "window"
        ? "from, to"
        : "x, y";
  return (
    <Input
      label={field}
      value={spot.kind === "list" ? `[${spot.summary}]` : spot.text}
      placeholder={example}
      suggestions={[...shape.choices, ...suggestions(pack, spot, field, within)]}
      onCommit={commit}
    />
  );
}
