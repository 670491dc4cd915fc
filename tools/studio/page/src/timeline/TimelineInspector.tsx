import { Copy, Trash2 } from "lucide-react";

import { Fields } from "../form/Form";
import { Row } from "../form/Row";
import type { View } from "../pack/pack";
import type { Spot } from "../pack/spot";
import { renameKey } from "../state/names";
import { edit, select, usePack } from "../state/studio";
import { decimal } from "../text/time";
import { Button, Input, Inspector } from "../ui/controls";
import { DeleteDefinition, NameRow, Notes, ownerOf } from "../ui/Definition";
import type { Clip, Lane, Mark } from "./layout";
import { useLandings, type Span } from "./Rulers";

export interface Chosen {
  lane?: Lane;
  clip?: Clip;
  mark?: Mark;
}

function Landings({ span }: { span: Span }) {
  const { rates } = usePack();
  const [landings = []] = useLandings([span], rates);
  if (landings.length === 0) return null;
  return (
    <table className="landings" aria-label="Frames by tick rate">
      <thead>
        <tr>
          <th>Rate</th>
          <th>Enters on</th>
          <th>Leaves on</th>
          <th>Seen after</th>
        </tr>
      </thead>
      <tbody>
        {landings.map(([enter, exit, late], index) => (
          <tr key={index}>
            <td>{rates[index]} Hz</td>
            <td>{enter}</td>
            <td>{exit}</td>
            <td>{late > 0 ? `${decimal(late / 1000, 1)} ms` : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  view: View;
  chosen: Chosen;
  onDelete?: () => void;
}

export function TimelineInspector({ view, chosen: { lane, clip, mark }, onDelete }: Props) {
  const pack = usePack();
  const { schema } = pack;
  const timeline = pack.at(view);
  const remove = (noun: string) => (
    <Button bare icon={Trash2} label={`Delete this ${noun}`} onClick={onDelete} />
  );
  const inside = (spot: Spot) => ["groups", "tracks", "clips"].map((key) => spot.get(key));

  if (clip && lane) {
    const { spot } = clip;
    const copy = () =>
      edit((draft) =>
        select(draft.insert(lane.spot.get("clips"), spot.data, lane.clips.indexOf(clip) + 1)),
      );
    const tools = (
      <>
        <Button bare icon={Copy} label="Duplicate this clip" onClick={copy} />
        {remove("clip")}
      </>
    );
    return (
      <Inspector kind="Clip" title={clip.label} tools={tools}>
        <Notes spot={spot} />
        <Fields spot={spot} form={schema.form("clip")} always={["at", "for"]} />
        <Landings span={[spot.get("at").text || "0", spot.get("for").text || "0"]} />
      </Inspector>
    );
  }
  if (mark) {
    const { spot } = mark;
    const noun = lane?.kind === "group" ? "section" : "mark";
    return (
      <Inspector kind={noun} title={spot.key} tools={remove(noun)}>
        <Notes spot={spot} />
        <Row label="name" help="Jumps to it follow a new name">
          <Input label="name" value={spot.key} onCommit={(name) => renameKey(spot, name)} />
        </Row>
        <Row label="at">
          <Input
            label="at"
            value={spot.text}
            onCommit={(time) => edit((draft) => draft.put(spot, time || "0"))}
          />
        </Row>
        <Landings span={[spot.text, "0"]} />
      </Inspector>
    );
  }
  if (lane) {
    return (
      <Inspector kind={lane.kind} title={lane.title} tools={remove(lane.kind)}>
        <Notes spot={lane.spot} apart={inside(lane.spot)} />
        <Fields
          spot={lane.spot}
          form={schema.form(lane.kind)}
          always={["name"]}
          except={["tracks", "clips"]}
        />
      </Inspector>
    );
  }
  const named = view.path.length === 2;
  const owner = ownerOf(pack, view);
  return (
    <Inspector
      kind="Timeline"
      title={owner.key}
      tools={named && <DeleteDefinition spot={timeline} />}
    >
      <Notes spot={timeline} apart={inside(timeline)} />
      {named && <NameRow view={view} />}
      <Fields
        spot={timeline}
        form={schema.form("timeline")}
        always={["length", "mode", "update"]}
        except={["groups", "tracks", "clips", "marks"]}
      />
      {owner.path[0] === "skills" && (
        <section aria-label="Its skill">
          <h3>Its skill</h3>
          <NameRow view={view} />
          <Fields
            spot={owner}
            form={schema.form("skill")}
            always={["cooldown"]}
            except={["tree"]}
          />
        </section>
      )}
      <p className="hint">
        Drag a clip to move it, or its ends to resize it; hold Alt not to snap. Double-click a track
        to add a clip there. Drag along the seconds to scrub.
      </p>
    </Inspector>
  );
}
