// Playing a pack against bots in a real browser, and keeping that as a scenario.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { boxOf, drag, hasText, named, openEntry, openStudio, save, type } from "./browser";
import { eventually, folderOf, read, ROOT, start, TICKGATE } from "./program";

const DUEL = `format: 1
input: {keys: {LeftStick: walk, MouseRight: go, Q: zap_button}, buttons: {zap_button: zap}}
damage: {default: {attribute: hp}}
match:
  teams:
    - {name: red, heroes: [mage], spawns: [[-200, 0]]}
    - {name: blue, heroes: [post], spawns: [[200, 0]]}
  units: [{type: post, team: 2, at: [0, 150]}]
walls: [{bound: [[-500, -300], [500, -300], [500, 300], [-500, 300]]}]
messages:
  walk: {aim: direction, do: {steer: stick}}
  go: {aim: point, do: {walk_to: aim}}
  zap: {aim: unit, do: {cast: zap}}
  fence: {aim: vector, do: {cue: fence}}
  guard: {do: {cue: up}, release: {cue: down}}
  call: {choices: types(pet), do: {spawn: {type: choice, at: [0, -150]}}}
skills:
  zap: {cooldown: 600, tree: {damage: 10, on: target}}
units:
  mage: {attributes: {hp: 100}, radius: 20, speed: 50, controls: [walk, go, zap, fence, guard, call]}
  "odd: cat": {tags: pet, radius: 15, speed: 50, controls: [go]}
  post: {attributes: {hp: 100}, radius: 20, controls: [guard]}
`;

function copyOf(example: string): string {
  const folder = folderOf({});
  cpSync(join(ROOT, "examples", example), folder, { recursive: true });
  return folder;
}

function verdictOn(scenario: string): string {
  const { stdout, stderr } = spawnSync(TICKGATE, ["test", scenario], { encoding: "utf8" });
  return stdout + stderr;
}

const placeOf = async (page: Page, name: string) =>
  (await boxOf(named(page, `Unit ${name}`).locator(".reach"))).middle;

async function begin(page: Page): Promise<void> {
  await named(page, "Start").click();
  await named(page, "Field").waitFor();
}

async function choose(page: Page, message: string, choice: string): Promise<void> {
  await named(page, `Send ${message}`).click();
  await page.getByRole("menuitem", { name: choice }).click();
}

/** Returns the file's path. */
async function keep(page: Page, folder: string): Promise<string> {
  await page.keyboard.press("Escape");
  await named(page, "Keep as a scenario").click();
  await type(page, "Name of the scenario", "bout");
  await page.getByText("Kept as scenarios/bout.yaml").waitFor();
  await save(page);
  return join(folder, "scenarios/bout.yaml");
}

test("every kind of message can be sent to an unsaved pack, and the play kept", async (context) => {
  const folder = folderOf({ "pack.yaml": DUEL });
  const page = await openStudio(context, folder);
  await openEntry(page, "mage");
  await type(page, "speed", "70");
  await named(page, "Match").click();
  await begin(page);
  await hasText(named(page, "Send walk"), /WASD/);

  const [x] = await placeOf(page, "you");
  await page.keyboard.down("a");
  await eventually(async () => assert.ok((await placeOf(page, "you"))[0] < x - 5));
  await page.keyboard.up("a");
  await page.mouse.move(...(await placeOf(page, "post#1")));
  await page.keyboard.press("q");
  await hasText(named(page, "Send zap").locator(".cooldown"), /^(59\d|600)$/);
  await page.keyboard.press("q");
  await hasText(named(page, "Dropped press"), /zap was blocked by its cooldown/);
  await named(page, "Send guard").click();
  await named(page, "Send fence").click();
  await drag(page, await placeOf(page, "post#1"), await placeOf(page, "post 1"));
  await choose(page, "call", "odd: cat");
  await named(page, "Unit odd: cat#1").waitFor();
  await page.keyboard.press("Tab");
  await hasText(named(page, "Vitals"), /odd: cat/);
  await page.mouse.click(...(await placeOf(page, "post 1")), { button: "right" });
  await named(page, "Path of odd: cat#1").waitFor({ state: "attached" });

  assert.equal(read(folder, "pack.yaml"), DUEL);
  const kept = await keep(page, folder);
  for (const line of [
    /unit: you, press: walk, aim: \[-1, 0]}/,
    /unit: you, release: walk}/,
    /unit: you, press: zap, target: "post#1"}/,
    /unit: you, press: guard}[^]*unit: you, release: guard}/,
    /unit: you, press: fence, aim: \[-?[01][.\d]*, 1[45].*], aim_end: \[(199|200)/,
    /unit: you, press: call, choice: "odd: cat"}/,
    /unit: you, press: go, aim: \[(199|200).*], to: "odd: cat#1"}/,
    /{event: damage, count: 1, total: 10}/,
  ]) {
    assert.match(read(kept), line);
  }
  assert.match(verdictOn(kept), /^pass/);
  writeFileSync(join(folder, "pack.yaml"), DUEL);
  assert.match(verdictOn(kept), /expected 'you' to end with position/);
});

