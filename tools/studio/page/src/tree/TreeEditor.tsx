import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { useMemo, useState } from "react";

import { Fields } from "../form/Form";
import { purposesOf, starterAt } from "../form/offers";
import { Row } from "../form/Row";
import type { View } from "../pack/pack";
import { Unplayed } from "../preview/Unplayed";
import { pauseAt, unitsByInterest, useRecording, usePerformer } from "../state/recording";
import { edit, go, select, usePack, useReport, useStudio } from "../state/studio";
import { startsWith } from "../text/edit";
import { Button, classes, Flag, Inspector, Select, track } from "../ui/controls";
import { DeleteDefinition, EditorBar, NameRow, Notes, nounOf, ownerOf } from "../ui/Definition";
import { useSelectionInView } from "../ui/inView";
import { useKeys } from "../ui/shortcuts";
import {
  flatten,
  gapAt,
  gapBeside,
  LISTS,
  NEW_NODES,
  readTree,
  removeNode,
  type TreeNode,
} from "./nodes";

interface Drop {
  target: TreeNode;
  side: "before" | "into" | "after";
}

interface BranchProps {
  node: TreeNode;
  chosen?: TreeNode;
  running: Set<string>;
  drop?: Drop;
  indices: Map<TreeNode, number>;
  onPress: (node: TreeNode, press: React.PointerEvent) => void;
}

