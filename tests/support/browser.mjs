// Opens pages in headless Chromium, and keeps what they complain of and what they ask for.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */

/**
 * A path from the top of the source tree.
 * @param {string} file
 */
export const sourcePath = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

/** The volley program under test. */
export const program = process.env.VOLLEY_PROGRAM ?? sourcePath("build/volley");

const chromiumPath =
  process.env.VOLLEY_CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));

/** A value for a test's `skip` option: false, or the reason. */
export const noBrowser = chromiumPath ? false : "Chromium is not on PATH, and VOLLEY_CHROMIUM is not set";

/**
 * Starts Chromium. WebGL runs in software, which is slow, so it is off unless asked for.
 * @param {{webgl?: boolean}} [options]
 * @returns {Promise<Browser>}
 */
export function launch({ webgl = false } = {}) {
  /** @type {typeof import("playwright-core")} */
  const { chromium } = createRequire(sourcePath("analysis/web/package.json"))("playwright-core");
  const graphics = webgl ? ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] : ["--disable-gpu"];
  return chromium.launch({
    executablePath: chromiumPath,
    args: [...graphics, "--disable-accelerated-2d-canvas", "--disable-quic"],
    timeout: 180_000,
  });
}

/**
 * Opens a URL in a new page. `errors` gathers console errors and uncaught exceptions, and `requests`
 * every address asked for, the page's own included.
 * @param {Browser} browser
 * @param {string} url
 * @param {{width?: number, height?: number, prepare?: () => void}} [options] `prepare` runs in the page first.
 */
export async function open(browser, url, { width = 1100, height = 700, prepare } = {}) {
  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const errors = [];
  /** @type {string[]} */
  const requests = [];
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => requests.push(request.url()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return { page, errors, requests };
}
