// The reports, made by the program and opened in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Effects } from "../../analysis/web/run/effects.js";
import { Replay } from "../../analysis/web/run/replay.js";
import { unpack } from "../../analysis/web/run/unpack.js";
import { launch, noBrowser, open, program, sourcePath } from "../support/browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const scenario = sourcePath("tests/analysis/awkward_names.toml");
const folder = mkdtempSync(path.join(tmpdir(), "volley-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string[]} words */
const volley = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });

/**
 * Fights or studies the scenario, and gives its report's address.
 * @type {(name: string, command: string, ...words: string[]) => string}
 */
function report(name, command, ...words) {
  volley(command, scenario, "--threads", "1", "--out", `${name}.h5`, ...words);
  volley("report", `${name}.h5`, "--out", `${name}.html`);
  return pathToFileURL(path.join(folder, `${name}.html`)).href;
}

/** @param {string} url */
async function replayOf(url) {
  const json = /<script id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(new URL(url), "utf8"))?.[1];
  return new Replay(await unpack(JSON.parse(json ?? "")));
}

const run = report("run", "run");
const rows = volley("export", "run.h5", "--format", "csv", "--out", "-").trim().split("\n").slice(1).map((line) => {
  const cells = line.split(",");
  const [x, y, z] = cells.slice(-11).map(Number);
  return { time: Number(cells[0]), id: Number(cells[1]), kind: cells[2], x, y, z };
});

describe("a replay's data", () => {
  test("puts everything where the recording has it", async () => {
    const replay = await replayOf(run);
    const at = [0, 0, 0];
    assert.ok(rows.length > 1000);
    for (const { time, id, x, y, z } of rows) {
      replay.place(Number(replay.moverOf.get(id)), Math.round(1000 * time), at);
      const error = Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y), Math.abs(at[2] - z));
      assert.ok(error < 0.15, `${id} is ${error} wm out at ${time} s`);
    }
  });

  test("gives the same state sought backwards as played forwards", async () => {
    const replay = await replayOf(run);
    const effects = new Effects(replay);
    /** @param {number} time */
    const state = (time) => {
      effects.update(time, 8000);
      const drawn = [effects.heads, effects.trails, effects.bursts].map(({ count, position, tint, strength }) =>
        [position.slice(0, 3 * count), tint.slice(0, count), strength.slice(0, count)]);
      return { drawn, units: replay.unitsAt(time), status: replay.statusAt(0, time), counts: replay.countsAt(0, time) };
    };
    const times = Array.from({ length: 181 }, (_, step) => 250 * step);
    const forwards = times.map(state);
    assert.deepEqual(times.reverse().map(state).reverse(), forwards);
    assert.deepEqual([forwards[159].units[2].health, forwards[161].units[2].health], [100, 0]);
  });
});

