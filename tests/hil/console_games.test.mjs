// Chromium plays the live scenarios from the page alone, and what the page shows is compared with the
// recording. The battle only moves when it is stepped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, noBrowser, open } from "../support/browser.mjs";
import { clickMap, messagesOn, rowsOn, see, sending, startBattle } from "./live.mjs";

/** @typedef {import("./live.mjs").Page} Page */
/** @typedef {Record<string, string>} Event */

/**
 * The page has one message of a kind for each of some events, at its time.
 * @type {(messages: Awaited<ReturnType<typeof messagesOn>>, kind: string, events: Event[]) => void}
 */
function assertTold(messages, kind, events) {
  const times = messages.filter((message) => message.kind === kind).map(({ time }) => time);
  assert.equal(times.length, events.length, kind);
  assert.ok(times.length > 0, kind);
  times.forEach((time, i) => assert.ok(Math.abs(time - Number(events[i].t)) < 0.11, `${kind} at ${time}`));
}

/**
 * The page gives each of the player's units the health that the summary does.
 * @type {(page: Page, summary: {units: {name: string, team: string, health: number}[]}) => Promise<void>}
 */
async function assertHealth(page, { units }) {
  const own = units.filter(({ team }) => team === "blue");
  assert.deepEqual((await rowsOn(page, "#units")).map((row) => row.slice(0, 2)),
    own.map(({ name, health }) => [name, `${Math.ceil(health)}%`]));
}

/** @type {(page: Page, selectors: string[]) => Promise<string[]>} */
const visible = async (page, selectors) => {
  const shown = await Promise.all(selectors.map((selector) => page.isVisible(selector)));
  return selectors.filter((_, i) => shown[i]);
};

/** Runs in the page. */
function denyWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    /** @param {string} kind */
    getContext(kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    },
  });
}

const panels = ["#cockpit", "#helicopter", "#status-panel", "#track-panel", "#facing-row", "#support-row"];

