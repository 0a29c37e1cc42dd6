// What the replay page says of a battle with three teams: its stories, lists, status and keys.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { frame, stageBox, uprightCamera } from "../../analysis/web/run/framing.js";
import { Fate, Replay, Role } from "../../analysis/web/run/replay.js";
import { unpack } from "../../analysis/web/run/unpack.js";
import { statusWords } from "../../analysis/web/shared/status_words.js";
import { launch, noBrowser, open, program, sourcePath } from "../support/browser.mjs";

const folder = mkdtempSync(path.join(tmpdir(), "volley-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string[]} words */
const volley = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

const summary = volley("run", sourcePath("tests/analysis/two_sides.toml"), "--threads", "1", "--json",
  "--out", "run.h5", "--report", "run.html");
const html = path.join(folder, "run.html");
const json = /<script id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(html, "utf8"))?.[1];
const replay = new Replay(await unpack(JSON.parse(json ?? "")));
const { id, role, fate, threatens } = replay.columns;

test("the page and explain tell the same story of every leaker and unit", () => {
  const leakers = replay.shots.filter((mover) => fate[mover] === Fate.impact && threatens[mover] > 0);
  assert.equal(leakers.length, 7);
  for (const mover of [...leakers, ...replay.data.units.keys()]) {
    const flag = role[mover] === Role.unit ? "--unit" : "--threat";
    /** @type {{story: {t: number, text: string}[], conclusion: string}} */
    const told = JSON.parse(volley("explain", "run.h5", flag, String(id[mover]), "--json"));
    const { lines, conclusion } = replay.story(mover);
    assert.deepEqual(lines.map(({ text }) => text), told.story.map(({ text }) => text));
    assert.ok(lines.every(({ time }, i) => Math.abs(time - 1000 * told.story[i].t) < 1));
    assert.equal(conclusion, told.conclusion);
  }
});

test("no status that the engine writes keeps its abbreviations", () => {
  assert.ok(replay.texts.statuses.length > 10);
  for (const { lines } of replay.texts.statuses) assert.doesNotMatch(statusWords(lines).join(" "), /[A-Z]{2}|\|/);
  assert.equal(statusWords(["", "TBM 2 TLL 4.5 TOF 9.0 SDT | RAM 0 | CM/PGM 0 | AIR 0 | NCT 0 | UNK 1", ""])[1],
    "Tracking 2 ballistic missiles (most urgent: last chance to fire in 4.5 s, too low to stop in 9.0 s, " +
    "aimed at the defence itself) · 1 not yet identified");
});

test("the 3D view's whole map has every corner in it, in a window of any shape", () => {
  for (const aspect of [0.4, 1, 1.7, 4]) {
    const camera = Object.assign(uprightCamera(), { aspect });
    camera.updateProjectionMatrix();
    frame(camera, stageBox(replay));
    camera.updateMatrixWorld();
    const reach = [[0, 0], [1500, 0], [0, 1500], [1500, 1500]].flatMap(([x, y]) =>
      camera.position.clone().set(x, y, 0).project(camera).toArray().slice(0, 2).map(Math.abs));
    assert.ok(Math.max(...reach) < 1 && Math.max(...reach) > 0.8, `${aspect}: ${reach}`);
  }
});

test("the page speaks of named teams, and its lists, keys and clouds work", { skip: noBrowser }, async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  const interceptor = replay.shots.find((mover) => role[mover] === Role.interceptor) ?? assert.fail("no interceptor");
  const { page, errors } = await open(browser, `${pathToFileURL(html).href}#id=${id[interceptor]}`);
  await page.waitForSelector("body.ready");
  const drawn = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  /** @param {string} selector */
  const text = async (selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim();

  assert.match(await text("#story-title"), /^Interceptor \d+: sam_/);
  assert.doesNotMatch(await text("#story"), /leak/);
  await page.keyboard.press("Escape");

  assert.equal(await text("#totals"), "7 launched 2 intercepted 5 leaked");
  assert.equal(await text("#allies"), "Allied: blue with green");
  assert.match(await text("#costs"), /blue 10 300 red 35 0/);
  /** @type {{teams: {name: string, damage_done: number, damage_taken: number}[]}} */
  const { teams } = JSON.parse(summary);
  const rows = teams.map((team) => `${team.name} ${Math.round(team.damage_done)} ${Math.round(team.damage_taken)}`);
  assert.equal(await text("#damage"), `Damage done taken ${rows.join(" ")}`);
  await page.selectOption("#team", { label: "red" });
  assert.equal(await text("#totals"), "2 launched 0 intercepted 2 leaked");
  await page.selectOption("#filter", "leaked");
  assert.deepEqual(await page.locator("#threat-list .team").allTextContents(), ["blue", "blue"]);
  await page.selectOption("#filter", "threats");
  await page.fill("#search", "green");
  assert.match(await text("#threat-list"), /^\d+ green \w+ came down/);
  assert.doesNotMatch(await text("#threat-list"), /leaked|red|blue/);

  await page.fill("#search", "");
  await page.click("#show-units");
  await page.focus("#speed");
  await page.selectOption("#speed", "2");
  await page.keyboard.press("End");
  await drawn();
  assert.equal(await text("#clock"), "0:40.0 / 0:40.0");
  assert.equal(await page.inputValue("#speed"), "2");
  await page.fill("#search", "blue");
  assert.match(await text("#unit-list"), /^1 blue depot destroyed 2 blue .* 7 blue stray disabled, health 40%$/);
  await page.fill("#search", "4");
  assert.equal(await text("#unit-list"), "4 red watcher health 100%");

  await page.click("#show-plan");
  await drawn();
  const [inCloud, beside] = await page.locator("#plan-view canvas").evaluate((/** @type {HTMLCanvasElement} */ it) => {
    const scale = (0.92 * Math.min(it.width, it.height)) / 1500;
    /** @type {(x: number, y: number) => number} */
    const redAt = (x, y) => Number(it.getContext("2d")
      ?.getImageData(it.width / 2 + (x - 750) * scale, it.height / 2 - (y - 750) * scale, 1, 1).data[0]);
    return [redAt(320, 1120), redAt(320, 1320)];
  });
  assert.ok(inCloud > beside + 20, `${inCloud} in the cloud, and ${beside} beside it`);
  assert.deepEqual(errors, []);
});

test("a captured unit is listed, found and drawn as its owner's at that time", { skip: noBrowser }, async (context) => {
  writeFileSync(path.join(folder, "capture.toml"), `duration = 4
    unit = [{ name = "hut", type = "depot", team = "red", position = [750, 750] }]
    command = [{ time = 2, action = "set", unit = "hut", owner = "blue" }]`);
  volley("run", "capture.toml", "--report", "capture.html");
  const browser = await launch();
  context.after(() => browser.close());
  const { page, errors } = await open(browser, pathToFileURL(path.join(folder, "capture.html")).href);
  await page.waitForSelector("body.ready");
  await page.click("#show-plan");
  for (const [key, team, other] of [["End", "blue", "red"], ["Home", "red", "blue"]]) {
    await page.focus("#speed");
    await page.selectOption("#speed", "2");
    await page.keyboard.press(key);
    await page.waitForSelector(`#unit-list .team:text-is("${team}")`);
    const [red, , blue] = await page.locator("#plan-view canvas").evaluate((/** @type {HTMLCanvasElement} */ it) =>
      Array.from(it.getContext("2d")?.getImageData(it.width / 2, it.height / 2, 1, 1).data ?? []));
    assert.equal(red > blue ? "red" : "blue", team);
    await page.fill("#search", other);
    assert.equal(await page.locator("#unit-list .row").count(), 0);
    await page.fill("#search", team);
    assert.equal(await page.locator("#unit-list .row").count(), 1);
    await page.fill("#search", "");
  }
  assert.deepEqual(errors, []);
});
