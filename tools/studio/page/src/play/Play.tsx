// The preview while the designer plays a match: before it begins, as it runs, and in a pause.
import { FileCheck, Pause, Play, RotateCcw } from "lucide-react";
import { useEffect, useState } from "react";

import { Arena } from "../preview/Arena";
import { useEnlarged } from "../preview/enlarged";
import { soon, useRate } from "../state/effects";
import { useRecording } from "../state/recording";
import { usePack, useStudio } from "../state/studio";
import { clock } from "../text/time";
import { Button, Input, Select } from "../ui/controls";
import { useKeys } from "../ui/shortcuts";
import { abilityNamed, listen, orderTo, ownOf, useHands } from "./controls";
import { Field } from "./Field";
import { keepPlay } from "./keep";
import type { Lineup, SeatView, Wishes } from "./routes";
import { lineUp, pause, resume, startOver, usePlay } from "./session";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const MOST_SEATS = 64;
const REFUSAL_SECONDS = 2;
/** Those that lie in something other than the message and its skill. */
const OUTER_REASONS = ["state", "clip", "status", "lock", "priority"];

/** In the place of the transport, until the match begins. */
export function Lobby() {
  const lineup = usePlay((play) => play.lineup);
  const wishes = usePlay((play) => play.wishes);
  const isReady = usePlay((play) => play.seat !== undefined);
  const wish = (part: Partial<Wishes>) =>
    usePlay.setState({ wishes: { ...wishes, ...part }, seat: undefined });
  const whole = (text: string, least: number, most: number) =>
    Math.max(least, Math.min(Math.round(Number(text)) || 0, most));
  if (!lineup) return <span className="spacer" />;
  return (
    <div className="lineup" role="group" aria-label="Line-up">
      <label className="inline">
        Hero
        <Select
          label="Hero"
          value={lineup.hero}
          options={lineup.heroes}
          onPick={(hero) => wish({ hero })}
        />
      </label>
      {lineup.teams.length > 1 && (
        <label className="inline">
          Team
          <Select
            label="Team"
            value={String(lineup.team)}
            options={lineup.teams.map(({ team, name }) => ({ value: String(team), text: name }))}
            onPick={(team) => wish({ team: Number(team), hero: "" })}
          />
        </label>
      )}
      <label className="inline" title="Yours, and the bots'">
        Seats
        <Input
          label="Seats"
          value={String(lineup.seats)}
          onCommit={(text) => wish({ seats: whole(text, 1, MOST_SEATS) })}
        />
      </label>
      <label className="inline">
        Seed
        <Input
          label="Seed"
          value={String(wishes.seed)}
          onCommit={(text) => wish({ seed: whole(text, 0, Number.MAX_SAFE_INTEGER) })}
        />
      </label>
      <label className="inline" title="A bot takes your seat too">
        <input
          type="checkbox"
          checked={wishes.watching}
          onChange={() => wish({ watching: !wishes.watching })}
        />
        Only watch
      </label>
      <Button primary icon={Play} label="Start" disabled={!isReady} onClick={() => void resume()} />
    </div>
  );
}

function endingOf(
  { decided, winner }: SeatView,
  { teams, team }: Lineup,
  watching: boolean,
): string {
  if (!decided) return "The play is at its limit";
  if (winner === 0) return "A draw";
  if (winner === team && !watching) return "You win";
  return `${teams.find((one) => one.team === winner)?.name ?? `Team ${winner}`} wins`;
}

