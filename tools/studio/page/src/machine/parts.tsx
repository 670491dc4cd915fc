// How the graph draws a state and a transition.
import { EdgeLabelRenderer, Handle, Position, useConnection, useInternalNode } from "@xyflow/react";
import type { Edge, EdgeProps, InternalNode, Node, NodeProps } from "@xyflow/react";

import type { Point } from "../api";
import { unitsByInterest, useRecording } from "../state/recording";
import { select, useReport } from "../state/studio";
import { classes, Flag, severityOf } from "../ui/controls";
import { ANY, conditionOf, HEIGHT, type Arrow, type Box } from "./graph";

export type StateNode = Node<{ box: Box; machine: string; isStart: boolean }>;
export type TransitionEdge = Edge<{ arrow: Arrow; routed: boolean; faint: boolean }>;

export function StateBox({ data: { box, machine, isStart }, selected }: NodeProps<StateNode>) {
  const connecting = useConnection(({ inProgress }) => inProgress);
  const problems = useReport().under(box.spot, ...box.drawn);
  const progress = useRecording((recording) => {
    const state = unitsByInterest(recording)
      .flatMap(({ states }) => states)
      .find((one) => one.machine === machine);
    return state?.name === box.name ? state.progress : undefined;
  });
  const isAny = box.name === ANY;
  return (
    <div
      className={classes(
        "state-box",
        isAny && "any",
        isStart && "start",
        selected && "selected",
        progress !== undefined && "running",
      )}
      aria-label={isAny ? "Any state" : `State ${box.name}`}
      aria-current={progress !== undefined}
    >
      <b>
        <Flag problems={problems} />
        <span title={box.name}>{isAny ? "Any state" : box.title}</span>
      </b>
      {box.detail && <small>{box.detail}</small>}
      {isStart && <em>default</em>}
      {progress !== undefined && box.spot.get("timeline").exists && (
        <i style={{ width: `${(progress === 1 ? 1 : progress % 1) * 100}%` }} />
      )}
      <Handle
        type="source"
        position={Position.Right}
        title="Drag to another state to add a transition"
      />
      <Handle
        type="target"
        position={Position.Left}
        isConnectableStart={false}
        className={classes(connecting && !isAny && "open")}
      />
    </div>
  );
}

function centreOf({ internals: { positionAbsolute }, width = 0 }: InternalNode): Point {
  return [positionAbsolute.x + width / 2, positionAbsolute.y + HEIGHT / 2];
}

/** Where the way from a box's centre to a point leaves the box. */
function rim(node: InternalNode, [x, y]: Point): Point {
  const [cx, cy] = centreOf(node);
  const share =
    1 /
    Math.max(
      Math.abs(x - cx) / ((node.width ?? 0) / 2 + 2),
      Math.abs(y - cy) / (HEIGHT / 2 + 2),
      1,
    );
  return [cx + (x - cx) * share, cy + (y - cy) * share];
}

const between = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

function courseOf(
  source: InternalNode,
  target: InternalNode,
  { rank, route }: Arrow,
  routed: boolean,
): { path: string; label: Point } {
  const [[x0, y0], [x1, y1]] = [centreOf(source), centreOf(target)];
  if (source.id === target.id) {
    const [top, rise] = [y0 - HEIGHT / 2 - 2, 34 + 26 * rank];
    return {
      path: `M${x0 - 14} ${top}C${x0 - 34} ${top - rise} ${x0 + 34} ${top - rise} ${x0 + 14} ${top}`,
      label: [x0, top - rise * 0.75],
    };
  }
  // Each direction bows to its own left, so that opposite arrows part.
  const bow = (26 + 40 * rank) / (Math.hypot(x1 - x0, y1 - y0) || 1);
  const middle = between([x0, y0], [x1, y1]);
  const control: Point = [middle[0] + (y1 - y0) * bow, middle[1] - (x1 - x0) * bow];
  const points = routed && route ? route.points : [control];
  const [start, end] = [rim(source, points[0] ?? control), rim(target, points.at(-1) ?? control)];
  const curves = points.map((point, index) => {
    const next = points[index + 1];
    return `Q${point} ${next ? between(point, next) : end}`;
  });
  const straight = routed && route && points.length === 1;
  // A lone curve would miss its label, unless it aims twice as far.
  const aim = between(start, end).map((half, axis) => 2 * (points[0]?.[axis] ?? half) - half);
  return {
    path: `M${start}${straight ? `Q${aim} ${end}` : curves.join("")}`,
    label: routed && route ? route.label : between(control, between(start, end)),
  };
}

export function TransitionArrow({ source, target, data, selected }: EdgeProps<TransitionEdge>) {
  const [from, to] = [useInternalNode(source), useInternalNode(target)];
  const report = useReport();
  if (!from || !to || !data) return null;
  const { arrow, routed } = data;
  const problems = report.under(arrow.spot);
  const { path, label } = courseOf(from, to, arrow, routed);
  if (data.faint) return <path className="arrow faint" d={path} markerEnd="url(#head)" />;
  return (
    <>
      <path className="reach" d={path} />
      <path
        className={classes("arrow", selected && "selected")}
        d={path}
        markerEnd={selected ? "url(#head-selected)" : "url(#head)"}
      />
      <EdgeLabelRenderer>
        <button
          className={classes("condition nopan", selected && "selected", severityOf(problems))}
          style={{ transform: `translate(-50%, -50%) translate(${label[0]}px, ${label[1]}px)` }}
          aria-label={`Transition from ${arrow.from} to ${arrow.to}`}
          title={conditionOf(arrow.spot)}
          onClick={() => select(arrow.spot.get("to"))}
        >
          <Flag problems={problems} />
          {arrow.label}
        </button>
      </EdgeLabelRenderer>
    </>
  );
}

export function ArrowHeads() {
  return (
    <svg className="heads">
      {["head", "head-selected"].map((id) => (
        <marker
          key={id}
          id={id}
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={9}
          markerHeight={9}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
      ))}
    </svg>
  );
}
