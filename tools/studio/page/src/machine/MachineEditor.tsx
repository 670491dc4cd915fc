import {
  Background,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  type XYPosition,
} from "@xyflow/react";
import { FileOutput, Maximize2, Network } from "lucide-react";
import { useEffect, useMemo, useState } from "react";

import type { Point } from "../api";
import type { View } from "../pack/pack";
import type { Draft } from "../pack/spot";
import { usePerformer } from "../state/recording";
import { edit, notify, select, usePack, useStudio } from "../state/studio";
import { startsWith } from "../text/edit";
import { Button, download, useSize } from "../ui/controls";
import { EditorBar } from "../ui/Definition";
import { useKeys } from "../ui/shortcuts";
import { addState, removeState } from "./edits";
import { exportFsm } from "./fsm";
import { ANY, graphOf, HEIGHT, MOST_LABELLED, placesOf, type Arrow } from "./graph";
import { MachineInspector } from "./MachineInspector";
import {
  ArrowHeads,
  StateBox,
  TransitionArrow,
  type StateNode,
  type TransitionEdge,
} from "./parts";

const NODE_TYPES = { state: StateBox };
const EDGE_TYPES = { transition: TransitionArrow };
const FIT = { padding: 0.1, maxZoom: 1.1 };

function Graph({ view }: { view: View }) {
  const pack = usePack();
  const selection = useStudio((studio) => studio.selection);
  const flow = useReactFlow();
  const [size, ref] = useSize();
  const [held, setHeld] = useState<{ id: string; position: XYPosition }>();
  const machine = useMemo(() => pack.at(view), [pack, view]);
  const { boxes, arrows } = useMemo(() => graphOf(machine), [machine]);
  usePerformer(({ states }) => states.some((state) => state.machine === machine.key));
  const places = placesOf(machine);
  const automatic = places.entries.length === 0;

  const holds = ({ path }: { path: View["path"] }) =>
    selection !== undefined && startsWith(selection.path, path);
  const box = boxes.find(({ spot }) => holds(spot));
  // Any state's lone transition has the same address as Any state, unless a field of it is named.
  const transition = box?.transitions.items.find(
    (item) =>
      holds(item) && (item.id !== box.spot.id || selection?.path.length !== item.path.length),
  );
  // React Flow puts ids into selectors, so they can't be the pack's own names.
  const idOf = (name: string) => String(boxes.findIndex((one) => one.name === name));
  const nodes = boxes.map((one, index): StateNode => {
    const [x, y] = one.position;
    const dimensions = { width: one.width, height: HEIGHT };
    return {
      id: String(index),
      type: "state",
      position: held?.id === String(index) ? held.position : { x, y },
      ...dimensions,
      measured: dimensions,
      selected: one === box && !transition,
      data: { box: one, machine: machine.key, isStart: one.name === machine.get("start").text },
    };
  });
  const isCrowded = arrows.length > MOST_LABELLED;
  const isFaint = ({ from }: Arrow) => isCrowded && from !== box?.name;
  const edges = arrows
    .filter((arrow) => arrow.rank === 0 || !isFaint(arrow))
    .map((arrow, index): TransitionEdge => ({
      id: String(index),
      type: "transition",
      source: idOf(arrow.from),
      target: idOf(arrow.to),
      selected: arrow.spot.id === transition?.id,
      data: { arrow, routed: !held, faint: isFaint(arrow) },
    }));

  const shape = automatic ? boxes.map(({ position }) => position).join() : "";
  useEffect(() => {
    if (shape) void flow.fitView(FIT);
  }, [flow, shape]);
  useEffect(() => {
    void flow.fitView(FIT);
  }, [flow, size]);

  // What is added, or led to, may lie outside the view.
  const sought = box && [...box.position, box.width].join();
  useEffect(() => {
    if (!sought || size.width === 0) return;
    const [left = 0, top = 0, width = 0] = sought.split(",").map(Number);
    const { x, y, zoom } = flow.getViewport();
    const [across, down] = [(left + width / 2) * zoom + x, (top + HEIGHT / 2) * zoom + y];
    if (across < 0 || down < 0 || across > size.width || down > size.height) void flow.fitView(FIT);
  }, [flow, sought, size]);

  /** Once one state is placed by hand, all stay where they are. */
  const place = (draft: Draft, name: string, { x, y }: XYPosition) => {
    const written = (point: Point) => point.map((axis) => String(Math.round(axis)));
    if (automatic)
      draft.put(places, new Map(boxes.map((one) => [one.name, written(one.position)])));
    draft.put(places.get(name), written([x, y]));
  };
  const addAt = ({ clientX, clientY, target }: React.MouseEvent) => {
    if (!(target instanceof Element) || !target.matches(".react-flow__pane")) return;
    edit((draft) => {
      const state = addState(draft, machine);
      place(
        draft,
        state.key,
        flow.screenToFlowPosition({ x: clientX - 50, y: clientY - HEIGHT / 2 }),
      );
      select(state);
    });
  };
  const remove =
    transition || (box && box.name !== ANY)
      ? () =>
          edit((draft) => {
            if (transition) draft.remove(transition);
            else if (box) removeState(draft, machine, box.spot);
            select();
          })
      : undefined;
  useKeys({ Delete: remove });
  const exportIt = () => {
    const positions = new Map(boxes.map(({ name, position }) => [name, position]));
    const { text, warnings } = exportFsm(machine, positions, positions.get(ANY) ?? [0, 0]);
    download("fsm.json", text);
    notify(
      warnings.length > 0 ? "warning" : "good",
      warnings.length > 0 ? "Exported fsm.json, which can't hold everything" : "Exported fsm.json",
      warnings,
    );
  };

  return (
    <>
      <section className="editor">
        <EditorBar view={view}>
          <Button
            label="+ State"
            onClick={() => edit((draft) => select(addState(draft, machine)))}
          />
          <Button
            icon={Network}
            label="Arrange"
            hint="Lay the states out automatically again"
            disabled={automatic}
            onClick={() =>
              edit((draft) =>
                draft.remove(places.parent.entries.length > 1 ? places : places.parent),
              )
            }
          />
          <Button icon={FileOutput} label="Export fsm.json" onClick={exportIt} />
          <Button bare icon={Maximize2} label="Fit" onClick={() => void flow.fitView(FIT)} />
        </EditorBar>
        <div className="graph" ref={ref} onDoubleClick={addAt}>
          <ArrowHeads />
          {isCrowded && !box && <p className="tip">Click a state to see its transitions.</p>}
          <ReactFlow
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            fitView
            fitViewOptions={FIT}
            minZoom={0.1}
            nodeDragThreshold={4}
            connectionDragThreshold={6}
            connectOnClick={false}
            zoomOnDoubleClick={false}
            deleteKeyCode={null}
            panActivationKeyCode={null}
            disableKeyboardA11y
            onPaneClick={() => select()}
            onNodeClick={(_event, node) => select(node.data.box.spot)}
            onEdgeClick={(_event, edge) => select(edge.data?.arrow.spot.get("to"))}
            onNodeDrag={(_event, { id, position }) => setHeld({ id, position })}
            onNodeDragStop={(_event, { data, position }) => {
              setHeld(undefined);
              edit((draft) => place(draft, data.box.name, position));
            }}
            onConnect={({ source, target }) => {
              const [from, to] = [boxes[Number(source)], boxes[Number(target)]];
              if (from && to && to.name !== ANY)
                edit((draft) => select(draft.insert(from.transitions, { to: to.name })));
            }}
          >
            <Background gap={20} color="#343946" />
          </ReactFlow>
        </div>
      </section>
      <MachineInspector view={view} box={box} transition={transition} onDelete={remove} />
    </>
  );
}

export function MachineEditor({ view }: { view: View }) {
  return (
    <ReactFlowProvider>
      <Graph view={view} />
    </ReactFlowProvider>
  );
}
