// Uses the npm package as the manual shows it. It gives the lines that the other clients print.
import { TickgateError, connect, openOffline, openReplay } from "tickgate";
import type { Match, UnitId } from "tickgate";

function expect(holds: boolean): void {
  if (!holds) throw new Error("an expectation failed");
}

function readSeats(match: Match): void {
  const [ann, bot] = match.seats();
  expect(ann.name === "Ann" && ann.hero === match.info().hero && bot.team === 2);
  expect(match.seatStats(0).get("dealt") === 0 && match.loadout(0).get("item")?.skill === "boots");
  expect(match.meta("match").title === "Every word");
  expect(match.say("hello") && match.ping(3, 4));
  const [line, ping] = match.chats();
  expect(line.text === "hello" && ping.isPing && ping.y === 4);
}

function shop(match: Match, hero: UnitId): void {
  expect(match.attributes(hero).get("armor") === 4);
  match.choose("charm");
  expect(match.setButton("buy", true) && match.step(2));
  expect(match.slots(hero)[0].skill === "charm" && match.abilities(hero).length === 8);
  const item = match.ability(hero, "item");
  expect(item?.cooldown === 3 && item.costs.get("mana") === 5);
  expect(match.activities(hero).some(({ kind, name }) => kind === "state" && name === "idle"));
}

function lookRound(match: Match): void {
  const fog = match.fog({ x: -600, y: -1500, cellSize: 1000, columns: 1, rows: 2 });
  expect(match.info().hasFog && match.isInFog(-100, -1500) && fog.join() === "255,0");
  expect(match.units().some(({ unseen }) => unseen));
  match.watchTeam(0);
  const performer = match.units("interpolated").find(({ type }) => type === "performer")?.id ?? 0;
  expect(match.variables(performer).has("foe") && match.tags(performer).includes("dancing"));
}

async function playOffline(pack: Uint8Array): Promise<void> {
  const seats = [{ name: "Ann", loadout: { item: "boots" } }];
  const options = { seconds: 1, bots: 1, record: true, keepUnseen: true, name: "Final", seats };
  const match = await openOffline(pack, options);
  expect(match.step() && match.info().name === "Final");
  const { hero } = match.info();
  readSeats(match);
  shop(match, hero);
  lookRound(match);
  expect(!match.step(100));
  const events = match.events();
  expect(events.some((e) => e.kind === "gate" && e.unit === hero && e.verdict === "execute"));
  expect(events.some((e) => e.kind === "damage" && e.skill === "hex" && e.pointX === 1000));
  for (const again of [match.rewind(0.5), await openReplay(match.replay())]) {
    expect(again.step() && !again.step(100));
    again.close();
  }
  match.close();
}

async function watch(replay: Uint8Array): Promise<string> {
  const match = await openReplay(replay);
  const walls = new Map<bigint, number>();
  do walls.set(match.info().wallsSignature, match.walls().length);
  while (match.step());
  expect(new Set(walls.values()).size > 2);
  return `replay ${match.info().frame}`;
}

async function playOnline(token: string): Promise<string> {
  const refusal: unknown = await connect("no token").catch((error: unknown) => error);
  expect(refusal instanceof TickgateError && refusal.status === "bad_data");
  const match = await connect(token, { url: (server) => `ws://${server}/`, connectTimeout: 60 });
  while (match.poll()) {
    match.aim(0, 0);
    match.setKey("Q", match.info().frame % 20 < 10);
    match.releaseAll();
    await new Promise(requestAnimationFrame);
  }
  return `checksum ${match.checksum()}`;
}

export async function main(pack: Uint8Array, replay: Uint8Array, token: string): Promise<string[]> {
  await playOffline(pack);
  return [await watch(replay), await playOnline(token)];
}
