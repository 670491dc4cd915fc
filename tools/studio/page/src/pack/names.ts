// The loader's list of a pack's names and their uses, tied to the values that hold them, and the
// edit that gives uses another spelling.
import type { Name, NameIndex, Use } from "../api";
import { placesOf } from "../machine/graph";
import { cellText, gridText, putCell, readGrid } from "../text/csv";
import { isTable, lineAt, offsetOf, parse, pathOf, valuesAt } from "../text/document";
import type { Doc, Written } from "../text/document";
import { apply, styleIn, type Splice } from "../text/edit";
import { renderKey, renderText } from "../text/render";
import { idOf, Spot, type Address, type Draft } from "./spot";

/** A key, or a value that is text. */
interface Holder {
  value: Written;
  isKey: boolean;
}

function holderOf(doc: Doc, { line, column }: Use): Holder | undefined {
  const offset = offsetOf(doc, line, column);
  const value = valuesAt(doc, offset).at(-1);
  return value && { value, isKey: value.parent?.kind === "map" && offset < value.keyEnd };
}

const textOf = ({ value, isKey }: Holder) => (isKey ? String(value.key) : value.text);
const spanOf = ({ value, isKey }: Holder): [number, number] =>
  isKey ? [value.lead, value.keyEnd] : [value.start, value.end];
const indexOf = (text: string, { offset }: Use) => [...text].slice(0, offset).join("").length;

function placesIn(text: string, word: string): number[] {
  const places = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) places.push(at);
  return places;
}

/** Where the word is in the file, past quotes and folded lines. Undefined if escapes disguise it. */
function offsetInFile(doc: Doc, holder: Holder, at: number, word: string): number | undefined {
  const [start, end] = spanOf(holder);
  const written = placesIn(doc.text.slice(start, end), word);
  const meant = placesIn(textOf(holder), word);
  const place = written.length === meant.length ? written[meant.indexOf(at)] : undefined;
  return place === undefined ? undefined : start + place;
}

export interface Mention {
  name: Name;
  use: Use;
  /** None in a table, or in an editor's file. */
  address?: Address;
  isKey: boolean;
  line: number;
  /** The text round it. */
  before: string;
  after: string;
}

const cellId = (file: string, line: number, column: number) => idOf({ file, path: [line, column] });

export class Names {
  readonly all: Name[];
  readonly unread: string[];
  private readonly mentions = new Map<Name, Mention[]>();
  private readonly byHolder = new Map<string, Mention[]>();

  /** `texts` are the files that the index was made from. */
  constructor(
    { names, unread }: NameIndex = { names: [], unread: [] },
    readonly texts = new Map<string, string>(),
  ) {
    this.all = names;
    this.unread = unread;
    for (const name of names) {
      const mentions = name.uses.map((use) => this.locate(name, use));
      this.mentions.set(name, mentions);
      for (const mention of mentions) {
        const { address, use } = mention;
        const id = address ? idOf(address) : cellId(use.file, use.line, use.column);
        this.byHolder.set(id, [...(this.byHolder.get(id) ?? []), mention]);
      }
    }
  }

  private locate(name: Name, use: Use): Mention {
    const { file, line } = use;
    const doc = use.imported || isTable(file) ? undefined : parse(file, this.texts.get(file) ?? "");
    const holder = doc && holderOf(doc, use);
    if (!doc || !holder) return { name, use, isKey: false, line, before: "", after: "" };
    return this.describe(doc, holder, name, use);
  }

  private describe(doc: Doc, holder: Holder, name: Name, use: Use): Mention {
    const { file } = use;
    const at = offsetInFile(doc, holder, indexOf(textOf(holder), use), name.text);
    const start = at ?? spanOf(holder)[0];
    const end = at === undefined ? spanOf(holder)[1] : at + name.text.length;
    return {
      name,
      use,
      address: { file, path: pathOf(holder.value) },
      isKey: holder.isKey,
      line: lineAt(doc, start),
      before: /.*$/.exec(doc.text.slice(Math.max(start - 60, 0), start))?.[0].trimStart() ?? "",
      after: /^.*/.exec(doc.text.slice(end, end + 60))?.[0] ?? "",
    };
  }

  mentionsOf(name: Name): Mention[] {
    return this.mentions.get(name) ?? [];
  }

  /** In a value's key and in its own text. */
  at(spot: Spot): Mention[] {
    return this.byHolder.get(spot.origin) ?? [];
  }

  inCell(file: string, row: number, column: number): Mention[] {
    return this.byHolder.get(cellId(file, row, column)) ?? [];
  }