test("the MOBA is played in its team's fog, by orders and choices", async (context) => {
  const folder = copyOf("moba");
  const page = await openStudio(context, folder);
  await named(page, "Match").click();
  await named(page, "Hero").selectOption("ranger");
  await hasText(named(page, "Vitals"), /ranger/);
  await begin(page);
  await choose(page, "learn", "quick_draw");
  await choose(page, "buy", "boots");
  await hasText(named(page, "Send item1"), /boots/);
  await page.keyboard.press("e");
  await named(page, "Send third").locator(".cooldown").waitFor();

  // Woods lie between the fountain and the far end of the top lane.
  await named(page, "Minimap").click({ button: "right", position: { x: 90, y: 14 } });
  const path = named(page, "Path of you").locator("polyline");
  await eventually(async () =>
    assert.ok(String(await path.getAttribute("points")).split(" ").length > 3),
  );
  await named(page, "Show the whole arena").click();
  await page.locator("canvas.fog").waitFor();
  assert.equal(await page.locator(".figure.hero").count(), 5);
  await named(page, "Whose view").selectOption({ label: "See all" });
  await eventually(async () => assert.equal(await page.locator(".figure.hero").count(), 10));
  // Of all that is on the map, only the heroes are named.
  assert.equal(await named(page, "Arena").locator("text").count(), 10);
  assert.match(verdictOn(await keep(page, folder)), /^pass/);
});

for (const [example, hz, frames, ending] of [
  ["fighter", 20, 20_000, /{event: win, amount: [12]}/],
  ["arena", 97, 1000, /{event: win, count: 0}/],
] as const) {
  test(`bots' match of the ${example} is kept whole`, async (context) => {
    const folder = copyOf(example);
    const { url } = await start(context, "studio", folder);
    const ask = async (route: string, body: object) =>
      (await fetch(`${url}api/${route}`, { method: "POST", body: JSON.stringify(body) })).json();
    const { packs } = await ask("list", { watch: [] });
    const files = packs[0].files.map((name: string) => ({ name, text: read(folder, name) }));
    const wishes = { files, hz, hero: "", team: 0, seats: 0, seed: 3, watching: true };
    assert.match((await ask("begin", { ...wishes, hero: "nobody" })).error, /unknown hero/);
    assert.match((await ask("begin", { ...wishes, seats: 65 })).error, /from 0 to 64/);
    const { recording } = await ask("begin", wishes);
    const step = { recording, inputs: [], actor: 0, team: 0 };
    const unknown = await ask("play", { ...step, frames: 0, inputs: [{ at: 0, name: "fly" }] });
    assert.match(unknown.error, /no message fly/);
    for (let ran = 0, over = false; ran < frames && !over;) {
      ({
        over,
        summary: { frames: ran },
      } = await ask("play", { ...step, frames: frames - ran }));
    }
    const text = await ask("keep", { recording, tests: "." });
    assert.match(text, ending);
    assert.match(text, /{event: damage, count: \d\d/);
    writeFileSync(join(folder, "kept.yaml"), text);
    assert.match(verdictOn(join(folder, "kept.yaml")), /^pass/);
  });
}
