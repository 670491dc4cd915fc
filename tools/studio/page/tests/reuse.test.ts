// Renaming, shared and inherited values, and tables, in the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { hasText, named, openEntry, openStudio, save, type } from "./browser";
import { eventually, folderOf, read, ROOT, TICKGATE } from "./program";

async function openCopy(context: TestContext, source: string) {
  const folder = folderOf({});
  cpSync(join(ROOT, source), folder, { recursive: true });
  return { folder, page: await openStudio(context, folder) };
}

const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).first().click();
const openIn = (page: Page, section: string, name: string) =>
  named(page, section).getByText(name, { exact: true }).click();
const tickgate = (...command: string[]) => execFileSync(TICKGATE, command, { encoding: "utf8" });

async function renameFound(page: Page, name: string, to: string): Promise<void> {
  await named(page, "Search").fill(name);
  await openIn(page, "Other names", name);
  await type(page, "name", to);
  await page.getByRole("heading", { name: to, exact: true }).waitFor();
}

test("renames in the arena leave no use behind, and one that would do harm is refused", async (context) => {
  const { folder, page } = await openCopy(context, "examples/arena");
  await openIn(page, "Units", "pyromancer");
  await type(page, "Name of mana", "hp");
  await hasText(page.getByRole("dialog"), /already has the attribute “hp”/);
  await press(page, "Cancel");
  await type(page, "Name of mana", "energy");
  await hasText(page.getByRole("dialog"), /attribute:\W+mana/s);
  await press(page, "Rename these too");
  await type(page, "name", "mage");
  await page.getByRole("heading", { name: "mage", level: 1 }).waitFor();
  await openEntry(page, "foe");
  await type(page, "name", "target");
  await hasText(page.getByRole("dialog"), /can't be renamed everywhere/);
  await press(page, "Cancel");
  await type(page, "name", "rival");
  await renameFound(page, "dead", "fallen");
  await press(page, "Rename these too");
  await renameFound(page, "first_button", "q");
  await save(page);

  const all = ["hero", "knight", "match", "pyromancer", "scenario", "warden"]
    .map((name) => read(folder, `${name}.yaml`).replace(/(# |text: ).*/g, ""))
    .join("");
  assert.deepEqual(all.match(/\b(mana|pyromancer|foe|dead|first_button)\b/g), null);
  assert.match(tickgate("check", folder), /0 errors, 0 warnings/);
  assert.match(tickgate("test", folder), /1 passed, 0 failed/);

  await named(page, "Search").fill("");
  await openIn(page, "Units", "mage");
  await named(page, "Go to the machine hero").click();
  await page.getByText("Used in 3 places").click();
  await page.locator(".uses").getByText("unit warden").click();
  await page.getByRole("heading", { name: "warden", level: 1 }).waitFor();
});

test("a rename reaches a mapping and a scenario's trace, also for a name with a space", async (context) => {
  const { folder, page } = await openCopy(context, "tests/sim/authoring/names");
  await openEntry(page, "tower");
  await type(page, "name", "turret");
  await page.getByText("Renamed “tower” to “turret” in 2 places").waitFor();
  await openEntry(page, "mood");
  await type(page, "Name of nap", "doze off");
  await named(page, "Name of doze off").waitFor();
  await renameFound(page, "mana", "raw power");
  await save(page);
  assert.match(read(folder, "field.map.yaml"), /type: turret/);
  assert.match(read(folder, "pack.yaml"), /unit\."raw power" > 0.*trigger: doze off/s);
  assert.match(tickgate("test", folder), /1 passed, 0 failed/);
});

test("a shared value is changed here or everywhere, and what is used or anchored can be deleted", async (context) => {
  const { folder, page } = await openCopy(context, "examples/arena");
  const hooksOf = (unit: string) =>
    new RegExp(`\\n  ${unit}:.*?hooks: ([^\\n]*)`, "s").exec(read(folder, "pyromancer.yaml"))?.[1];
  const [hit, wall] = ["{when: hit, do: despawn}", "{when: wall, do: despawn}"];
  const removeHook = () => named(page, "Remove hooks").nth(1).click();
  const undo = () => named(page, "Undo").click();
  await openIn(page, "Units", "fireball");
  await named(page, "Shared with unit spark").waitFor();
  await removeHook();
  await hasText(page.getByRole("dialog"), /also to unit spark/);
  await press(page, "Change only this one");
  await save(page);
  assert.deepEqual(
    [hooksOf("spark"), hooksOf("fireball")],
    [`&ends_on_contact [${hit}, ${wall}]`, `[${wall}]`],
  );

  await undo();
  await removeHook();
  await press(page, "Change them all");
  await save(page);
  assert.deepEqual(
    [hooksOf("spark"), hooksOf("fireball")],
    [`&ends_on_contact [${wall}]`, "*ends_on_contact"],
  );

  await undo();
  await openIn(page, "Units", "spark");
  await named(page, "Delete this unit").click();
  await hasText(page.getByRole("dialog"), /skill spark/);
  await named(page, "Delete it, and use another there").selectOption("fireball");
  await save(page);
  assert.equal(hooksOf("fireball"), `[${hit}, ${wall}]`);
  assert.doesNotMatch(read(folder, "pyromancer.yaml"), /type: spark|size: 11/);
  assert.match(tickgate("check", folder), /0 errors, 0 warnings/);
});

test("an heir shows what it inherits, and a table is a grid whose headings rename", async (context) => {
  const sheet = (heading: string, hp: string) =>
    Buffer.from(
      `\uFEFFname\t${heading}\tnote\r\nknight\t${hp}\t"a ""b"""\r\nwitch\t2,5\t\r\n`,
      "utf16le",
    );
  const folder = folderOf({
    "heroes.csv": sheet("HP", "900"),
    "pack.yaml": `format: 1
tables: {heroes: heroes.csv}
units:
  hero: {abstract: true, radius: 20, tags: [brave, loud], attributes: {life: hp}}
  knight:
    extends: hero
    constants: heroes.knight
`,
    "witch.test.yaml": `tests: .
units: {witch: {attributes: {life: heroes.witch.hp}}}
scenario: {until: 1, units: {w: {type: witch}}, expect: {unit: w, attributes: {life: 2.5}}}
`,
  });
  const page = await openStudio(context, folder);
  await openEntry(page, "hero");
  await page.getByText("A base of knight").waitFor();
  await openEntry(page, "knight");
  await hasText(named(page, "From unit hero"), /radius 20.*attributes.life 900/s);
  await named(page, "Change radius only in knight").click();
  await type(page, "radius", "30");
  await named(page, "Leave tags.loud out of knight").click();
  await eventually(async () =>
    assert.doesNotMatch(await named(page, "From unit hero").innerText(), /loud|radius/),
  );

  await openEntry(page, "heroes.csv");
  await type(page, "B2", "950,5");
  await type(page, "B1", "health");
  await page.getByText("Renamed “hp” to “health” in 3 places").waitFor();
  await save(page);
  assert.deepEqual(readFileSync(join(folder, "heroes.csv")), sheet("health", "950,5"));
  assert.match(
    read(folder, "pack.yaml"),
    /radius: 20, .*life: health.*radius: 30\n {4}without: \[tags.loud\]/s,
  );
  assert.match(read(folder, "witch.test.yaml"), /heroes.witch.health/);
  assert.match(tickgate("test", join(folder, "witch.test.yaml")), /1 passed/);
});
