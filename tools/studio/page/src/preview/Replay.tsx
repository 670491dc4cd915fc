// A recorded or a running match.
import { Radio } from "lucide-react";
import { useState } from "react";

import type { LogKind, LogLine, Summary } from "../api";
import { pauseAt, useRecording } from "../state/recording";
import { clock } from "../text/time";
import { Button, count, Tabs } from "../ui/controls";
import { Arena } from "./Arena";
import { Excerpt } from "./Excerpt";
import { Log } from "./Log";
import { Seats } from "./Seats";
import { Transport } from "./Transport";
import { UnitPanel } from "./UnitPanel";

interface Incident {
  frame: number;
  title: string;
  detail: string;
  unit?: number;
}

/** Each is at the frame whose step made the difference. */
function incidentsOf({ desyncs, divergence }: Summary): Incident[] {
  const incidents = desyncs.map(({ frame, who, difference: found }): Incident => ({
    frame: Math.max(frame - 1, 0),
    title: `Desync of ${who.replace(/^seat/, "seat ")}`,
    detail: found
      ? `${found.name} ${found.field}: ${found.server} on the server, ${found.client} on the client`
      : "The two worlds aren't both here to compare.",
    unit: found?.unit,
  }));
  if (divergence !== null) {
    incidents.push({
      frame: divergence,
      title: "This program disagrees with the recording",
      detail: "Its world went another way within the second before this.",
    });
  }
  return incidents.sort((a, b) => a.frame - b.frame);
}

function statusOf({ loading, live, end, cut, frames }: Summary): string {
  if (loading) return "Loading…";
  if (cut) return `Cut short: ${cut}`;
  if (end) return `Ended: ${end.replace("_", " ")}`;
  if (frames === 0) return "Waiting to begin";
  return live ? "Running now" : "Unfinished: paused, or its server has stopped";
}

export function Replay() {
  const summary = useRecording((recording) => recording.summary);
  const error = useRecording((recording) => recording.error);
  const following = useRecording((recording) => recording.following);
  const [tab, setTab] = useState<LogKind>("input");
  const [blamed, setBlamed] = useState<LogLine>();
  if (!summary) return <main className="empty">{error ?? "Loading…"}</main>;
  const incidents = incidentsOf(summary);
  const marks = incidents.map(({ frame }) => frame);
  const jump = ({ frame, unit }: Incident) => {
    pauseAt(frame);
    if (unit) useRecording.setState({ unit });
  };
  return (
    <main className="replay">
      <nav className="outline" aria-label="Outline">
        <div className="about">
          <h3>Match</h3>
          <p>
            {count(summary.seats.length, "seat")} at {summary.hz} Hz,{" "}
            {count(summary.frames, "frame")}
          </p>
          <p className="faint">{error ?? statusOf(summary)}</p>
          <h3>Desyncs</h3>
          {incidents.length === 0 && <p className="faint">None</p>}
          <div className="scroll">
            {incidents.map((incident, index) => (
              <button key={index} className="incident" onClick={() => jump(incident)}>
                <b>
                  {clock(incident.frame / summary.hz)} {incident.title}
                </b>
                {incident.detail}
              </button>
            ))}
          </div>
        </div>
        <UnitPanel />
      </nav>
      <div className="screen">
        <Arena />
        {blamed?.cause && (
          <Excerpt
            key={JSON.stringify(blamed.cause)}
            cause={blamed.cause}
            why={blamed.why}
            onClose={() => setBlamed(undefined)}
          />
        )}
      </div>
      <div className="panel">
        <Tabs
          value={tab}
          onPick={setTab}
          tabs={[
            ["input", "Inputs"],
            ["gate", "Gate log"],
            ["event", "Events"],
          ]}
        />
        <Log key={tab} kind={tab} onCause={setBlamed} />
      </div>
      <Transport marks={marks}>
        {summary.unfinished && (
          <Button
            icon={Radio}
            label="Live"
            hint="Stay with the match as it is played"
            pressed={following}
            onClick={() => useRecording.setState({ following: true, playing: false })}
          />
        )}
      </Transport>
      <Seats summary={summary} marks={marks} />
    </main>
  );
}