function Branch(props: BranchProps) {
  const { node, chosen, running, drop, indices, onPress } = props;
  const { spot, kind, detail, slot, children } = node;
  const problems = useReport().under(spot, ...children.map((child) => child.spot));
  const isLit = (one: TreeNode): boolean =>
    running.has(one.spot.origin) || one.children.some(isLit);
  const timeline = spot.get("play");
  return (
    <li className={classes(isLit(node) && "lit")}>
      <div
        role="button"
        aria-label={`Node ${kind} ${detail}`.trim()}
        aria-current={isLit(node) && !children.some(isLit)}
        data-node={indices.get(node)}
        title={detail}
        className={classes(
          "node",
          slot ? "branch" : NEW_NODES.has(kind) && "test",
          node === chosen && "selected",
          drop?.target === node && drop.side,
        )}
        onPointerDown={(press) => onPress(node, press)}
        onDoubleClick={() =>
          timeline.kind === "map" &&
          go({ editor: "timeline", file: spot.file, path: timeline.path })
        }
      >
        <Flag problems={problems} />
        <b>{kind}</b>
        {detail && <span>{detail}</span>}
        {slot && children.length === 0 && <span>empty</span>}
      </div>
      {children.length > 0 && (
        <ul>
          {children.map((child, index) => (
            <Branch key={index} {...props} node={child} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** The fields of the nodes that aren't actions, their children apart. */
const OWN_FIELDS = new Map(
  Object.entries({ guard: ["guard"], repeat: ["times"], require: ["require"], wait: ["wait"] }),
);

function NodeInspector({ node, onDelete }: { node: TreeNode; onDelete: () => void }) {
  const { schema } = usePack();
  const { spot, kind, parent } = node;
  const form = schema.form("node");
  const index = parent?.children.indexOf(node) ?? 0;
  const move = (to: number) => () =>
    edit((draft) => select(draft.move(spot, gapBeside(node, 0).list, to)));
  const own = NEW_NODES.has(kind) ? (OWN_FIELDS.get(kind) ?? []) : undefined;
  const except = [...form.fields.keys()].filter((key) =>
    own ? !own.includes(key) : NEW_NODES.has(key) || key === "times",
  );
  const change = (to: string) =>
    edit((draft) =>
      spot.kind === "map" ? draft.rename(spot.get(kind), to) : draft.put(spot, { [to]: spot.data }),
    );
  const tools = (
    <>
      <Button
        bare
        icon={ArrowUp}
        label="Move up"
        disabled={index === 0}
        onClick={move(index - 1)}
      />
      <Button
        bare
        icon={ArrowDown}
        label="Move down"
        disabled={index + 1 >= (parent?.children.length ?? 0)}
        onClick={move(index + 2)}
      />
      <Button bare icon={Trash2} label="Delete this node" onClick={onDelete} />
    </>
  );
  // Giving a bare list a key writes it anew.
  const hasComments = /(^|\s)#/.test(spot.doc.text.slice(spot.value?.start, spot.value?.end));
  return (
    <Inspector kind="Node" title={kind} tools={tools}>
      <Notes spot={spot} apart={node.children.map((child) => child.spot)} />
      {LISTS.includes(kind) && !(spot.kind === "list" && hasComments) && (
        <Row label="kind">
          <Select label="kind" value={kind} options={LISTS} onPick={change} />
        </Row>
      )}
      {spot.kind !== "list" && <Fields spot={spot} form={form} always={own} except={except} />}
      {kind === "wait" && (
        <div className="adder">
          <Select
            label="Wait for something else"
            options={[
              { value: "time", text: "Waits for a time" },
              ...[...schema.form("wait").fields].map(([value, { help }]) => ({
                value,
                text: help,
              })),
            ]}
            onPick={(what) =>
              edit((draft) =>
                draft.put(
                  spot.get("wait"),
                  what === "time" ? "0.5" : { [what]: what === "until" ? "true" : "hit" },
                ),
              )
            }
          />
        </div>
      )}
      <p className="hint">{form.fields.get(kind)?.help.replaceAll("`", "")}</p>
    </Inspector>
  );
}

export function TreeEditor({ view }: { view: View }) {
  const pack = usePack();
  const selection = useStudio((studio) => studio.selection);
  const root = useMemo(() => readTree(pack.at(view)), [pack, view]);
  const nodes = useMemo(() => flatten(root), [root]);
  const origins = useMemo(() => new Set(nodes.map(({ spot }) => spot.origin)), [nodes]);
  const [drop, setDrop] = useState<Drop>();
  const chosen = nodes.findLast(({ spot }) => selection && startsWith(selection.path, spot.path));
  const owner = ownerOf(pack, view);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  useSelectionInView(scroller, ".node.selected");

  const running = useRecording((recording) => {
    const ours = unitsByInterest(recording).map((unit) =>
      unit.nodes
        .map((place) => recording.pack?.originAt(place) ?? "")
        .filter((id) => origins.has(id)),
    );
    return JSON.stringify(ours.find((ids) => ids.length > 0) ?? []);
  });
  usePerformer(({ nodes }, recording) =>
    nodes.some((at) => origins.has(recording.pack?.originAt(at) ?? "")),
  );
  const firstRun = useRecording(
    (recording) =>
      recording.firstRuns.find(
        ({ name, place }) => !name && origins.has(recording.pack?.originAt(place) ?? ""),
      )?.frame,
  );

  // A tree that takes no time is never seen running.
  const waits = nodes.some(({ kind }) => kind === "wait" || kind === "play");

  const form = pack.schema.form("node");
  const options = [
    ...[...NEW_NODES.keys()].map((value) => ({
      value,
      group: "Control",
      help: form.fields.get(value)?.help,
    })),
    ...purposesOf(pack, form),
  ];
  const add = (kind: string) =>
    edit((draft) => {
      const { list, index } = gapAt(chosen ?? root);
      const shape = form.fields.get(kind);
      const first =
        kind === "play"
          ? { length: "1" }
          : shape
            ? starterAt(pack, list, shape, kind, "node")
            : null;
      select(draft.insert(list, NEW_NODES.get(kind) ?? { [kind]: first }, index));
    });
  const remove = () =>
    edit((draft) => {
      if (chosen) removeNode(draft, chosen);
      select();
    });
  useKeys({ Delete: chosen && remove });

  const onPress = (node: TreeNode, press: React.PointerEvent) => {
    select(node.spot);
    let last: Drop | undefined;
    const over = ({ clientX, clientY }: PointerEvent) => {
      const element = document
        .elementFromPoint(clientX, clientY)
        ?.closest<HTMLElement>("[data-node]");
      const target = nodes[Number(element?.dataset.node)];
      last = undefined;
      if (element && target && !flatten(node).includes(target)) {
        const { top, height } = element.getBoundingClientRect();
        const share = (clientY - top) / height;
        const inside = target.slot && (!target.parent || Math.abs(share - 0.5) < 0.25);
        last = { target, side: inside ? "into" : share < 0.5 ? "before" : "after" };
      }
      setDrop(last);
    };
    track(press, over, (dropped) => {
      setDrop(undefined);
      if (!dropped || !last) return;
      const { list, index } =
        last.side === "into"
          ? gapAt(last.target)
          : gapBeside(last.target, last.side === "after" ? 1 : 0);
      edit((draft) => select(draft.move(node.spot, list, index)));
    });
  };

  return (
    <>
      <section className="editor">
        <EditorBar view={view}>
          {running === "[]" && firstRun !== undefined && (
            <Button label="Go to where it runs" onClick={() => pauseAt(firstRun)} />
          )}
          <Select label="Node" options={options} onPick={add} />
        </EditorBar>
        <div className="scroll tree" ref={setScroller} onPointerDown={() => select()}>
          <ul>
            <Branch
              node={root}
              chosen={chosen}
              running={new Set(JSON.parse(running) as string[])}
              drop={drop}
              indices={new Map(nodes.map((node, index) => [node, index]))}
              onPress={onPress}
            />
          </ul>
        </div>
        {view.path[2] === "stand_in" ? (
          <p className="unplayed">A stand-in runs only in a match, while its player is away.</p>
        ) : view.path[2] === "bot" ? (
          <p className="unplayed">A bot runs only in a match, for a seat that bots play.</p>
        ) : (
          waits && firstRun === undefined && running === "[]" && <Unplayed noun="tree" />
        )}
      </section>
      {chosen ? (
        <NodeInspector node={chosen} onDelete={remove} />
      ) : (
        <Inspector kind={nounOf(owner)} title={owner.key} tools={<DeleteDefinition spot={owner} />}>
          <Notes spot={owner} apart={[root.spot]} />
          <NameRow view={view} />
          <Fields
            spot={owner}
            form={pack.schema.form(nounOf(owner))}
            except={[String(view.path[2])]}
          />
          <p className="hint">
            Children run from the top down. Drag a node to reorder it, or onto a branch to move it
            there. A new node goes into the selected branch, or after the selected leaf.
          </p>
        </Inspector>
      )}
    </>
  );
}
