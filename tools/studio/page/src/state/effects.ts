// What the page asks of the program whenever something changes: checks, recordings, and the next frame.
import { useEffect, useMemo } from "react";

import { call, messageOf, type Diagnostic, type Imported, type Summary } from "../api";
import { isSection, Report } from "../pack/pack";
import { soloRolesFor, soloFiles } from "../pack/solo";
import { usePlay } from "../play/session";
import { clearRecording, failRecording, showRecording, useRecording } from "./recording";
import { notify, openPackFiles, refreshPack, usePack, useStudio } from "./studio";

const SETTLE_MS = 40;
const LIVE_POLL_MS = 250;
const IDLE_POLL_MS = 1000;

/** For an effect: starts `task` in a moment. `wanted` turns false once the effect is outdated. */
export function soon(
  task: (wanted: () => boolean) => Promise<void>,
  delay = SETTLE_MS,
): () => void {
  let wanted = true;
  const timer = setTimeout(() => void task(() => wanted), delay);
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
}

/** `strays` has a name on each line. */
function strayWarnings(strays: string, imports: Imported[]): Diagnostic[] {
  const message =
    "this is no part of a pack, so the studio leaves it out; other commands refuse the pack's " +
    "folder until it is moved";
  return strays
    .split("\n")
    .filter((file) => file && !imports.some(({ sources }) => sources.includes(file)))
    .map((file) => ({ file, line: 1, column: 1, message }));
}

export function useCheck(): void {
  const strays = useStudio((studio) => openPackFiles(studio)?.strays.join("\n") ?? "");
  const pack = usePack();
  const importStamps = useStudio((studio) => studio.importStamps);
  const connected = useStudio((studio) => studio.connected);
  useEffect(() => {
    if (pack.docs.length === 0) useStudio.setState({ report: new Report() });
    if (pack.docs.length === 0 || !connected) return;
    return soon(async (wanted) => {
      try {
        const { errors, warnings, imports } = await call("check", { files: pack.files });
        if (!wanted()) return;
        refreshPack(imports);
        warnings.push(...strayWarnings(strays, imports));
        useStudio.setState({ report: new Report(useStudio.getState().pack, errors, warnings) });
      } catch (error) {
        if (!(error instanceof TypeError)) notify("error", messageOf(error));
      }
    });
  }, [pack, importStamps, connected, strays]);
}

/** The definition that is open, which is what a solo preview plays. */
export function useOpenDefinition() {
  const pack = usePack();
  const open = useStudio((studio) => studio.page);
  const page = useRecording(({ detour }) => (detour?.to === open ? detour.from : open));
  const { file = "", path = [] } = "path" in page ? page : {};
  const [section, name] = path;
  return useMemo(
    () =>
      isSection(section) && name !== undefined
        ? pack.at({ file, path: [section, name] })
        : undefined,
    [pack, file, section, name],
  );
}

export function useSolo(): boolean {
  const { scenario, docs } = usePack();
  // It may be in a file that has a typo just now.
  const hasScenario = scenario !== undefined || docs.some(({ error }) => error);
  const isOpen = useOpenDefinition() !== undefined;
  return (useRecording(({ solo }) => solo) && isOpen) || !hasScenario;
}

export function useRate(): number {
  const { rates } = usePack();
  return (
    useRecording(({ hz }) => hz) ?? [30, 60].find((rate) => rates.includes(rate)) ?? rates[0] ?? 30
  );
}

