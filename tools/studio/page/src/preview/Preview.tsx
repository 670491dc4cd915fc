// The panel under a pack's editors, in which the program plays the pack as it is in the page.
import { PanelTopClose, PanelTopOpen } from "lucide-react";
import { useState } from "react";

import { USUAL_RATES } from "../pack/pack";
import { Hud } from "../play/Hud";
import { Lobby, PlayBar, PlayScreen } from "../play/Play";
import { closePlay, openPlay, usePlay } from "../play/session";
import { useOpenDefinition, useRate, useSolo } from "../state/effects";
import { useRecording } from "../state/recording";
import { reveal, usePack, useReport } from "../state/studio";
import { useVerdict } from "../state/trial";
import { Button, classes, Flag, Select, severityOf, Tabs } from "../ui/controls";
import { Arena } from "./Arena";
import { useEnlarged } from "./enlarged";
import { Expectations } from "./Expectations";
import { Log } from "./Log";
import { StageControls } from "./Stage";
import { Transport } from "./Transport";
import { UnitPanel } from "./UnitPanel";

function ProblemList() {
  const { all } = useReport();
  const fault = useVerdict(({ verdict }) => verdict?.fault);
  return (
    <div className="scroll" aria-label="Problems">
      {all.map((problem, index) => (
        <button
          key={index}
          className="entry finding"
          onClick={() => reveal(problem.address, problem.file, problem.line)}
        >
          <Flag problems={[problem]} />
          <span>
            {problem.message} <span className="faint">{`${problem.file}:${problem.line}`}</span>
          </span>
        </button>
      ))}
      {fault && <p className="problem warning">{fault}</p>}
      {all.length === 0 && <p className="empty">No errors and no warnings.</p>}
    </div>
  );
}

function Modes() {
  const pack = usePack();
  const [solo, hz, definition, enlarged] = [
    useSolo(),
    useRate(),
    useOpenDefinition(),
    useEnlarged(),
  ];
  const inPlay = usePlay((play) => play.open);
  const begun = usePlay((play) => play.open && play.begun);
  const rates = [...new Set([...USUAL_RATES, ...pack.rates])].sort((a, b) => a - b);
  const watch = (alone: boolean) => () => {
    closePlay();
    useRecording.setState({ solo: alone });
  };
  return (
    <>
      {!begun && (
        <Select
          label="Tick rate"
          value={String(hz)}
          options={rates.map((rate) => ({ value: String(rate), text: `${rate} Hz` }))}
          onPick={(rate) => useRecording.setState({ hz: Number(rate) })}
        />
      )}
      <span className="joined">
        <Button
          label="Scenario"
          hint={pack.scenario ? "Play the pack's scenario" : "The pack has no scenario"}
          pressed={!solo && !inPlay}
          disabled={!pack.scenario}
          onClick={watch(false)}
        />
        <Button
          label="Solo"
          hint="Play only what is open, against a dummy"
          pressed={solo && !inPlay}
          disabled={!definition && !solo}
          onClick={watch(true)}
        />
        <Button
          label="Match"
          hint="Play a match of this pack yourself, against bots"
          pressed={inPlay}
          disabled={pack.docs.length === 0}
          onClick={openPlay}
        />
      </span>
      <Button
        bare
        icon={enlarged ? PanelTopOpen : PanelTopClose}
        label={enlarged ? "Show the editors" : "Enlarge the preview"}
        onClick={() => useEnlarged.setState(!enlarged)}
      />
    </>
  );
}

export function Preview() {
  const pack = usePack();
  const report = useReport();
  const error = useRecording((recording) => recording.error);
  const cut = useRecording((recording) => recording.summary?.cut);
  const stale = useRecording((recording) => recording.summary !== undefined);
  const running = useRecording((recording) => recording.driven);
  const inPlay = usePlay((play) => play.open);
  const inLobby = usePlay((play) => play.open && !play.begun);
  const [solo, enlarged] = [useSolo(), useEnlarged()];
  const [tab, setTab] = useState<"gate" | "event" | "unit" | "problems">("gate");
  const problems = (
    <>
      Problems <b className={classes("badge", severityOf(report.all))}>{report.all.length}</b>
    </>
  );
  return (
    <section
      className={classes("preview", enlarged && "enlarged", running && "running")}
      aria-label="Preview"
    >
      {running ? (
        <PlayBar />
      ) : inLobby ? (
        <header className="bar transport">
          <Lobby />
          <Modes />
        </header>
      ) : (
        <Transport>
          <Modes />
        </Transport>
      )}
      <div className="screen">
        {inPlay ? <PlayScreen /> : <Arena />}
        {pack.docs.length === 0 ? (
          <p className="empty">Whatever you add or import plays here.</p>
        ) : (
          solo && !inPlay && <StageControls />
        )}
        {(error || cut) && (
          <button className="veil" onClick={() => setTab("problems")}>
            {error
              ? `${stale ? "Showing the last version that ran, until this is mended" : "Nothing can run yet"}: ${error}`
              : `Cut short: ${cut}`}
          </button>
        )}
      </div>
      {inPlay && (running || enlarged) && <Hud />}
      <div className="panel">
        <Tabs
          value={tab}
          onPick={setTab}
          tabs={[
            ["gate", "Gate log"],
            ["event", "Events"],
            ["unit", "Unit"],
            ["problems", problems],
          ]}
        >
          {!inPlay && <Expectations onClick={() => setTab("problems")} />}
        </Tabs>
        {tab === "unit" ? (
          <UnitPanel />
        ) : tab === "problems" ? (
          <ProblemList />
        ) : (
          <Log key={tab} kind={tab} />
        )}
      </div>
    </section>
  );
}
