// Chromium plays the practice range through the web console. The battle only moves when it is stepped.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { statusWords } from "../../analysis/web/shared/status_words.js";
import { launch, noBrowser, open, program, sourcePath } from "../support/browser.mjs";

const token = "open-sesame";

async function startBattle() {
  const options = ["--web", "0", "--paused", "--token", token, "--json"];
  const live = spawn(program, ["live", sourcePath("tests/hil/range.toml"), ...options]);
  let said = "";
  /** @type {string} */
  const origin = await new Promise((resolve, reject) => {
    live.stderr.on("data", (text) => {
      const found = /web: (http:\S+?)\/\?/.exec((said += text));
      if (found) resolve(found[1]);
    });
    live.on("exit", () => reject(new Error(said)));
  });
  return { live, origin };
}

/** Runs in the page, and lists the first pitch of each tone in an attribute of its root. */
function noteTones() {
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () {
    document.documentElement.dataset.tones += ` ${this.frequency.value}`;
    start.call(this);
  };
}

test("the console shows and works a live battle", { skip: noBrowser }, async (t) => {
  const { live, origin } = await startBattle();
  t.after(() => live.kill("SIGKILL"));
  const browser = await launch();
  t.after(() => browser.close());
  const { page, errors, requests } = await open(browser, `${origin}/?token=${token}`, { prepare: noteTones });

  /** @param {string} selector */
  const see = (selector) => page.locator(selector).first().waitFor({ state: "attached" });
  /** @type {(route: string, body?: string) => Promise<Response>} */
  const call = (route, body) => fetch(`${origin}/api/v1/${route}?token=${token}`, body ? { method: "POST", body } : {});
  /** @returns {Promise<import("../../hil/console/web/api.js").State>} */
  const state = async () => (await call("state")).json();
  /** @param {number} ticks */
  async function step(ticks) {
    const until = (await state()).tick + ticks;
    await call("lines", `STEP ${ticks}`);
    while ((await state()).tick < until) await page.waitForTimeout(10);
    return state();
  }
  /** @param {() => Promise<unknown>} act Something that sends a line. The battle then takes one step. */
  async function work(act) {
    await Promise.all([page.waitForResponse(/lines$/), act()]);
    return step(1);
  }

  await t.test("it names the player's units as text, and no others", async () => {
    await see("#link.good");
    const units = await page.locator("#unit option").allTextContents();
    assert.deepEqual(units, ["Whole team", "battery", "fuel </script><b>", "rotor", "guns"]);
    assert.equal(await page.locator("b").count(), 0);
    await see("#pause[aria-pressed=true]");
    await page.click("#step");
    await see("#clock:has-text('0.03')");
  });

  await t.test("its switches reach the battle", async () => {
    assert.equal((await work(() => page.click("#hold"))).holdFire, true);
    await see("#hold-lamp.lit");
    assert.equal((await work(() => page.click("#hold"))).holdFire, false);
    await work(() => page.click("#switches button:text-is('salvo')"));
    await see("#switches button[aria-pressed=true]:text-is('salvo')");
    await page.selectOption("#unit", { label: "battery" });
    await work(() => page.fill("#facing", "20"));
    await step(60);
    await see("#facing-value:text-is('20°')");
  });

  await t.test("a raid that it calls appears as tracks, lamps and tones", async () => {
    await page.click("#sound");
    await work(() => page.click("#call-raid"));
    for (let i = 0; i < 60 && (await step(30)).missiles.length < 2; ++i);
    await see("#away-lamp.lit");
    await see("#log div:has-text('away')");
    await see("html[data-tones~='440']");
    await page.click("#tracks tr:has-text('cruise or bomb')");
    await see("#tracks tr.selected");
    assert.doesNotMatch(await page.locator("#track-panel table").textContent() ?? "", /[A-Z]{3}/);
    assert.deepEqual(await page.locator(".status div").allTextContents(), statusWords((await state()).status));
  });

  await t.test("a click on the scope calls fire support", async () => {
    await page.click("#fire-support");
    const [request] = await Promise.all([page.waitForRequest(/lines$/), page.click("#plan")]);
    const [verb, x, y] = (request.postData() ?? "").split(" ");
    assert.equal(verb, "FIRE_SUPPORT");
    assert.ok(Math.hypot(Number(x) - 750, Number(y) - 750) < 10);
  });

  await t.test("the keys fly the helicopter down into a warning", async () => {
    await page.keyboard.down("f");
    for (let i = 0; i < 200 && (await step(30)).units[2].height > 20; ++i) await page.waitForResponse(/lines$/);
    await page.keyboard.up("f");
    await see("#log div:text-is('ALTITUDE')");
    await see("html[data-tones~='600']");
  });

  await t.test("it has asked only its own server, without an error", () => {
    assert.deepEqual(errors, []);
    assert.deepEqual(requests.filter((url) => !url.startsWith(origin)), []);
  });

  await t.test("it says when the battle has gone", async () => {
    live.kill("SIGINT");
    assert.deepEqual(await once(live, "exit"), [0, null]);
    await see("#link:not(.good)");
  });
});
