// The routes of `volley live`. hil/console/world_json.cpp and state_json.cpp write these types.

/** @typedef {{x: number, y: number, z: number}} Point */
/** @typedef {Point & {id: number, vx: number, vy: number, vz: number}} Mover */
/**
 * @typedef {object} Setting
 * @property {string} battle Tells this battle from the next on the same port.
 * @property {string} name
 * @property {string} player
 * @property {string[]} teams
 * @property {string[]} types
 * @property {number} duration
 * @property {string} briefing
 * @property {{wins: boolean, text: string}[]} objectives The victory conditions.
 * @property {import("../../../analysis/web/shared/terrain.js").Cloud[]} clouds
 * @typedef {import("../../../analysis/web/shared/terrain.js").World & Setting} World
 */
/**
 * What can be seen of a unit from outside.
 * @typedef {object} Outside
 * @property {string} name
 * @property {number} type
 * @property {number} team
 * @property {string} domain
 * @property {number} heading
 * @property {number} health
 * @property {string} state wreck, disabled, stunned, landed, moving or ready.
 * @property {number} shield A percentage.
 * @property {number} shieldRadius 0 with no shield.
 * @typedef {Mover & Outside & {seenAt: number}} Enemy
 */
/**
 * @typedef {object} Inside
 * @property {number} height Above the ground.
 * @property {number} speed
 * @property {boolean} holdFire
 * @property {boolean} helicopter
 * @property {boolean} radarOn
 * @property {number} radarRange
 * @property {number} radarArc
 * @property {boolean} mobile
 * @property {boolean} armed It can be given a target.
 * @property {boolean} [joined] Only for a unit that can be part of the network.
 * @property {boolean} [landed]
 * @property {boolean} [byHand]
 * @property {Point} [nextStop]
 * @property {{weapon: string, target: number, readyIn: number, obstacle: string}} [trigger]
 * @property {{weapon: string, holder: string, rounds: number, reserve: number}[]} ammunition
 * @typedef {Mover & Outside & Inside} Unit
 */
/**
 * @typedef {import("../../../analysis/web/shared/plan_view.js").Track
 *   & {z: number, missiles: number, lastLaunch: number | null, fall: number | null}} Track
 * @typedef {Point & {id: number, time: number}} Flash
 */
/**
 * @typedef {object} Mission
 * @property {Point} aim
 * @property {string} state queued, out_of_reach, aiming, firing, fired or abandoned.
 * @property {number} place In the queue, from 1.
 * @property {number} rounds 0 for a salvo that no gun has taken yet.
 * @property {number} fired
 * @property {number} landed
 * @property {number} gun
 * @property {Point[]} impacts
 */
/**
 * @typedef {object} Order
 * @property {number} number
 * @property {number} time
 * @property {string} action
 * @property {number} unit 0 for the whole team.
 * @property {string} name Of a raid or a switch.
 * @property {{x: number, y: number}} [to]
 * @property {number} [heading]
 * @property {string} text
 * @property {string} fate waiting, obeyed, refused or withdrawn.
 * @property {string} reason
 * @property {boolean} ours It came from a console, which can take it back.
 */
/** @typedef {{number: number, time: number, kind: string, tone: string, id: number, text: string}} Message */
/**
 * @typedef {object} State
 * @property {string} battle
 * @property {number} tick
 * @property {number} time
 * @property {number} speed
 * @property {boolean} paused
 * @property {boolean} ended
 * @property {number} silence Seconds since the battle's clock last showed a sign of life.
 * @property {string} result playing, won, lost or drawn.
 * @property {number} objectiveMet From 1, or 0.
 * @property {boolean} holdFire
 * @property {string[]} status
 * @property {string} seeker searching, locked or lost.
 * @property {number} unitCount
 * @property {Unit[]} units The player's own: at most 1,000, leaving out wrecks first.
 * @property {Enemy[]} enemies In sight.
 * @property {Enemy[]} lastSeen Out of sight, as they were when they were last seen.
 * @property {number} trackCount
 * @property {Track[]} tracks The most urgent, in order.
 * @property {import("../../../analysis/web/shared/plan_view.js").Missile[]} missiles
 * @property {Mover[]} shots The player's own.
 * @property {Flash[]} impacts
 * @property {Flash[]} decoys
 * @property {Mission[]} missions
 * @property {Order[]} orders Newest first.
 * @property {Message[]} messages Those after the number that was asked for, oldest first.
 * @property {{name: string, loaded: number, reserve: number}[]} stocks
 * @property {{name: string, on: boolean}[]} switches
 * @property {string[]} raids
 * @property {string[]} notices The LINK, WARNING and ERR lines since the last state.
 * @property {number} next
 */

const token = new URLSearchParams(location.search).get("token");
const patienceMilliseconds = 10_000;

/** The server answered, and said no. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
async function ask(route, options) {
  const response = await fetch(`/api/v1/${route}`, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(patienceMilliseconds),
    ...options,
  });
  if (!response.ok) throw new Refusal((await response.text()).replace(/^ERR /, "Refused: "));
  return response;
}

/** @returns {Promise<World>} */
export const fetchWorld = async () => (await ask("world")).json();

/**
 * @param {number | undefined} since The last state's `next`.
 * @param {number} lastMessage
 * @returns {Promise<State>}
 */
export const fetchState = async (since, lastMessage) =>
  (await ask(`state?since=${since ?? ""}&messages=${lastMessage}`)).json();

/**
 * Waits for the battle's last state. Undefined if the server has too many waiting already.
 * @returns {Promise<State | undefined>}
 */
export async function fetchEnd() {
  const response = await ask("end", { signal: null });
  return response.status === 200 ? response.json() : undefined;
}

/**
 * Returns the reason for each line that is refused.
 * @param {string[]} lines
 */
export async function postLines(lines) {
  const reply = await (await ask("lines", { method: "POST", body: lines.join("\n") })).text();
  return reply.split("\n").filter(Boolean).map((line) => line.replace(/^ERR /, ""));
}