function Interval({ lineup, seat }: { lineup: Lineup; seat: SeatView }) {
  const { wishes, pack } = usePlay();
  const isStale = usePack() !== pack;
  const [name, setName] = useState<string>();
  useKeys({ Escape: useEnlarged() ? () => void resume() : undefined });
  const keep = async (event: React.FormEvent) => {
    event.preventDefault();
    if (await keepPlay(name?.trim() ?? "")) setName(undefined);
  };
  if (name !== undefined) {
    return (
      <form className="interval" onSubmit={(event) => void keep(event)}>
        <label className="inline">
          Name
          <input
            autoFocus

            aria-label="Name of the scenario"
            value={name}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setName(target.value)}
            onKeyDown={({ key }) => key === "Escape" && setName(undefined)}
          />
        </label>
        <button className="button primary">Keep</button>
        <button className="button" type="button" onClick={() => setName(undefined)}>
          Cancel
        </button>
      </form>
    );
  }
  return (
    <div className="interval" role="group" aria-label="Pause">
      {seat.over ? (
        <b>{endingOf(seat, lineup, wishes.watching)}</b>
      ) : (
        <Button
          primary
          icon={Play}
          label="Resume"
          hint="Go on from the last frame (Esc)"
          onClick={() => void resume()}
        />
      )}
      <Button
        icon={FileCheck}
        label="Keep as a scenario"
        hint="Write a file that tickgate test replays"
        onClick={() => setName("play")}
      />
      <Button icon={RotateCcw} label="New match" onClick={startOver} />
      {isStale && <span className="warning">Your later edits need a new match.</span>}
    </div>
  );
}

function Prompt() {
  const refusal = usePlay((play) => play.refusal);
  const armed = abilityNamed(useHands((hands) => hands.armed));
  const isFresh = useRecording(
    ({ frame, summary }) =>
      refusal && frame / (summary?.hz ?? 1) < refusal.second + REFUSAL_SECONDS,
  );
  if (armed) {
    return (
      <p className="prompt">
        {armed.aim === "vector" ? "Drag" : "Click"} to aim <b>{armed.skill || armed.name}</b>
      </p>
    );
  }
  if (!refusal || !isFresh) return null;
  return (
    <p className="prompt dropped" aria-label="Dropped press">
      <b>{abilityNamed(refusal.name)?.skill || refusal.name}</b> was blocked by{" "}
      {OUTER_REASONS.includes(refusal.reason) ? (
        <>
          the {refusal.reason} <b>{refusal.by}</b>
        </>
      ) : (
        `its ${refusal.reason}`
      )}
    </p>
  );
}

export function PlayScreen() {
  const { lineup, seat, begun, wishes } = usePlay();
  const running = useRecording((recording) => recording.driven);
  const [pack, hz] = [usePack(), useRate()];
  const connected = useStudio((studio) => studio.connected);
  const importStamps = useStudio((studio) => studio.importStamps);
  useEffect(() => {
    if (!begun && connected) return soon((wanted) => lineUp(pack, hz, wanted));
  }, [begun, connected, pack, hz, wishes, importStamps]);
  useEffect(() => {
    if (running) return listen();
  }, [running]);
  const plays = running && !wishes.watching;
  return (
    <>
      <Arena
        match
        played={wishes.watching ? undefined : seat?.actor}
        onOrder={plays ? orderTo : undefined}
      >
        {(view) => plays && <Field view={view} />}
      </Arena>
      {plays && <Prompt />}

      {lineup && seat && begun && !running && <Interval lineup={lineup} seat={seat} />}
    </>
  );
}

/** In the place of the transport, while a play runs. */
export function PlayBar() {
  const seconds = useRecording(({ frame, summary }) => frame / (summary?.hz ?? 1));
  const speed = useRecording((recording) => recording.speed);
  const watching = usePlay((play) => play.wishes.watching);
  const hasOthers = useRecording(({ shot }) => ownOf(shot?.units ?? []).length > 1);
  return (
    <header className="bar transport">
      <Button primary icon={Pause} label="Pause" onClick={pause} />
      <span className="time">
        <b>{clock(seconds)}</b>
      </span>
      <span className="faint">
        Esc pauses, to look back, read the logs or keep the play.
        {hasOthers && !watching && " Tab plays your next unit."}
      </span>
      <span className="spacer" />
      <Select
        label="Speed"
        value={String(speed)}
        options={SPEEDS.map((one) => ({ value: String(one), text: `${one}×` }))}
        onPick={(one) => useRecording.setState({ speed: Number(one) })}
      />
    </header>
  );
}
