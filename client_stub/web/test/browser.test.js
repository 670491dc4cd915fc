// The npm package, installed from its tarball, in Chromium against a real server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync, existsSync, readFile, readFileSync, readdirSync, writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import * as support from "./support.js";

const { ask, pathOf, playBots } = support;
const folder = support.temporaryFolder();
const importMap = `<script type="importmap">
  {"imports": {"tickgate": "./node_modules/tickgate/dist/index.js"}}</script>`;
const pages = {
  "/blank": importMap,
  "/client": `${importMap}<canvas></canvas><script type="module" src="client.js"></script>`,
};
const site = createServer(({ url }, response) => {
  const type = url in pages ? "text/html" : "text/javascript";
  readFile(join(folder, url), (_, bytes) => {
    response.writeHead(pages[url] ?? bytes ? 200 : 404, { "Content-Type": type });
    response.end(pages[url] ?? bytes);
  });
});
const pinned = (release, path) => pathOf(`../../tests/released/${release}/${path}`);
const releases = readdirSync(pinned("", "")).filter((name) =>
  existsSync(pinned(name, "programs/client.ts")));
let browser, server, matches;
let addresses = { admin: "127.0.0.1:0", listen: ["127.0.0.1:0"] };

async function startServer() {
  server = await support.start(support.program, ["serve", "--websocket", "--json",
    "--listen", addresses.listen[0], "--admin", addresses.admin, "--data", join(folder, "data"),
    "--log-level", "error"]);
  addresses = JSON.parse(server.lines[0]);
  matches = `http://${addresses.admin}/v1/matches`;
}

async function open(context, path = "/blank") {
  const { page, errors } = await support.openPage(browser, context);
  await page.goto(`http://127.0.0.1:${site.address().port}${path}`);
  return { page, errors };
}

/** Leaves the match in `window.match`, or gives the error's status. */
function connect(page, token, options = {}) {
  return page.evaluate(async ([token, options]) => {
    const { connect } = await import("tickgate");
    const keep = (match) => void (window.match = match);
    return connect(token, options).then(keep, ({ status }) => status);
  }, [token, options]);
}

describe("the package in a browser", () => {
  before(async () => {
    const run = (...command) => execFileSync(command[0], command.slice(1), { cwd: folder });
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const tarball = run("npm", "pack", "--silent", pathOf("")).toString().trim();
    run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
    copyFileSync(pathOf("../../examples/sdk/client.ts"), join(folder, "client.ts"));
    for (const release of releases) {
      copyFileSync(pinned(release, "programs/client.ts"), join(folder, `${release}.ts`));
    }
    run(pathOf("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "client.ts",
      ...releases.map((release) => `${release}.ts`));
    await once(site.listen(0, "127.0.0.1"), "listening");
    await startServer();
    browser = await support.launchBrowser();
  });

  after(async () => {
    site.close();
    await Promise.all([server?.stop("SIGKILL"), browser?.close()]);
  });

  test("the manual's client plays beside native bots, and ends in their world", async (t) => {
    const order = { players: 10, seconds: 8, wait_seconds: 300 };
    const { id, tokens: [token, ...others] } = await ask(matches, "POST", order);
    const { page, errors } = await open(t, `/client#${token}`);
    const said = (start) => page.waitForEvent("console", (line) => line.text().startsWith(start));
    const [cast, finished] = [said("first: execute"), said("finished")];
    await page.waitForFunction(() => window.onblur);
    const bots = playBots(others);
    while ((await ask(`${matches}/${id}`)).phase === "waiting") await page.waitForTimeout(20);
    await page.keyboard.press("q");
    await cast;
    const { checksums, desyncs } = await bots;
    assert.equal((await finished).text(), `finished after 241 frames, checksum ${checksums[id]}`);
    const { seats } = await ask(`${matches}/${id}`);
    assert.deepEqual([seats[0].inputs_applied, seats[0].desyncs, desyncs], [2, 0, 0]);
    assert.deepEqual(errors, []);
  });

  test("each release's program plays its pack, its replay and a match", async (t) => {
    assert.notDeepEqual(releases, []);
    for (const release of releases) {
      const [pack, replay, expected] = ["pack.tgp", "changing_map.tgr", "expected.json"].map(
        (name) => readFileSync(pinned(release, name)));
      const { id, tokens } = await ask(matches, "POST", { players: 1, seconds: 1 });
      const { page } = await open(t);
      const lines = await page.evaluate(async ([release, pack, replay, token]) => {
        const { main } = await import(`/${release}.js`);
        return main(Uint8Array.from(pack), Uint8Array.from(replay), token);
      }, [release, [...pack], [...replay], tokens[0]]);
      const { frames } = JSON.parse(expected)["changing_map.tgr"].outcome;
      const { checksum } = await ask(`${matches}/${id}`);
      assert.deepEqual(lines, [`replay ${frames}`, `checksum ${checksum}`]);
    }
  });

  test("prediction shows a step before the server confirms it", async (t) => {
    const { page } = await open(t);
    for (const predict of [true, false]) {
      const { tokens } = await ask(matches, "POST", { players: 1 });
      await connect(page, tokens[0], { predict, addedDelay: 0.2 });
      await page.waitForFunction(() => window.match.info().frame > 15);
      await page.evaluate(() => window.match.setStick("LeftStick", 1, 0));
      const lead = await page.waitForFunction(() => {
        const [confirmed, predicted] = ["confirmed", "predicted"].map(
          (view) => window.match.units(view)[0].x,
        );
        return confirmed > -1100 && [predicted - confirmed];
      });
      assert.equal((await lead.jsonValue())[0] > 0, predict);
      await page.evaluate(() => window.match.close());
    }
  });

  test("a page that never polls stays in step, even when the server crashes", async (t) => {
    const { id, tokens } = await ask(matches, "POST", { players: 1 });
    const { page } = await open(t);
    await connect(page, tokens[0]);
    await page.waitForFunction(() => window.match.info().frame > 10);
    await server.stop("SIGKILL");
    await page.waitForFunction(() => window.match.info().state === "reconnecting");
    await startServer();
    await page.waitForFunction(() => window.match.info().state === "playing");
    await ask(`${matches}/${id}`, "DELETE");
    await page.waitForFunction(() => window.match.info().state === "over");
    assert.deepEqual(
      await page.evaluate(() => [window.match.poll(), window.match.checksum()]),
      [false, (await ask(`${matches}/${id}`)).checksum],
    );
  });

  test("each way of being turned away has its status", async (t) => {
    const { id, tokens } = await ask(matches, "POST", { players: 1 });
    const { page } = await open(t);
    assert.equal(await connect(page, tokens[0], { download: false }), "pack_mismatch");
    await connect(page, tokens[0]);
    await ask(`${matches}/${id}/seats/0`, "DELETE");
    await page.waitForFunction(() => window.match.info().state === "over");
    const poll = "try { match.poll() } catch (error) { error.status }";
    assert.equal(await page.evaluate(poll), "kicked");
    assert.equal(await connect(page, tokens[0]), "kicked");
    await server.stop("SIGKILL");
    assert.equal(await connect(page, tokens[0], { connectTimeout: 1 }), "timed_out");
    await startServer();
  });
});
