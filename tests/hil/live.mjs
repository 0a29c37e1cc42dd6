// Starts `volley live`, and works its console as a player would.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { program, sourcePath } from "../support/browser.mjs";

/** @typedef {import("../../hil/console/web/api.js").State} State */
/** @typedef {import("../support/browser.mjs").Page} Page */

/**
 * Starts a battle, paused. It is killed, and its recording deleted, when the test ends.
 * @param {{after: (tidy: () => void) => void}} t
 * @param {string} scenario
 * @param {{port?: number, token?: string, options?: string[]}} [choices]
 */
export async function startBattle(t, scenario, { port = 0, token = "", options = [] } = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "volley-live-"));
  const recording = path.join(folder, "played.h5");
  const words = ["--web", String(port), "--paused", "--json", "--out", recording, ...options];
  const live = spawn(program, ["live", sourcePath(scenario), ...words], {
    env: { ...process.env, VOLLEY_TOKEN: token, TMPDIR: folder },
  });
  t.after(() => {
    live.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  });
  let [said, printed] = ["", ""];
  live.stdout.on("data", (text) => (printed += text));
  const closed = once(live, "close");
  /** @type {string} */
  const origin = await new Promise((resolve, reject) => {
    live.stderr.on("data", (text) => {
      const found = /web: (http:\S+)\/\S*\n/.exec((said += text));
      if (found) resolve(found[1]);
    });
    live.on("exit", () => reject(new Error(said)));
  });

  /** @type {(route: string, body?: string) => Promise<Response>} */
  const call = (route, body) =>
    fetch(`${origin}/api/v1/${route}?token=${token}`, body ? { method: "POST", body } : {});
  /** @returns {Promise<State>} */
  const state = async () => (await call("state")).json();
  return {
    live, origin, closed, recording, call, state,
    /** @param {number} ticks Fewer are run if the battle ends. */
    async step(ticks) {
      const until = (await state()).tick + ticks;
      await call("lines", `STEP ${ticks}`);
      for (;;) {
        const now = await state();
        if (now.tick >= until || now.result !== "playing") return now;
        await new Promise((resume) => setTimeout(resume, 10));
      }
    },
    /**
     * Steps the battle, letting the page keep up, until that shows something or the battle's result.
     * @type {(page: Page, selector: string, ticks: number) => Promise<void>}
     */
    async stepUntil(page, selector, ticks) {
      const awaited = page.locator(`${selector}, #result:not([hidden])`);
      for (let turn = 0; (await awaited.count()) === 0; ++turn) {
        if (turn === 300) throw new Error(`the page never showed ${selector}`);
        // The program does not stay long once its battle is over.
        const now = await this.step(ticks).catch(() => undefined);
        await see(page, `#clock:has-text('(${now?.time.toFixed(2)} s)'), #result:not([hidden])`);
      }
      await see(page, selector);
    },
    /** Waits for the program to end, and returns its summary and the recording's events. */
    async outcome() {
      await closed;
      const csv = execFileSync(program, ["export", recording, "--format", "events", "--out", "-"]);
      const [head, ...rows] = String(csv).trim().split(/\r?\n/);
      const names = head.split(",");
      const events = rows.map((row) => Object.fromEntries(row.split(",").map((cell, i) => [names[i], cell])));
      return { summary: JSON.parse(printed), events };
    },
  };
}

/** @type {(page: Page, selector: string) => Promise<void>} */
export const see = (page, selector) => page.locator(selector).first().waitFor({ state: "attached" });

/**
 * Does something that sends a line, and waits until the battle has that.
 * @type {(page: Page, act: () => Promise<unknown>) => Promise<unknown>}
 */
export const sending = (page, act) => Promise.all([page.waitForResponse(/lines$/), act()]);

/**
 * Clicks a place on a map of the usual size, which has not been panned or zoomed.
 * @type {(page: Page, x: number, y: number) => Promise<void>}
 */
export async function clickMap(page, x, y) {
  const box = await page.locator("#plan").boundingBox();
  if (!box) throw new Error("the map is hidden");
  const scale = (0.92 * Math.min(box.width, box.height)) / 1500;
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  await page.mouse.click(middle.x + scale * (x - 750), middle.y - scale * (y - 750));
}

/**
 * The page's messages, oldest first.
 * @param {Page} page
 */
export const messagesOn = (page) => page.locator("#log .entry").evaluateAll((entries) =>
  entries.reverse().map((entry) => {
    const [minutes, seconds] = (entry.children[0].textContent ?? "").split(":").map(Number);
    const text = entry.children[1].textContent ?? "";
    return { kind: entry.dataset.kind, time: 60 * minutes + seconds, text };
  }));

/**
 * The text of each cell of a table's body.
 * @type {(page: Page, body: string) => Promise<string[][]>}
 */
export const rowsOn = (page, body) => page.locator(`${body} tr`).evaluateAll((rows) =>
  rows.map((row) => [...row.children].map((cell) => cell.textContent ?? "")));
