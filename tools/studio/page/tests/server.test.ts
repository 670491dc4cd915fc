// What the studio's server lets a request do.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { folderOf, PATIENCE_MS, read, ROOT, start, TICKGATE } from "./program";

const PACK = "format: 1\n";

async function connect(context: TestContext, ...command: string[]) {
  const { url } = await start(context, "studio", ...command);
  return (route: string, body?: unknown, headers = {}) =>
    new Promise<{ status?: number; text: string }>((resolve, reject) => {
      const method = body === undefined ? "GET" : "POST";
      const sent = request(url, { path: route, method, headers }, async (response) => {
        let text = "";
        for await (const piece of response.setEncoding("utf8")) text += piece;
        resolve({ status: response.statusCode, text });
      });
      sent.on("error", reject).end(typeof body === "string" ? body : JSON.stringify(body));
    });
}

test("it refuses other origins and hosts", async (context) => {
  const folder = folderOf({ "pack.yaml": PACK });
  const ask = await connect(context, folder);
  const save = { files: [{ name: "pack.yaml", text: "", base: PACK }] };
  assert.equal((await ask("/")).status, 200);
  for (const headers of [
    { origin: "http://example.test" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { host: "example.test" },
    { host: "localhost.example.test:80" },
  ]) {
    assert.equal((await ask("/", undefined, headers)).status, 403);
    assert.equal((await ask("/api/save", save, headers)).status, 403);
  }
  assert.equal((await ask("/api/list")).status, 405);
  assert.equal(read(folder, "pack.yaml"), PACK);
});

test("it listens where it is told to, but only on loopback", async (context) => {
  const folder = folderOf({});
  const ask = await connect(context, folder, "--listen", "localhost:0");
  assert.equal((await ask("/")).status, 200);
  assert.equal((await ask("/", undefined, { host: "localhost" })).status, 200);
  const { status, stderr } = spawnSync(TICKGATE, ["studio", folder, "--listen", "0.0.0.0:0"], {
    encoding: "utf8",
    timeout: PATIENCE_MS,
  });
  assert.equal(status, 2);
  assert.match(stderr, /listens on loopback, which 0\.0\.0\.0 is not/);
});

test("it reads and writes only under its path", async (context) => {
  const outer = folderOf({
    "secret.yaml": "# hush\n",
    "secret.json": '{"state": [{"state": "hush"}]}',
  });
  const inner = join(outer, "pack");
  mkdirSync(inner);
  writeFileSync(join(inner, "pack.yaml"), PACK);
  symlinkSync(join(outer, "secret.yaml"), join(inner, "link.yaml"));
  symlinkSync(join(outer, "new.yaml"), join(inner, "dangling.yaml"));
  symlinkSync(outer, join(inner, "up"));
  const ask = await connect(context, inner);
  for (const name of [
    "../secret.yaml",
    join(outer, "secret.yaml"),
    "link.yaml",
    "up/secret.yaml",
    "up/new.yaml",
    "dangling.yaml",
    ".hidden.yaml",
    "run.sh",
    "a\0.yaml",
  ]) {
    assert.equal((await ask("/api/read", { name })).status, 400, name);
    assert.equal((await ask("/api/replay", { name })).status, 400, name);
    for (const base of [null, "# hush\n"])
      assert.equal(
        (await ask("/api/save", { files: [{ name, text: "x", base }] })).status,
        400,
        name,
      );
  }
  assert.equal((await ask("/../secret.yaml")).status, 404);
  const listing = JSON.parse((await ask("/api/list", { watch: [] })).text);
  assert.deepEqual(listing.packs[0].files, ["pack.yaml"]);
  assert.deepEqual(listing.problems.map((line: string) => line.split(" is left out")[0]).sort(), [
    "dangling.yaml",
    "link.yaml",
  ]);
  for (const file of ["../secret.json", "up/secret.json"]) {
    const { text } = await ask("/api/check", {
      files: [{ name: "pack.yaml", text: `${PACK}import: {file: ${file}}` }],
    });
    assert.equal(JSON.parse(text).errors.length, 1);
    assert.doesNotMatch(text, /hush/);
  }
  assert.equal(read(outer, "secret.yaml"), "# hush\n");
  assert.ok(!existsSync(join(outer, "new.yaml")));

  const askOfFile = await connect(context, join(outer, "secret.yaml"));
  assert.equal((await askOfFile("/api/read", { name: "secret.yaml" })).status, 200);
  assert.equal((await askOfFile("/api/read", { name: "secret.json" })).status, 400);
});

test("it reads a pack's tables from the folder, and has them watched", async (context) => {
  const folder = folderOf({ "sizes.csv": Buffer.from("\ufeffname\tr\nimp\t-1\n", "utf16le") });
  const ask = await connect(context, folder);
  const check = async (table: string) => {
    const text = `${PACK}tables: {t: ${table}}\nunits: {imp: {radius: t.imp.r}}`;
    return JSON.parse((await ask("/api/check", { files: [{ name: "pack.yaml", text }] })).text);
  };
  const { errors, imports } = await check("sizes.csv");
  assert.deepEqual([errors[0].file, errors[0].line, errors[0].column], ["sizes.csv", 2, 2]);
  assert.deepEqual(imports[0].sources, ["sizes.csv"]);
  assert.match((await check("../sizes.csv")).errors[0].message, /is outside/);
});

test("a bad link leaves a folder's packs apart", async (context) => {
  const scenario = `${PACK}scenario: {until: 1}\n`;
  const folder = folderOf({ "a.yaml": scenario, "pack.schema.json": "{}" });
  mkdirSync(join(folder, "a"));
  writeFileSync(join(folder, "a/one.yaml"), scenario);
  writeFileSync(join(folder, "a/two.yaml"), "");
  symlinkSync("loop.yaml", join(folder, "loop.yaml"));
  const ask = await connect(context, folder);
  const { packs, problems } = JSON.parse((await ask("/api/list", { watch: [] })).text);
  const none = { tables: [], mappings: [], tests: [], strays: [] };
  assert.deepEqual(packs, [
    { name: "a", isFolder: true, files: ["a/one.yaml", "a/two.yaml"], ...none },
    { name: "a.yaml", isFolder: false, files: ["a.yaml"], ...none },
  ]);
  assert.match(problems.join(), /loop.yaml is left out/);
});

test("a save replaces the whole file, and only the version that was edited", async (context) => {
  const folder = folderOf({
    "pack.yaml": PACK,
    "latin.yaml": Buffer.from("# caf\xe9\n", "latin1"),
  });
  const path = join(folder, "pack.yaml");
  chmodSync(path, 0o640);
  const { ino } = statSync(path);
  const ask = await connect(context, folder);
  for (const base of ["format: 2\n", null]) {
    assert.match(
      (await ask("/api/save", { files: [{ name: "pack.yaml", text: "x", base }] })).text,
      /changed on disk/,
    );
  }
  assert.equal(read(path), PACK);
  const text = `\uFEFF${PACK}# ${"é".repeat(100_000)}\r\n`;
  assert.equal(
    (await ask("/api/save", { files: [{ name: "pack.yaml", text, base: PACK }] })).status,
    200,
  );
  assert.deepEqual(readFileSync(path), Buffer.from(text));
  assert.notEqual(statSync(path).ino, ino);
  assert.equal(statSync(path).mode & 0o777, 0o640);
  assert.deepEqual(readdirSync(folder), ["latin.yaml", "pack.yaml"]);
  assert.match((await ask("/api/read", { name: "latin.yaml" })).text, /save it as UTF-8/);
});

test("only what belongs to a pack is listed with it, and written", async (context) => {
  const own = {
    "pack.yaml": `${PACK}import: {file: fsm.json, mapping: map.yaml}\ntables: {t: t.csv}\n`,
    "slip.yaml": "unit: {imp: {}}\n",
    "torn.yaml": "units: {imp: [\n",
    "map.yaml": "clips: {}\n",
    "t.csv": "name,r\n",
    "try.yaml": "tests: .\nscenario: {until: 1}\n",
  };
  const others = {
    "fsm.json": '{"state": []}',
    "list.json": "[1]",
    "package.json": '{"name": "game", "match": "*"}',
    "report.csv": "a,b\n",
    "results/m.json": '{"format": 1}',
  };
  const folder = folderOf(own);
  for (const name of ["results", "resume"]) mkdirSync(join(folder, name));
  for (const [name, text] of Object.entries(others)) writeFileSync(join(folder, name), text);
  const ask = await connect(context, folder);
  const [pack] = JSON.parse((await ask("/api/list", { watch: [] })).text).packs;
  assert.deepEqual(
    [pack.files, pack.mappings, pack.tables, pack.tests],
    [["pack.yaml", "slip.yaml", "torn.yaml"], ["map.yaml"], ["t.csv"], ["try.yaml"]],
  );
  const files = Object.entries(own).map(([name, base]) => ({ name, base, text: `${base}\n` }));
  for (const [name, base] of [...Object.entries(others), ["results/new.yaml", null]]) {
    const { text } = await ask("/api/save", { files: [...files, { name, base, text: PACK }] });
    assert.match(text, /no part of a pack/, String(name));
  }
  assert.equal((await ask("/api/save", { files })).status, 200);
  assert.equal(read(folder, "t.csv"), "name,r\n\n");

  const askOfResults = await connect(context, join(folder, "results"));
  assert.deepEqual(JSON.parse((await askOfResults("/api/list", { watch: [] })).text).packs, []);
  for (const name of ["results/m.json", "package.json"]) {
    const options = { encoding: "utf8", timeout: PATIENCE_MS } as const;
    const { stderr } = spawnSync(TICKGATE, ["studio", join(folder, name)], options);
    assert.match(stderr, /isn't a pack/);
  }
});

test("a bad request gets an error, and the next one an answer", async (context) => {
  const ask = await connect(context, folderOf({ "junk.tgr": "TICKGATE junk" }));
  const files = [{ name: "combo.yaml", text: read(ROOT, "examples/skills/combo.yaml") }];
  const { recording, frames } = JSON.parse((await ask("/api/preview", { files, hz: 60 })).text);
  assert.equal(frames, 121);
  const bad: [string, unknown][] = [
    ["check", "{"],
    ["check", "[".repeat(1_000_000)],
    ["check", { files: 3 }],
    ["landings", { spans: [], rates: [0] }],
    ["preview", { files, hz: 1e30 }],
    ["preview", { files: [], hz: 30 }],
    ["replay", { name: "junk.tgr" }],
    ["shots", { recording, from: -1, to: 1, unit: 0 }],
    ["shots", { recording, from: 0, to: 1e6, unit: 0 }],
  ];
  for (const [route, body] of bad)
    assert.equal((await ask(`/api/${route}`, body)).status, 400, route);
  assert.equal(
    (await ask("/api/inputs", { recording: recording + 1, from: 0, to: 1 })).status,
    410,
  );

  const askAnother = await connect(context, folderOf({}));
  await askAnother("/api/preview", { files, hz: 60 });
  assert.equal((await askAnother("/api/inputs", { recording, from: 0, to: 1 })).status, 410);

  // Going back gives the frames that going forward gave.
  const shots = async (from: number, to: number) =>
    JSON.parse((await ask("/api/shots", { recording, from, to, unit: 1 })).text);
  const forward = await shots(0, 64);
  assert.equal((await shots(120, 130)).length, 1);
  assert.deepEqual(await shots(4, 5), [forward[4]]);
  assert.deepEqual(forward[4].hitboxes[0], {
    shape: "box",
    size: [70, 30],
    position: [0, 0],
    facing: [1, 0],
  });
  assert.deepEqual(forward[2].hitboxes, []);
  assert.deepEqual(forward[4].units[1].health, [977, 1000]);
});

test("a path that it can't show is named", () => {
  for (const path of ["/no/such/pack", join(ROOT, "README.md")]) {
    const { status, stderr } = spawnSync(TICKGATE, ["studio", path], { encoding: "utf8" });
    assert.equal(status, 2);
    assert.ok(stderr.includes(path), stderr);
  }
});