  /** Keys and values that spell a name where only the game reads them: in `meta` and constants. */
  lookalikes(name: Name): Mention[] {
    const found: Mention[] = [];
    const search = (doc: Doc, value: Written, isFree: boolean) => {
      for (const holder of isFree ? [true, false].map((isKey) => ({ value, isKey })) : []) {
        if (textOf(holder) !== name.text) continue;
        const known = this.byHolder.get(idOf({ file: doc.name, path: pathOf(value) })) ?? [];
        const use = { file: doc.name, line: lineAt(doc, value.lead), column: 1, offset: 0 };
        if (known.some(({ isKey }) => isKey === holder.isKey)) continue;
        found.push(this.describe(doc, holder, name, use));
      }
      const frees = isFree || value.key === "meta" || value.key === "constants";
      for (const child of value.children) search(doc, child, frees);
    };
    for (const [file, text] of this.texts) {
      const doc = isTable(file) ? undefined : parse(file, text);
      if (doc?.root) search(doc, doc.root, false);
    }
    return found;
  }

  /** The name that a value's key defines. */
  declaredBy(spot: Spot): Name | undefined {
    const declared = this.at(spot).filter(({ isKey, use }) => isKey && use.declares);
    return declared.find(({ use }) => use.offset === 0)?.name;
  }

  /** Where it is defined as what it mainly is. */
  definitionsOf(name: Name): Mention[] {
    const declared = this.mentionsOf(name).filter(({ use }) => use.declares);
    const main = declared.filter(({ use }) => use.declares === name.kinds[0]);
    return main.length > 0 ? main : declared;
  }
}

export interface Respelling {
  use: Use;
  from: string;
  to: string;
}

export const isWord = (text: string) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(text);

/** A table's `Max HP` stands for the pack's `max_hp`. */
const loosely = (word: string) => word.toLowerCase().replace(/[ -]/g, "_");

/** Within an expression, a name that isn't a word needs quotes. */
function respelled(text: string, changes: Respelling[], quotes: boolean): string {
  let edited = text;
  for (const { use, from, to } of [...changes].sort((a, b) => b.use.offset - a.use.offset)) {
    const at = indexOf(text, use);
    if (!text.startsWith(from, at)) throw new Error(`“${from}” is no longer in ${use.file}.`);
    const isBare = text !== from && !/^["'#]/.test(text.slice(at + from.length));
    const spelled = quotes && isBare && !isWord(to) ? `"${to}"` : to;
    edited = edited.slice(0, at) + spelled + edited.slice(at + from.length);
  }
  return edited;
}

function splicesFor(doc: Doc, holder: Holder, changes: Respelling[]): Splice[] {
  const edited = respelled(textOf(holder), changes, true);
  const inPlace = changes.flatMap(({ use, from, to }): Splice[] => {
    const at = offsetInFile(doc, holder, indexOf(textOf(holder), use), from);
    const isPlain = isWord(to) && renderText(to, { json: false, flow: true }) === to;
    return isPlain && at !== undefined ? [[at, at + from.length, to]] : [];
  });
  if (inPlace.length === changes.length) return inPlace;
  const style = styleIn(doc, holder.value.parent);
  return [[...spanOf(holder), (holder.isKey ? renderKey : renderText)(edited, style)]];
}

/** A machine's layout, which the loader ignores, has its name and its states' as keys too. */
function keyInLayout(doc: Doc, { value, isKey }: Holder): Holder | undefined {
  const [section, machine = "", states, state, ...deeper] = pathOf(value);
  if (!isKey || section !== "machines" || deeper.length > 0) return undefined;
  const places = placesOf(Spot.root(doc).get(section, machine));
  const key = states === "states" && state ? places.get(state) : states ? undefined : places;
  return key?.value && { value: key.value, isKey };
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/** The draft's files must be as they were when the uses were listed. */
export function respell(draft: Draft, changes: Respelling[]): void {
  for (const inFile of groupBy(changes, ({ use }) => use.file)) {
    const { file } = inFile[0].use;
    const { doc } = draft.at({ file, path: [] });
    const holders = groupBy(inFile, ({ use }) => `${use.line}:${use.column}`);
    if (isTable(file)) {
      const grid = readGrid(doc.text);
      for (const inCell of holders) {
        const [row, column] = [inCell[0].use.line - grid.firstRow, inCell[0].use.column - 1];
        const text = cellText(grid.rows[row]?.cells[column]);
        const asWritten = inCell.map((change) => {
          const from = text.slice(indexOf(text, change.use)).slice(0, change.from.length);
          return loosely(from) === loosely(change.from) ? { ...change, from } : change;
        });
        putCell(grid, row, column, respelled(text, asWritten, false));
      }
      draft.write(file, gridText(grid));
      continue;
    }
    const splices = holders.flatMap((inText) => {
      const holder = holderOf(doc, inText[0].use);
      if (!holder) throw new Error(`Mend ${file} first: ${doc.error ?? "it can't be read"}.`);
      return [holder, keyInLayout(doc, holder)].flatMap((one) =>
        one ? splicesFor(doc, one, inText) : [],
      );
    });
    draft.write(file, apply(doc, ...splices.sort(([a], [b]) => a - b)).text);
  }
}

/** Equal for two indices in which the same words belong together, however they are spelled. */
export const shapeOf = ({ names }: NameIndex) =>
  names
    .map(({ uses, builtIn }) => `${builtIn} ${uses.map(({ file }) => file).join()}`)
    .sort()
    .join("\n");