test("the live scenarios are games", { skip: noBrowser }, async (t) => {
  const [plain, withWebGl] = await Promise.all([launch(), launch({ webgl: true })]);
  t.after(() => Promise.all([plain.close(), withWebGl.close()]));

  /**
   * @param {string} name
   * @param {{browser?: import("../support/browser.mjs").Browser, prepare?: () => void}} [options]
   */
  async function play(name, { browser = plain, prepare } = {}) {
    const battle = await startBattle(t, `scenarios/${name}.toml`);
    const opened = await open(browser, battle.origin, { prepare });
    await see(opened.page, "#link.good");
    return { battle, ...opened };
  }

  await t.test("the night watch is won by turning the radar as the briefing says", async () => {
    const { battle, page } = await play("watch");
    await see(page, "#objectives:has-text('You win if the depot and the battery')");
    assert.deepEqual(await visible(page, panels), ["#status-panel", "#track-panel", "#facing-row"]);
    for (const [ticks, x] of [[100 * 30, 1400], [65 * 30, 100]]) {
      await battle.step(ticks);
      await see(page, "#point:not(.waiting)");
      await page.click("#point");
      await sending(page, () => clickMap(page, x, 700));
      await see(page, "#point.waiting");
    }
    await battle.step(30);
    for (const heading of [90, 270]) await see(page, `#orders [data-fate=obeyed]:has-text('face ${heading}°')`);
    const before = await messagesOn(page);
    await page.reload();
    await see(page, "#link.good");
    assert.deepEqual((await messagesOn(page)).slice(0, before.length), before);
    await battle.stepUntil(page, "#verdict:text-is('You won')", 3000);

    const { summary, events } = await battle.outcome();
    assert.equal(summary.winner, "blue");
    const kills = events.filter(({ kind, reason }) => kind === "engagement" && reason === "kill");
    assertTold(await messagesOn(page), "shot_down", kills);
    await assertHealth(page, summary);
    await page.close();
  });

  await t.test("each of the team's radars turns its own way to the place that is clicked", async () => {
    const { battle, page } = await play("../tests/hil/two_radars");
    await page.click("#point");
    await clickMap(page, 750, 750);
    await see(page, "#orders [data-fate=waiting]:has-text('east')");
    await battle.step(2);
    for (const [name, heading] of [["west", 90], ["east", 270]]) {
      await see(page, `#orders [data-fate=obeyed]:has-text('${name}'):has-text('face ${heading}°')`);
    }
    await page.close();
  });

  await t.test("the night watch is lost by doing nothing", async () => {
    const { battle, page } = await play("watch");
    await battle.stepUntil(page, "#verdict:text-is('You lost')", 7200);
    const { summary, events } = await battle.outcome();
    assert.equal(summary.winner, "red");
    const messages = await messagesOn(page);
    assertTold(messages, "loss", events.filter(({ kind }) => kind === "destroy"));
    assertTold(messages, "disabled", events.filter(({ kind }) => kind === "disable"));
    assert.ok(messages.some(({ text }) => text.startsWith("depot was hit by direct cruise")));
    await assertHealth(page, summary);
    await page.close();
  });

  await t.test("a team with no launchers is shown no controls for them", async () => {
    const { page } = await play("artillery_duel");
    assert.deepEqual(await visible(page, ["#support-row", "#doctrine-row", "#away-lamp"]), ["#support-row"]);
    await page.close();
  });

  await t.test("the helicopter fires, lands, lifts off, finds the depots and wins", async () => {
    const { battle, page, errors } = await play("helicopter", { browser: withWebGl });
    assert.deepEqual(await visible(page, panels), ["#cockpit", "#helicopter"]);
    assert.doesNotMatch(JSON.stringify(await battle.state()), /_depot|_guard/);
    // The one enemy in sight is drawn in the flight view, in its team's red.
    await page.waitForFunction(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#cockpit .overlay"));
      const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      return data?.some((red, i) => i % 4 === 0 && red === 0xff && data[i + 1] === 0x6b);
    });

    await see(page, "#weapon:text-matches('no shot at rover from 9.. wm')");
    await page.keyboard.press("t");
    await see(page, "#orders [data-fate=waiting]:has-text('player: fire')");
    await battle.stepUntil(page, "#ammunition:has-text('air rocket 12 ')", 30);

    await sending(page, () => page.keyboard.press("l"));
    await sending(page, () => page.keyboard.down("f"));
    await battle.stepUntil(page, "#sink:has-text('sinking')", 10);
    await battle.stepUntil(page, "#log [data-kind=touchdown]", 60);
    await sending(page, () => page.keyboard.up("f"));
    await see(page, "#height:text-is('0 wm')");
    await see(page, "#land:disabled");
    await see(page, "#hold-lamp.lit");
    await sending(page, () => page.keyboard.down("r"));
    await battle.stepUntil(page, "#log [data-kind=lift_off]", 60);
    await sending(page, () => page.keyboard.up("r"));
    await sending(page, () => page.keyboard.press("l"));
    assert.deepEqual(errors, []);

    for (const enemy of ["rover", "west_depot", "east_depot"]) {
      const row = `#enemies tr:has-text('${enemy}')`;
      if ((await page.locator(`${row}:has-text('in sight')`).count()) === 0) {
        await page.click("#move");
        await sending(page, () => clickMap(page, 750, 1100));
        await battle.stepUntil(page, `${row}:has-text('in sight')`, 300);
      }
      // Between orders its pilot finds targets for itself.
      if (!(await page.locator(`${row} td:text-is('in sight')`).count())) continue;
      await page.click("#attack");
      await sending(page, () => page.click(row));
      await battle.stepUntil(page, `#log :text-is('Enemy ${enemy} is disabled')`, 300);
    }
    await see(page, "#verdict:text-is('You won')");

    const { summary, events } = await battle.outcome();
    assert.equal(summary.winner, "blue");
    const messages = await messagesOn(page);
    for (const kind of ["touchdown", "lift_off"]) {
      assertTold(messages, kind, events.filter(({ reason }) => reason === kind));
    }
    const disabled = events.filter(({ kind, team }) => kind === "disable" && team === "red");
    assertTold(messages, "enemy_disabled", disabled);
    /** @type {(weapon: string, load: number) => string} */
    const left = (weapon, load) => {
      const fired = events.filter((event) => event.kind === "launch" && event.weapon === weapon);
      return `${weapon.replace("_", " ")} ${load - fired.length}`;
    };
    const loads = Object.entries({ heat_seeker: 2, air_rocket: 16, beam_rider: 4, cannon: 300 });
    assert.equal(await page.textContent("#ammunition"), loads.map((load) => left(...load)).join(" · "));
    await assertHealth(page, summary);
    await page.close();
  });

  await t.test("a helicopter that sinks with its weapons on is warned, and told of its crash", async () => {
    const { battle, page } = await play("helicopter", { prepare: denyWebGl });
    await see(page, "#no-webgl:not([hidden])");
    await sending(page, () => page.keyboard.down("f"));
    await battle.stepUntil(page, "#alarms :text('PULL UP')", 30);
    await battle.stepUntil(page, "#verdict:text-is('You lost')", 60);
    await see(page, "#alarms :text('player crashed')");
    const { events } = await battle.outcome();
    const [crash] = (await messagesOn(page)).filter(({ kind }) => kind === "crash");
    assertTold([crash], "crash", events.filter(({ kind }) => kind === "destroy"));
  });
});
