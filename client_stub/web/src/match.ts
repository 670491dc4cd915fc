import { constants, structs, views } from "./abi.js";
import type { RecordOf } from "./abi.js";
import { TickgateError } from "./error.js";
import type { Status } from "./error.js";
import { Handle } from "./handle.js";
import type { Argument, Instance } from "./instance.js";
import { Link, now } from "./link.js";
import { openIn } from "./open.js";
import type {
  Ability, Activity, Chat, FogGrid, Levelled, MatchEvent, MatchInfo, MatchOptions, MetaKind,
  PingOptions, Seat, Slot, Stats, Team, Unit, UnitId, Variable, View, Wall,
} from "./types.js";

type AbilityRecord = RecordOf<typeof structs.ability.fields>;

/**
 * A match on a server, a replay, or a pack run offline. Once a rendered frame, poll it, then draw
 * its units and drain its events. A failure throws a {@link TickgateError}, but input returns
 * false when so much is waiting for the server that it can't be taken.
 */
export class Match {
  readonly #wasm: Instance;
  readonly #handle: Handle;
  #link: Link | undefined;

  /** @internal */
  constructor(wasm: Instance, handle: number) {
    this.#wasm = wasm;
    this.#handle = new Handle(wasm, handle);
  }

  /**
   * Waits for a world. From then on, packets and a timer keep the match going, since a hidden tab
   * renders no frames.
   * @internal
   */
  async join(url: string, delay: number): Promise<void> {
    this.#link = new Link(this.#handle, url, delay);
    await this.#link.connected();
    this.poll();
  }

  /** Runs the frames that are due. False once the last has run; any other end throws. */
  poll(): boolean {
    try {
      return this.#handle.call("poll_at", now()) !== constants.finished;
    } finally {
      this.#link?.flush();
    }
  }

