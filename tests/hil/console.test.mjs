// Chromium plays the practice range through the web console. The battle only moves when it is stepped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { statusWords } from "../../analysis/web/shared/status_words.js";
import { launch, noBrowser, open } from "../support/browser.mjs";
import { clickMap, rowsOn, see as seeOn, sending, startBattle } from "./live.mjs";

const token = "open-sesame";

/** Runs in the page, and lists the first pitch of each tone in an attribute of its root. */
function noteTones() {
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () {
    document.documentElement.dataset.tones += ` ${this.frequency.value}`;
    start.call(this);
  };
}

test("the console shows and works a live battle", { skip: noBrowser }, async (t) => {
  const battle = await startBattle(t, "tests/hil/range.toml", { token });
  const { live, origin, state, step } = battle;
  const browser = await launch();
  t.after(() => browser.close());
  const { page, errors, requests } = await open(browser, `${origin}/?token=${token}`, { prepare: noteTones });

  /** @param {string} selector */
  const see = (selector) => seeOn(page, selector);
  /** @param {() => Promise<unknown>} act Something that sends a line. The battle then takes one step. */
  async function work(act) {
    await sending(page, act);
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
    await see("#radar:disabled");
    assert.equal((await work(() => page.click("#hold"))).holdFire, false);
    await work(() => page.click("#switches button:text-is('salvo')"));
    await see("#switches button[aria-pressed=true]:text-is('salvo')");
    await page.selectOption("#unit", { label: "battery" });
    await work(() => page.fill("#facing", "20"));
    await step(60);
    await see("#facing-value:text-is('20°')");
  });

  await t.test("an order waits while the clock is paused, and a second click takes it back", async () => {
    await page.click("#radar");
    await see("#radar.waiting");
    await see("#orders [data-fate=waiting]:has-text('battery: radar off')");
    await page.click("#radar");
    await see("#orders [data-fate=withdrawn]:has-text('battery: radar off')");
    await page.dblclick("#hold");
    await see("#orders [data-fate=withdrawn]:has-text('battery: hold fire')");
    await page.click("#leave");
    await page.click("#orders button:visible");
    await see("#orders [data-fate=withdrawn]:has-text('battery: leave the network')");
    const [battery] = (await step(30)).units;
    assert.deepEqual([battery.radarOn, battery.holdFire, battery.joined], [true, false, true]);
  });

  await t.test("a stray click leaves the unit chosen, and what cannot work is disabled", async () => {
    await clickMap(page, 100, 1400);
    assert.equal(await page.inputValue("#unit"), "#1");
    await page.click("#units tr:has-text('fuel')");
    for (const control of ["move", "attack", "hold", "radar", "facing", "point", "join", "leave"]) {
      assert.ok(await page.isDisabled(`#${control}`), control);
    }
  });

  await t.test("a unit goes where it is sent, and says why it will not turn", async () => {
    await page.click("#units tr:has-text('battery')");
    await page.click("#move");
    await work(() => clickMap(page, 750, 400));
    await see("#orders [data-fate=obeyed]:has-text('battery: go to')");
    const [battery] = (await step(600)).units;
    assert.ok(Math.hypot(battery.x - 750, battery.y - 400) < 15);
    await battle.call("lines", "MOVE 1100 200 guns\nSTEP 2");
    await see("#units tr:has-text('guns'):has-text('moving')");
    await battle.call("lines", "SET FACING 90 guns\nSTEP");
    await see("#orders [data-fate=refused]:has-text('guns: face 90°'):has-text('it is moving')");
    await step(600);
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
    assert.ok(await page.locator("#track-panel .scroll").evaluate((box) => box.scrollWidth <= box.clientWidth));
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

  await t.test("fire missions show their place in the queue, their rounds and their impacts", async () => {
    await see("#fire-support.waiting");
    await step(1);
    await see("#fire-support:not(.waiting)");
    await page.fill("#rounds", "3");
    await page.click("#fire-support");
    await work(() => clickMap(page, 1200, 900));
    await see("#missions tr:has-text('the gun is aiming')");
    await see("#missions tr:has-text('number 1 in the queue')");
    await battle.stepUntil(page, "#missions tr:has-text('12 of 12 fired') td:text-is('12')", 150);
    const { missions } = await state();
    for (const { x, y } of missions[0].impacts) assert.ok(Math.hypot(x - 750, y - 750) < 150);
    await battle.stepUntil(page, "#missions tr:has-text('3 of 3 fired') td:text-is('3')", 150);
    assert.deepEqual((await rowsOn(page, "#units"))[3], ["guns", "100%", "ready", "rocket 57"]);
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
    assert.deepEqual(await battle.closed, [0, null]);
    await see("#link:not(.good)");
    await see("#verdict:text-is('The battle was stopped')");
    assert.ok(await page.isDisabled("#pause"));
    const { events } = await battle.outcome();
    assert.equal(events.filter(({ kind, weapon }) => kind === "impact" && weapon === "rocket").length, 15);
  });
});
