// Keys that work everywhere, and the habits of text fields.
import { useEffect } from "react";

import { save } from "../state/disk";
import { pauseAt, togglePlay, useRecording } from "../state/recording";
import { isDirty, redo, undo, useStudio } from "../state/studio";
import { finishTyping, isTypingUnentered } from "../state/typing";

const isTyping = ({ target }: Event) =>
  target instanceof Element &&
  target.matches("input:not([type=range], [type=checkbox]), textarea, select");

function onKey(event: KeyboardEvent): void {
  const { frame } = useRecording.getState();
  const key = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key.toLowerCase();
  const commands = new Map<string, () => void>([
    ["Control+z", event.shiftKey ? redo : undo],
    ["Control+y", redo],
    [" ", togglePlay],
    [",", () => pauseAt(frame - 1)],
    [".", () => pauseAt(frame + 1)],
    ["home", () => pauseAt(0)],
    ["end", () => pauseAt(Infinity)],
  ]);
  if (key === "Control+s") {
    event.preventDefault();
    void save();
  } else if (!isTyping(event) && commands.has(key)) {
    // Space still presses a button that was reached with the keyboard.
    if (key === " " && document.querySelector("button:focus-visible:not(:hover)")) return;
    event.preventDefault();
    commands.get(key)?.();
  }
}

export function listenToWindow(): void {
  addEventListener("keydown", onKey);
  // Before a click can take the field away.
  addEventListener(
    "pointerdown",
    ({ target }) => target !== document.activeElement && finishTyping(),
    true,
  );
  addEventListener("beforeunload", (event) => {
    const { files } = useStudio.getState();
    if (isTypingUnentered() || [...files.values()].some(isDirty)) event.preventDefault();
  });
}

/** An editor's own keys, by `KeyboardEvent.key`. */
export function useKeys(commands: Record<string, (() => void) | undefined>): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const command = commands[event.key === "Backspace" ? "Delete" : event.key];
      if (!command || isTyping(event)) return;
      event.preventDefault();
      command();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