describe("in Chromium", { skip: noBrowser }, () => {
  /** @type {import("playwright-core").Browser} */
  let browser;
  before(async () => {
    browser = await launch({ webgl: true });
  });
  after(() => browser.close());

  const withoutWebgl = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      /** @type {(this: HTMLCanvasElement, kind: string) => unknown} */
      getContext(kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      },
    });
  };

  /**
   * Uses a page, which must log no error, ask for nothing but itself, and keep names as text.
   * @type {(url: string, use: (page: Page) => Promise<void>, prepare?: () => void) => Promise<void>}
   */
  async function visit(url, use, prepare) {
    const { page, errors, requests } = await open(browser, url, { width: 900, height: 560, prepare });
    await page.waitForSelector("body.ready");
    await use(page);
    assert.equal(await page.textContent("h1"), "</title><script>window.hacked = 1</script><!--");
    assert.equal(await page.evaluate(() => "hacked" in window), false);
    assert.equal(await page.locator("script").count(), 2);
    assert.equal(await page.locator("b:not([id])").count(), 0);
    assert.deepEqual(errors, []);
    assert.deepEqual(requests.map((request) => request.split("#")[0]), [url.split("#")[0]]);
    await page.close();
  }

  /** @param {Page} page */
  const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

  /** @type {(page: Page, seconds: number) => Promise<unknown>} */
  const seek = (page, seconds) => page.fill("#scrub", String(seconds)).then(() => drawn(page));

  /** @type {(page: Page, selector: string) => Promise<{x: number, y: number, width: number, height: number}>} */
  const boxOf = async (page, selector) => (await page.locator(selector).boundingBox()) ?? assert.fail(selector);

  const threat = rows.find(({ time, kind }) => time === 5 && kind === "threat") ?? assert.fail("no threat at 5 s");

  test("the 3D view orbits, and a click on a threat tells its story", () =>
    visit(`${run}#t=5&id=${threat.id}`, async (page) => {
      const { x, y, width, height } = await boxOf(page, "#solid-view");
      const before = await page.locator("#stage").screenshot();
      await page.mouse.move(x + 100, y + 200);
      await page.mouse.down();
      await page.mouse.move(x + 160, y + 220);
      await page.mouse.up();
      await drawn(page);
      assert.notDeepEqual(await page.locator("#stage").screenshot(), before);
      assert.ok(await page.isVisible("#story"), "a drag is not a click");

      await page.keyboard.press("f");
      await drawn(page);
      await page.keyboard.press("Escape");
      assert.ok(await page.isHidden("#story"));
      await page.mouse.click(x + width / 2, y + height / 2);
      assert.equal(await page.textContent("#story-title"), `Threat ${threat.id}: @fast,cruise, fired by red`);
      assert.match(await page.innerText("#story-lines"), /Launched from.*@fast,cruise.*=1\+1 began to track it/s);
    }));

  test("with no WebGL the plan view scrubs, plays and picks", () => visit(run, async (page) => {
    assert.match(await page.innerText("#notes"), /no WebGL/);
    const shown = async () => [
      await page.innerText("main"),
      await page.locator("#plan-view canvas").evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL()),
    ];
    await seek(page, 2);
    await seek(page, 22);
    const forwards = await shown();
    assert.equal((await page.locator("#status .status div").allTextContents()).filter(Boolean).length, 3);

    const track = await boxOf(page, "#scrub");
    await page.mouse.move(track.x + track.width / 2, track.y + 20);
    await page.mouse.down();
    await page.mouse.move(track.x + track.width + 5, track.y + 20);
    await page.mouse.up();
    await drawn(page);
    assert.equal(await page.textContent("#clock"), "0:45.0 / 0:45.0");
    assert.notDeepEqual(await shown(), forwards);
    await seek(page, 22);
    assert.deepEqual(await shown(), forwards);

    await seek(page, 4);
    await page.keyboard.press("ArrowRight");
    await drawn(page);
    const { x, y, width, height } = await boxOf(page, "#plan-view");
    const scale = (0.92 * Math.min(width, height)) / 1500;
    await page.mouse.click(x + width / 2 + (threat.x - 750) * scale, y + height / 2 - (threat.y - 750) * scale);
    assert.equal(await page.textContent("#story-title"), `Threat ${threat.id}: @fast,cruise, fired by red`);

    await page.click("#close-story");
    await page.selectOption("#filter", "leaked");
    await page.locator("#threat-list .row", { hasText: "shell" }).first().click();
    assert.match(await page.innerText("#story"), /past the defence of blue. Never seen.*came down/s);
    await page.click("#close-story");
    await page.click("#show-units");
    assert.deepEqual(await page.locator("#unit-list .grow").allTextContents(), ["</script><b>", "=1+1", 'a,"b"|c\\']);

    await page.selectOption("#speed", "64");
    await page.click("#play");
    await page.locator("#clock", { hasText: "0:45.0 / 0:45.0" }).waitFor();
    assert.equal(await page.textContent("#play"), "Play");
  }, withoutWebgl));

  test("a study of three sweeps has curves, a heat map and reasons", () => {
    const sweeps = ["raid.wave.count=1,3,9", "raid.behind.target=</script><b>,=1+1", "raid.behind.count=1,4"];
    const url = report("three", "study", "--runs", "2", ...sweeps.flatMap((sweep) => ["--sweep", sweep]));
    return visit(url, async (page) => {
      assert.match(await page.innerText("#answer"), /^With raid.behind.target = .*swamps blue's defence.*leakers/);
      const leakRate = page.locator("figure").first();
      assert.equal(await leakRate.locator(".band").count(), 2);
      assert.equal(await leakRate.locator("circle").count(), 6);
      assert.match(await leakRate.locator("figcaption").innerText(), /a: <\/script><b>\s*b: =1\+1/);
      assert.equal(await page.locator(".heat rect").count(), 6);
      assert.match(await page.innerText(".reasons figcaption"), /never seen/);
      assert.deepEqual(await leakRate.locator(".tag").allTextContents(), ["a", "b"]);
      assert.equal(await page.locator(".reasons .bar-tag").count(), 6);
      assert.equal(await page.locator("#tables .figures").last().locator("tbody tr").count(), 12);

      const before = await page.locator(".heat .value").allTextContents();
      await page.getByLabel("raid.behind.count", { exact: true }).selectOption({ label: "4" });
      assert.notDeepEqual(await page.locator(".heat .value").allTextContents(), before);
      await page.getByLabel("Across").selectOption({ label: "raid.behind.target" });
      assert.equal(await leakRate.locator(".series").count(), 3);
      assert.equal(await leakRate.locator(".curve").count(), 0, "words are not joined by a line");
    });
  });

  test("a study with victory leads with wins, and tells long values apart", () => {
    const victory = (/** @type {number} */ time) => `[{ team = "red", when = "time > ${time}" }]`;
    const sweep = `victory=${[8, 9, 99].map(victory).join()}`;
    const url = report("wins", "study", "--runs", "1", "--sweep", sweep, "--set", "duration=10");
    return visit(url, async (page) => {
      const chart = page.locator("figure").first();
      assert.equal(await chart.locator("h2").textContent(), "Wins of blue");
      assert.match(await page.innerText("#answer"), /blue wins 0% of the runs/);
      for (const figure of await page.locator("figure").all()) {
        const labels = await figure.locator(".axis").last().locator("text").allTextContents();
        assert.deepEqual(labels, ["…8…", "…9…", "…99…"]);
        assert.match(await figure.locator(".key").innerText(), /…99… \[\{ team = "red", when = "time > 99" \}\]/);
      }
      await page.getByLabel("Team").selectOption({ label: "red" });
      assert.equal(await chart.locator("h2").textContent(), "Wins of red");
      assert.match(await page.innerText("#tables"), /100\.0%.*100\.0%.*\s0\.0%/s);
      assert.match(await page.innerText("#breakdown"), /@fast,cruise\s+red\s+0\s+0\s+2\n.*=1\+1\s+100\.0%/s);
      await page.getByLabel("Details of").selectOption({ index: 2 });
      assert.match(await page.innerText("#breakdown"), /@fast,cruise\s+red\s+0\s+0\s+3\n/);
    });
  });

  test("a study of one run and no sweep still reads", () =>
    visit(report("lone", "study", "--runs", "1"), async (page) => {
      assert.match(await page.innerText("#verdict"), /of the threats leak.*gives no intervals/s);
      assert.equal(await page.locator("figure").first().locator("circle").count(), 1);
      assert.doesNotMatch(await page.innerText("body"), /NaN|null|undefined/);
    }));
});
