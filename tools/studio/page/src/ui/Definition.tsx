// What every editor shows round a definition: its title, its name, its problems and its place.
import {
  ChartNoAxesGantt,
  FileText,
  ListTree,
  SlidersHorizontal,
  Trash2,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";

import { AnyForm } from "../form/Form";
import { Row } from "../form/Row";
import { placesOf } from "../machine/graph";
import { Relations } from "../names/Relations";
import { isSection, placeName, SECTIONS, type Pack, type View } from "../pack/pack";
import { idOf, type Spot } from "../pack/spot";
import { removeNamed, renameKey } from "../state/names";
import { go, usePack, useReport } from "../state/studio";
import { Button, Input, Inspector, Problems } from "./controls";

export const ICONS = {
  timeline: ChartNoAxesGantt,
  machine: Workflow,
  tree: ListTree,
  form: SlidersHorizontal,
};

export const ownerOf = (pack: Pack, { file, path }: View | Spot) =>
  pack.at({ file, path: path.slice(0, isSection(path[0]) ? 2 : 1) });

export const nounOf = ({ path: [section] }: Spot) =>
  isSection(section) ? SECTIONS[section].noun : "settings";

/** How a view is called among the others of its definition. */
export function partName(view: View, siblings: View[]): string {
  if (view.editor === "form") return "settings";
  if (view.editor !== "timeline") return view.path.length > 2 ? String(view.path[2]) : "graph";
  if (view.path[2] === "states") return `timeline of ${view.path[3]}`;
  const timelines = siblings.filter(({ editor }) => editor === "timeline");
  return timelines.length > 1
    ? `timeline ${timelines.findIndex((one) => idOf(one) === idOf(view)) + 1}`
    : "timeline";
}

export function EditorBar({ view, children }: { view: View; children?: ReactNode }) {
  const pack = usePack();
  const owner = ownerOf(pack, view);
  const Icon = ICONS[view.editor];
  const inner =
    view.editor === "timeline"
      ? view.path.length > 2
      : view.path[2] === "stand_in" || view.path[2] === "bot";
  const spot = pack.at(view);
  return (
    <header className="bar">
      <Icon />
      <h1>
        {owner.key}
        {inner && <span className="faint"> › {partName(view, pack.views(owner))}</span>}
      </h1>
      <Button
        bare
        icon={FileText}
        label={`Show the text, at ${spot.file}:${spot.line}`}
        onClick={() => go({ editor: "source", file: spot.file, line: spot.line })}
      />
      <span className="spacer" />
      {children}
    </header>
  );
}

/** The problems in a value, and what else to know before editing it. */
export function Notes({ spot, apart = [] }: { spot: Spot; apart?: Spot[] }) {
  const report = useReport();
  const pack = usePack();
  const imported = pack.generated.includes(spot.doc);
  const sharers = [...new Set(spot.sharers.map(placeName))];
  const [section, owner] = spot.path;
  const heirs = (isSection(section) ? pack.definitions(section) : [])
    .filter((other) => other.get("extends").items.some(({ text }) => text === owner))
    .map(({ key }) => key);
  return (
    <>
      <Problems problems={report.under(spot, ...apart)} />
      {sharers.length > 0 && (
        <p className="problem">Shared through a YAML anchor with {sharers.join(", ")}.</p>
      )}
      {heirs.length > 0 && (
        <p className="problem">
          A base of {heirs.slice(0, 12).join(", ")}
          {heirs.length > 12 && ` and ${heirs.length - 12} more`}: they inherit what you change
          here.
        </p>
      )}
      {imported && (
        <p className="problem">Imported from {spot.file}, so it is changed in its own editor.</p>
      )}
    </>
  );
}

/** `apart` leaves what the definition inherits, and its uses, for another panel. */
export function NameRow({ view, apart }: { view: View; apart?: boolean }) {
  const owner = ownerOf(usePack(), view);
  return (
    <>
      <Row label="name" help="Every use follows a new name">
        <Input label="name" value={owner.key} onCommit={(name) => renameKey(owner, name)} />
      </Row>
      {!apart && <Relations owner={owner} />}
    </>
  );
}

export function DeleteDefinition({ spot }: { spot: Spot }) {
  const pack = usePack();
  const remove = () => {
    const others = pack.definitions(String(spot.path[0])).filter(({ id }) => id !== spot.id);
    const isLike = (other: Spot) => spot.get("abstract").flag || !other.get("abstract").flag;
    removeNamed(
      spot,
      others.filter(isLike).map(({ key }) => key.replace(/\(.*/, "")),
      (draft) => {
        draft.remove(spot);
        if (spot.path[0] === "machines") draft.remove(placesOf(spot));
        go({ editor: "home" });
      },
    );
  };
  return <Button bare icon={Trash2} label={`Delete this ${nounOf(spot)}`} onClick={remove} />;
}

export function FormEditor({ view }: { view: View }) {
  const pack = usePack();
  const spot = pack.at(view);
  const field = pack.schema.pack.fields.get(String(view.path[0]));
  const shape = view.path.length > 1 ? field?.entry : field;
  const isNamed = view.path.length > 1;
  return (
    <>
      <section className={isNamed ? "editor" : "editor wide"}>
        <EditorBar view={view}>
          <DeleteDefinition spot={spot} />
        </EditorBar>
        <div className="scroll">
          <div className="sheet">
            <Notes spot={spot} />
            {isNamed && <NameRow view={view} apart />}
            {shape && <AnyForm spot={spot} shape={shape} />}
          </div>
        </div>
      </section>
      {isNamed && (
        <Inspector kind={nounOf(spot)} title={spot.key}>
          <Relations owner={spot} open />
        </Inspector>
      )}
    </>
  );
}
