// The console tells the truth about its battle: when that hangs, ends, or gives way to another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, noBrowser, open } from "../support/browser.mjs";
import { see, startBattle } from "./live.mjs";

/** Runs in the page. Its timers never fire, which is the worst that can befall a tab in the background. */
function stopTimers() {
  Object.assign(window, { setTimeout: () => 0, setInterval: () => 0, requestAnimationFrame: () => 0 });
}

test("the console knows how its battle stands", { skip: noBrowser }, async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const battle = await startBattle(t, "scenarios/watch.toml");
  const { page } = await open(browser, battle.origin);
  await see(page, "#link.good");

  await t.test("a program that has hung is not shown as connected", async () => {
    battle.live.kill("SIGSTOP");
    await see(page, "#link.bad:text-is('No answer from the battle')");
    assert.ok(await page.isDisabled("#hold"));
    battle.live.kill("SIGCONT");
    await see(page, "#link.good");
  });

  await t.test("nor is one that answers while its clock has hung", async () => {
    const hung = { ...(await battle.state()), silence: 3 };
    await page.route(/state/, (route) => route.fulfill({ json: hung }));
    await see(page, "#link.bad:text-is('The battle has stopped responding')");
    await page.unrouteAll({ behavior: "wait" });
    await see(page, "#link.good");
  });

  await t.test("a tab whose timers do not run still learns of the end", async () => {
    const background = await open(browser, battle.origin, { prepare: stopTimers });
    const shown = (/** @type {string} */ selector) => background.page.textContent(selector);
    while ((await shown("#link")) !== "Connected") await page.waitForTimeout(20);
    await battle.call("lines", "STEP 7200");
    await battle.closed;
    for (let i = 0; i < 3000 && !(await shown("#verdict")); ++i) await page.waitForTimeout(20);
    assert.match(await background.page.title(), /^You lost/);
    assert.equal(await shown("#link"), "The battle is over");
  });

  await t.test("a new battle on the same port is picked up", async (step) => {
    await see(page, "#verdict:text-is('You lost')");
    await startBattle(step, "scenarios/helicopter.toml", { port: Number(new URL(battle.origin).port) });
    await see(page, "#name:text-is('Helicopter')");
    await see(page, "#link.good");
    assert.ok(await page.isHidden("#result"));
  });
});