  /** Tells the server that the player has gone, and frees the match. */
  close(): void {
    if (this.#handle.closed) return;
    this.#handle.attempt("leave");
    this.#link?.flush();
    this.#handle.close();
  }

  /**
   * A kill-cam: a second match that plays this one's last seconds, like a replay. Go on polling
   * this one meanwhile, and close that one afterwards.
   */
  rewind(seconds: number, options: Pick<MatchOptions, "ignoredEvents" | "keepUnseen"> = {}): Match {
    const values = [this.#handle.pointer, seconds];
    return new Match(this.#wasm, openIn(this.#wasm, "open_rewind", values, options, {}));
  }

  /** What later presses and releases are aimed at: a point or a direction, and perhaps a unit. */
  aim(x: number, y: number, target: UnitId = 0): void {
    this.#handle.call("aim", x, y, BigInt(target));
  }

  /** The second point of later presses, for a message or a skill with `aim: vector`. */
  aimEnd(x: number, y: number): void {
    this.#handle.call("aim_end", x, y);
  }

  /** What later presses of a message with `choices` name, such as a hero or an item. */
  choose(name: string | null): void {
    this.#handle.call("choose", name ?? 0);
  }

  /** Only changes are sent. A key that is bound to nothing is ignored. */
  setKey(key: string, down: boolean): boolean {
    return this.#input("set_key", key, Number(down));
  }

  /** A message's name serves as a button's too. */
  setButton(button: string, down: boolean): boolean {
    return this.#input("set_button", button, Number(down));
  }

  /** `name` is a key's, or else a button's. The centre is 0, 0. */
  setStick(name: string, x: number, y: number): boolean {
    return this.#input("set_stick", name, x, y);
  }

  /** For when the window loses the focus. */
  releaseAll(): boolean {
    return this.#input("release_all");
  }

  /** Sends one press or release as it is, for any unit that the seat controls. 0 is its hero. */
  send(button: string, down: boolean, unit: UnitId = 0): boolean {
    return this.#input("send", button, Number(down), BigInt(unit));
  }

  /** Null unbinds the key. */
  bind(key: string, button: string | null): boolean {
    return this.#input("bind", key, button ?? 0);
  }

  /** Each key's button. */
  bindings(): Map<string, string> {
    const list = this.#handle.list(structs.binding, "list_bindings");
    return new Map(list.map(({ key, button }) => [key, button]));
  }

  /** Offline, makes another of the `players` the one that input and `info` speak of. */
  selectSeat(seat: number): void {
    this.#handle.call("select_seat", seat);
  }

  /** How fast polling runs any match that isn't on a server: 1 at first, and 0 to pause. */
  setSpeed(speed: number): void {
    this.#handle.call("set_speed", speed);
  }

  /** Runs frames of a replay or offline play at once. Returns as {@link poll} does. */
  step(frames = 1): boolean {
    return this.#handle.call("step", Math.min(frames, 2 ** 31 - 1)) !== constants.finished;
  }

  /** Takes a replay or a rewind to where `frame` is about to run, with no events on the way. */
  seek(frame: number): boolean {
    return this.#handle.call("seek", BigInt(Math.trunc(frame))) !== constants.finished;
  }

  info(): MatchInfo {
    return this.#handle.get(structs.info, "get_info");
  }

  stats(): Stats {
    return this.#handle.get(structs.stats, "get_stats");
  }

  /** Those that the team sees, in the order that they were spawned. */
  units(view: View = "interpolated"): Unit[] {
    return this.#handle.list(structs.unit, "list_units", views.indexOf(view));
  }

  /** Undefined if it is gone, or out of sight. */
  unit(id: UnitId, view: View = "interpolated"): Unit | undefined {
    return unless("not_found", () =>
      this.#handle.get(structs.unit, "get_unit", views.indexOf(view), BigInt(id)),
    );
  }

  /** By name, with their modifiers. None if the unit is gone. */
  attributes(unit: UnitId, view: View = "predicted"): Map<string, number> {
    const list = unless("not_found", () =>
      this.#handle.list(structs.attribute, "list_attributes", views.indexOf(view), BigInt(unit)),
    );
    return byName(list);
  }

  /** Undefined if the unit is gone, or lacks the attribute. */
  attribute(unit: UnitId, name: string, view: View = "predicted"): number | undefined {
    return unless("not_found", () => {
      const result = this.#wasm.scratch(8);
      this.#handle.call("get_attribute", views.indexOf(view), BigInt(unit), name, result);
      return this.#wasm.view.getFloat64(result, true);
    });
  }

  /** For its animations and its icons. None if the unit is gone. */
  activities(unit: UnitId, view: View = "predicted"): Activity[] {
    const list = unless("not_found", () =>
      this.#handle.list(structs.activity, "list_activities", views.indexOf(view), BigInt(unit)),
    );
    return list ?? [];
  }

  /** Every message that the unit takes, but its empty slots, by name. None if it is gone. */
  abilities(unit: UnitId, view: View = "predicted"): Ability[] {
    const list = unless("not_found", () =>
      this.#handle.list(structs.ability, "list_abilities", views.indexOf(view), BigInt(unit)),
    );
    return (list ?? []).map((record) => this.#withCosts(record, unit, record.button, view));
  }

  /** Of a button, or else of any skill, as for a shop. */
  ability(unit: UnitId, name: string, view: View = "predicted"): Ability | undefined {
    const record = unless("not_found", () =>
      this.#handle.get(structs.ability, "get_ability", views.indexOf(view), BigInt(unit), name),
    );
    return record && this.#withCosts(record, unit, name, view);
  }

  /** Those on its blackboard. None if the unit is gone. */
  variables(unit: UnitId, view: View = "predicted"): Map<string, Variable> {
    const list = unless("not_found", () =>
      this.#handle.list(structs.variable, "list_variables", views.indexOf(view), BigInt(unit)),
    );
    const variables = new Map<string, Variable>();
    for (const { kind, name, x, y, unit: id, text } of list ?? []) {
      const value = { number: x, point: { x, y }, unit: { unit: id }, name: text, list: [] }[kind];
      // A list's items follow it under its name.
      const holder = variables.get(name);
      if (Array.isArray(holder)) holder.push(value);
      else variables.set(name, value);
    }
    return variables;
  }

  /** All that it has now. None if the unit is gone. */
  tags(unit: UnitId, view: View = "predicted"): string[] {
    const list = unless("not_found", () =>
      this.#handle.list(structs.tag, "list_tags", views.indexOf(view), BigInt(unit)),
    );
    return (list ?? []).map(({ name }) => name);
  }

  /** Those that aren't empty, by name. None if the unit is gone. */
  slots(unit: UnitId, view: View = "predicted"): Slot[] {
    const list = unless("not_found", () =>
      this.#handle.list(structs.slot, "list_slots", views.indexOf(view), BigInt(unit)),
    );
    return list ?? [];
  }

  /** Those of the button's `choices` for which its `if` now holds. */
  choices(unit: UnitId, button: string, view: View = "predicted"): string[] {
    const list = this.#handle.list(
      structs.choice, "list_choices", views.indexOf(view), BigInt(unit), button,
    );
    return list.map(({ name }) => name);
  }

  /** What would block the unit's button now, such as "cooldown" or "cost", if anything. */
  blocker(unit: UnitId, button: string, view: View = "predicted"): string | undefined {
    const result = this.#wasm.scratch(4);
    this.#handle.call("get_blocker", views.indexOf(view), BigInt(unit), button, result);
    return this.#wasm.name(result) || undefined;
  }

  /** By number, as confirmed, and in sight or not. */
  seats(): Seat[] {
    return this.#handle.list(structs.seat, "list_seats");
  }

  /** The pack's `match.stats` for that seat, as confirmed. */
  seatStats(seat: number): Map<string, number> {
    return byName(this.#handle.list(structs.attribute, "list_seat_stats", seat));
  }

  /** What the seat was given in place of its hero's own, by slot. Null is an emptied one. */
  loadout(seat: number): Map<string, Levelled | null> {
    const list = this.#handle.list(structs.outfit, "list_loadout", seat);
    return new Map(
      list.map(({ slot, skill, hasLevel, level }) => [
        slot,
        skill ? { skill, ...(hasLevel && { level }) } : null,
      ]),
    );
  }

  /**
   * Also while the match waits or is paused. False over the seat's rate, and while the server can't
   * be reached. Text past 512 bytes, or with a control character, throws.
   */
  say(text: string, teamOnly = false): boolean {
    return this.#input("say", text, Number(teamOnly));
  }

  /** Marks a point for the others. Returns as {@link say} does. */
  ping(x: number, y: number, { text = "", unit = 0, teamOnly = true }: PingOptions = {}): boolean {
    return this.#input("ping", text, Number(teamOnly), x, y, BigInt(unit));
  }

  /** Takes the lines and pings that are waiting, oldest first, with this seat's own. */
  chats(): Chat[] {
    const { size } = structs.chat;
    const result = this.#wasm.scratch(size);
    const chats: Chat[] = [];
    while (this.#handle.call("next_chat", result, size) > 0) {
      const chat = this.#wasm.read(structs.chat, result);
      chats.push({ ...chat, text: this.#wasm.text(chat.text) });
    }
    return chats;
  }

  /** A definition's `meta`, which is empty if it has none. */
  meta(kind: MetaKind, name = ""): Record<string, unknown> {
    const json = unless("not_found", () => {
      const result = this.#wasm.scratch(4);
      this.#handle.call("get_meta", kind, name, 0, result);
      return this.#wasm.name(result);
    });
    return JSON.parse(json ?? "{}") as Record<string, unknown>;
  }

  /** As confirmed. */
  teams(): Team[] {
    return this.#handle.list(structs.team, "list_teams");
  }

  /** Those that stand now. Ask again when {@link MatchInfo.wallsSignature} changes. */
  walls(): Wall[] {
    return this.#handle.list(structs.wall, "list_walls");
  }

  /** Shows that team's view from now on, or with 0 everything. Not for a player on a server. */
  watchTeam(team: number): void {
    this.#handle.call("watch_team", team);
  }

  /** Whether the team wouldn't see a unit there, even one without stealth. */
  isInFog(x: number, y: number, view: View = "predicted"): boolean {
    return this.#handle.call("is_in_fog", views.indexOf(view), x, y) !== 0;
  }

  /** A byte for each square, row after row: 255 if its centre is in fog, and else 0. */
  fog({ x, y, cellSize, columns, rows }: FogGrid, view: View = "predicted"): Uint8Array {
    const size = (columns | 0) * (rows | 0);
    const cells = this.#wasm.scratch(size);
    this.#handle.call("get_fog", views.indexOf(view), x, y, cellSize, columns, rows, cells);
    return this.#wasm.bytes(cells, size).slice();
  }

  /** Takes the events that are waiting, oldest first. */
  events(): MatchEvent[] {
    const { size } = structs.event;
    const result = this.#wasm.scratch(size);
    const events: MatchEvent[] = [];
    while (this.#handle.call("next_event", result, size) > 0) {
      events.push(this.#wasm.read(structs.event, result));
    }
    return events;
  }

  /** Of the confirmed world, as the admin API and `tickgate replay` write it. */
  checksum(): string {
    const result = this.#wasm.scratch(8);
    this.#handle.call("get_checksum", result);
    return this.#wasm.view.getBigUint64(result, true).toString(16).padStart(16, "0");
  }

  /** The compiled pack, to keep for next time or to play offline. */
  pack(): Uint8Array {
    return this.#handle.bytes("get_pack");
  }

  /** Offline with the option `record`, the match so far as a .tgr file. */
  replay(): Uint8Array {
    return this.#handle.bytes("get_replay");
  }

  #withCosts(record: AbilityRecord, unit: UnitId, name: string, view: View): Ability {
    const costs = record.skill
      ? this.#handle.list(structs.attribute, "list_costs", views.indexOf(view), BigInt(unit), name)
      : [];
    return { ...record, costs: byName(costs) } as Ability;
  }

  /** An input leaves as soon as the caller's task ends, without waiting for a rendered frame. */
  #input(name: string, ...values: Argument[]): boolean {
    this.#link?.pumpSoon();
    return unless("not_ready", () => this.#handle.call(name, ...values)) !== undefined;
  }
}

function byName(list: { name: string; value: number }[] = []): Map<string, number> {
  return new Map(list.map(({ name, value }) => [name, value]));
}

function unless<T>(status: Status, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TickgateError && error.status === status) return undefined;
    throw error;
  }
}