/** Asks for more of a recording until it is whole. */
function useGrowth(): void {
  const summary = useRecording((recording) => recording.summary);
  const connected = useStudio((studio) => studio.connected);
  useEffect(() => {
    if (!summary || !connected || !(summary.loading || summary.unfinished)) return;
    return soon(
      async (wanted) => {
        const longer = await call("progress", { recording: summary.recording }).catch(
          async (error) => {
            failRecording(error);
            // A request that is lost is made again, after a wait.
            if (!(error instanceof TypeError)) return undefined;
            await new Promise((resolve) => setTimeout(resolve, IDLE_POLL_MS));
            return { ...summary };
          },
        );
        if (longer && wanted()) showRecording(longer, useRecording.getState().pack);
      },
      summary.loading ? 0 : summary.live ? LIVE_POLL_MS : IDLE_POLL_MS,
    );
  }, [summary, connected]);

  // A journal can't be opened until its header is written.
  const isEarly = useRecording(({ summary, error }) => !summary && error !== undefined);
  const isGrowing = useStudio(({ subject, listing }) =>
    listing?.live.includes(subject?.name ?? ""),
  );
  useEffect(() => {
    if (!isEarly || !isGrowing) return;
    const retry = () => useRecording.setState(({ take }) => ({ take: take + 1 }));
    const timer = setInterval(retry, IDLE_POLL_MS);
    return () => clearInterval(timer);
  }, [isEarly, isGrowing]);
}

function usePlayback(): void {
  const moving = useRecording(({ playing, following }) => playing || following);
  useEffect(() => {
    if (!moving) return;
    let before = performance.now();
    let owed = 0;
    const tick = () => {
      request = requestAnimationFrame(tick);
      const { summary, frame, speed, following } = useRecording.getState();
      const now = performance.now();
      const seconds = Math.min((now - before) / 1000, 0.25);
      before = now;
      if (!summary) return;
      owed += seconds * summary.hz * (following ? 1 : speed);
      const last = Math.max(summary.frames - 1, 0);
      // Half a second behind a live match, its frames come smoothly.
      const behind = following && last - frame > summary.hz;
      const next = Math.min(
        behind ? last - (summary.hz >> 1) : frame + Math.floor(owed),
        summary.loading ? Math.max(frame, last) : last,
      );
      owed %= 1;
      if (next !== frame) useRecording.setState({ frame: next });
      // Playing that catches up with an unfinished match goes on to follow it.
      if (next === last && !summary.loading && !(following && summary.unfinished)) {
        useRecording.setState({ playing: false, following: summary.unfinished });
      }
    };
    let request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
  }, [moving]);
}

export function useProjector(): void {
  const subject = useStudio((studio) => studio.subject);
  const connected = useStudio((studio) => studio.connected);
  const pack = usePack();
  const [solo, hz, definition] = [useSolo(), useRate(), useOpenDefinition()];
  const stage = useRecording((recording) => recording.stage);
  const take = useRecording((recording) => recording.take);
  const importStamps = useStudio((studio) => studio.importStamps);
  const inPlay = usePlay((play) => play.open);
  const star = solo ? definition : undefined;

  useEffect(clearRecording, [subject]);
  useEffect(() => {
    const { distance } = useRecording.getState().stage;
    useRecording.setState({ frame: 0, stage: { distance, pokes: [] } });
  }, [solo, star?.id]);
  useEffect(() => {
    if (inPlay) return;
    if (!subject || !connected || (subject.kind === "pack" && pack.docs.length === 0)) return;
    const staged = async (wanted: () => boolean) => {
      let { soloRoles } = useRecording.getState();
      if (soloRoles?.pack !== pack || soloRoles.star !== star?.id) {
        soloRoles = { ...(await soloRolesFor(pack, star)), pack, star: star?.id };
        if (wanted()) useRecording.setState({ soloRoles });
      }
      return soloFiles(pack, star, stage, soloRoles);
    };
    const make = async (wanted: () => boolean): Promise<Summary> =>
      subject.kind === "replay"
        ? call("replay", { name: subject.name })
        : call("preview", { hz, files: solo ? await staged(wanted) : pack.files });
    return soon(async (wanted) => {
      try {
        const summary = await make(wanted);
        if (!wanted()) return;
        showRecording(summary, subject.kind === "pack" ? pack : undefined);
      } catch (error) {
        if (wanted()) failRecording(error);
      }
    });
  }, [subject, connected, pack, solo, star, stage, hz, take, importStamps, inPlay]);
  useGrowth();
  usePlayback();
}
