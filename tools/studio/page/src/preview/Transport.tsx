import { Pause, Play, SkipBack, StepBack, StepForward } from "lucide-react";
import type { ReactNode } from "react";

import { pauseAt, seek, togglePlay, useRecording } from "../state/recording";
import { clock } from "../text/time";
import { Button, Select } from "../ui/controls";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** `marks` are frames to point out along the scrubber. */
export function Transport({ marks = [], children }: { marks?: number[]; children?: ReactNode }) {
  const { summary, frame, playing, following, speed } = useRecording();
  const { frames = 0, hz = 30 } = summary ?? {};
  const last = Math.max(frames - 1, 0);
  const moving = playing || following;
  return (
    <header className="bar transport">
      <span className="joined">
        <Button
          bare
          icon={SkipBack}
          label="To the start"
          hint="To the start (Home)"
          onClick={() => pauseAt(0)}
        />
        <Button
          bare
          icon={StepBack}
          label="Step back"
          hint="Step back (,)"
          onClick={() => pauseAt(frame - 1)}
        />
        <Button
          bare
          primary
          icon={moving ? Pause : Play}
          label={moving ? "Pause" : "Play"}
          hint="Play or pause (Space)"
          onClick={togglePlay}
        />
        <Button
          bare
          icon={StepForward}
          label="Step forward"
          hint="Step forward (.)"
          onClick={() => pauseAt(frame + 1)}
        />
      </span>
      <span className="time">
        <b>{clock(Math.min(frame, last) / hz)}</b> / {clock(last / hz)}
      </span>
      <span className="scrubber">
        {marks.map((mark, index) => (
          <i
            key={index}
            style={{ left: `calc(6px + (100% - 12px) * ${Math.min(mark / (last || 1), 1)})` }}
          />
        ))}
        <input
          type="range"
          aria-label="Scrub"
          min={0}
          max={last}
          value={frame}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
      </span>
      <label className="inline">
        frame
        <input
          className="number"
          aria-label="Frame"
          inputMode="numeric"
          value={frame}
          onFocus={() => pauseAt(frame)}
          onChange={({ target }) => pauseAt(Number(target.value) || 0)}
        />
      </label>
      <Select
        label="Speed"
        value={String(speed)}
        options={SPEEDS.map((one) => ({ value: String(one), text: `${one}×` }))}
        onPick={(one) => useRecording.setState({ speed: Number(one) })}
      />
      {children}
    </header>
  );
}
