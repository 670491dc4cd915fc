import { useSolo } from "../state/effects";
import { useRecording } from "../state/recording";

/** For an editor whose subject the preview never reaches. */
export function Unplayed({ noun }: { noun: string }) {
  const solo = useSolo();
  const isReady = useRecording(({ firstRunsOf }) => firstRunsOf !== undefined);
  if (!isReady) return null;
  if (solo) return <p className="unplayed">Nothing plays this {noun} yet.</p>;
  return (
    <p className="unplayed">
      The scenario doesn't play this {noun}.
      <button className="link" onClick={() => useRecording.setState({ solo: true })}>
        Preview it solo
      </button>
    </p>
  );
}
