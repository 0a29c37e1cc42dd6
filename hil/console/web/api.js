// Talks to `volley live`. hil/console/console_json.cpp writes these types.

/**
 * @typedef {import("../../../analysis/web/shared/terrain.js").World
 *   & {name: string, player: string, duration: number}} World
 * @typedef {import("../../../analysis/web/shared/symbols.js").Unit
 *   & {height: number, speed: number, holdFire: boolean, helicopter: boolean}} Unit
 * @typedef {import("../../../analysis/web/shared/plan_view.js").Track
 *   & {z: number, missiles: number, lastLaunch: number | null, fall: number | null}} Track
 */
/**
 * @typedef {object} State
 * @property {number} tick
 * @property {number} time
 * @property {number} speed
 * @property {boolean} paused
 * @property {boolean} ended
 * @property {boolean} holdFire
 * @property {string[]} status
 * @property {string} seeker searching, locked or lost.
 * @property {Unit[]} units The player's own.
 * @property {number} trackCount
 * @property {Track[]} tracks The most urgent, in order.
 * @property {import("../../../analysis/web/shared/plan_view.js").Missile[]} missiles
 * @property {{name: string, loaded: number, reserve: number}[]} stocks
 * @property {{name: string, on: boolean}[]} switches
 * @property {string[]} raids
 * @property {string[]} notices The LINK, WARNING and ERR lines since the last state.
 * @property {number} next
 */

const token = new URLSearchParams(location.search).get("token");

/**
 * @param {string} route
 * @param {string} [body] Makes it a POST.
 */
async function ask(route, body) {
  const response = await fetch(`/api/v1/${route}`, {
    method: body === undefined ? "GET" : "POST",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body,
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {Promise<World>} */
export const fetchWorld = async () => (await ask("world")).json();

/**
 * @param {State} [last]
 * @returns {Promise<State>}
 */
export const fetchState = async (last) => (await ask(last ? `state?since=${last.next}` : "state")).json();

/** Sends the protocol's lines one request at a time, so that they arrive in order. */
export class Sender {
  /** @type {string[]} */
  #waiting = [];
  #busy = false;

  /** @param {(line: string) => void} onRefusal Gets each ERR line. */
  constructor(onRefusal) {
    this.onRefusal = onRefusal;
  }

  /** @param {string} line */
  async send(line) {
    this.#waiting.push(line);
    if (this.#busy) return;
    this.#busy = true;
    while (this.#waiting.length > 0) {
      const reply = await ask("lines", this.#waiting.splice(0, 50).join("\n")).then(
        (response) => response.text(),
        () => "ERR the battle did not answer",
      );
      for (const refusal of reply.split("\n").filter(Boolean)) this.onRefusal(refusal);
    }
    this.#busy = false;
  }
}
