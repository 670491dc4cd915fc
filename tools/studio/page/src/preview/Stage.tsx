// Who plays a solo preview, and where the dummy stands.
import { actorOf, distanceOf } from "../pack/solo";
import { useOpenDefinition } from "../state/effects";
import { useRecording } from "../state/recording";
import { Button, count, Input, Select } from "../ui/controls";

export function StageControls() {
  const stage = useRecording((recording) => recording.stage);
  const soloRoles = useRecording((recording) => recording.soloRoles);
  const star = useOpenDefinition();
  if (!soloRoles) return null;
  const change = (part: Partial<typeof stage>) =>
    useRecording.setState({ stage: { ...stage, ...part } });
  return (
    <div className="stage">
      <label className="inline">
        Actor
        <Select
          label="Actor"
          value={actorOf(stage, soloRoles)?.name ?? ""}
          options={[
            { value: "", text: "a plain unit" },
            ...soloRoles.types.map(({ name }) => name),
          ]}
          onPick={(actor) => change({ actor })}
        />
      </label>
      <label className="inline">
        Dummy at
        <Input
          label="Distance to the dummy"
          value={String(distanceOf(star, stage, soloRoles))}
          onCommit={(text) =>
            change({ distance: text && Number.isFinite(Number(text)) ? Number(text) : undefined })
          }
        />
      </label>
      {stage.pokes.length > 0 && (
        <Button
          label={`Clear ${count(stage.pokes.length, "input")}`}
          onClick={() => change({ pokes: [] })}
        />
      )}
    </div>
  );
}
