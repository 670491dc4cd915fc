// Any name of the pack: where it is defined, where it is used, and a field that renames it.
import { Tag } from "lucide-react";

import type { Name } from "../api";
import { Row } from "../form/Row";
import { rename, useNames } from "../state/names";
import { count, Input } from "../ui/controls";
import { Uses } from "./Uses";

function NameSheet({ name }: { name: Name }) {
  const mentions = useNames(({ names }) => names).mentionsOf(name);
  const defining = name.builtIn ? [] : mentions.filter(({ use }) => use.declares);
  const using = mentions.filter((mention) => !defining.includes(mention));
  const { file, line, column, offset } = name.uses[0] ?? {};
  const isThis = ({ text, uses }: Name) =>
    text === name.text &&
    uses.some(
      (use) =>
        use.file === file && use.line === line && use.column === column && use.offset === offset,
    );
  return (
    <div className="sheet broad">
      {name.builtIn ? (
        <p className="problem">This name is built in.</p>
      ) : (
        <Row label="name" help="Every use follows a new name">
          <Input
            label="name"
            value={name.text}
            onCommit={(to) => to && rename(({ all }) => all.find(isThis), to)}
          />
        </Row>
      )}
      {name.kinds.length > 1 && (
        <p className="hint">
          One word is all of these, and is renamed as one: {name.kinds.join(", ")}.
        </p>
      )}
      {defining.length > 0 && <h3>Defined in {count(defining.length, "place")}</h3>}
      <Uses mentions={defining} />
      <h3>Used in {count(using.length, "place")}</h3>
      <Uses mentions={using} />
    </div>
  );
}

/** Several names may be alike, such as two machines' states. */
export function NamePage({ text, kind }: { text: string; kind: string }) {
  const { all } = useNames(({ names }) => names);
  const alike = all.filter((name) => name.text === text && name.kinds.includes(kind));
  return (
    <section className="editor wide">
      <header className="bar">
        <Tag />
        <h1>{text}</h1>
        <span className="faint">{kind}</span>
      </header>
      <div className="scroll">
        {alike.map((name, index) => (
          <NameSheet key={index} name={name} />
        ))}
        {alike.length === 0 && all.length > 0 && (
          <p className="empty">The pack has no such name.</p>
        )}
      </div>
    </section>
  );
}
