// Keeps a play as a file that tests the open pack, and is no part of it.
import { call, messageOf } from "../api";
import { edit, notify, openPackFiles, useStudio } from "../state/studio";
import { download } from "../ui/controls";
import { usePlay } from "./session";

export async function keepPlay(title: string): Promise<boolean> {
  const { lineup, pack: played } = usePlay.getState();
  const { listing, files, pack } = useStudio.getState();
  const open = openPackFiles();
  if (!lineup || !open) return false;
  const file = `${title.replace(/\.ya?ml$/i, "")}.yaml`;
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]*$/u.test(file)) {
    notify("error", "A scenario's name is made of letters, digits, spaces, dots, - and _");
    return false;
  }
  const isAlone = listing?.packs.length === 1;
  const cut = open.name.lastIndexOf("/") + 1;
  const { name, tests } = open.isFolder
    ? { name: `${isAlone ? "" : `${open.name}/`}scenarios/${file}`, tests: ".." }
    : { name: open.name.slice(0, cut) + file, tests: open.name.slice(cut) };
  const lines = [];
  if (JSON.stringify(played?.files) !== JSON.stringify(pack.files))
    lines.push("It expects what happened under the pack as it was then, before your later edits.");
  try {
    const text = await call("keep", { recording: lineup.recording, tests });
    // A studio that was opened on one file may write no other.
    if (isAlone && !open.isFolder) {
      download(file, text);
      notify("good", `Downloaded ${file}: put it beside ${tests}`, lines);
      return true;
    }
    const { stamps } = await call("list", { watch: [name] });
    if (stamps[name] || files.get(name)?.text) throw new Error(`${name} is there already.`);
    edit((draft) => draft.write(name, text));
    notify(lines.length > 0 ? "warning" : "good", `Kept as ${name}, which Save writes`, lines);
    return true;
  } catch (error) {
    notify("error", "Not kept", [messageOf(error)]);
    return false;
  }
}
