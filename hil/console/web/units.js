// Questions that several panels ask about units.
import { words } from "../../../analysis/web/shared/format.js";

/** @typedef {import("./api.js").Unit} Unit */
/** @typedef {import("./api.js").Enemy} Enemy */

/** @param {Unit | Enemy} unit */
export const isWorking = ({ state }) => state !== "wreck" && state !== "disabled";

/** @type {(unit: Unit, holder: string) => boolean} */
export const holds = ({ ammunition }, holder) => ammunition.some((held) => held.holder === holder);

/** @param {Unit} unit */
export const hasLauncher = (unit) => holds(unit, "launcher");

/** @param {Unit} unit */
export const isAirDefence = (unit) => (unit.radarRange > 0 && unit.domain !== "air") || hasLauncher(unit);

/**
 * A depot, for one, has nothing to be told.
 * @param {Unit} unit
 */
export const takesOrders = ({ mobile, armed, ammunition, joined, radarRange }) =>
  mobile || armed || ammunition.length > 0 || joined !== undefined || radarRange > 0;

/**
 * Freeing its weapons would end its landing mode, and the ground would wreck it.
 * @param {Unit} unit
 */
export const isParked = ({ landed, byHand, holdFire }) => Boolean(landed && byHand && holdFire);

/**
 * The enemy that a helicopter's trigger would fire at, or 0.
 * @param {Unit} unit
 */
export const aimedAt = ({ trigger }) => (trigger && !trigger.obstacle ? trigger.target : 0);

/**
 * In a straight line, as a weapon's range is measured.
 * @type {(other: Unit | Enemy, unit: Unit) => number}
 */
export const rangeTo = (other, unit) => Math.hypot(other.x - unit.x, other.y - unit.y, other.z - unit.z);

/** @param {Unit} unit */
export const ammunitionWords = ({ ammunition }) => ammunition.map(({ weapon, rounds, reserve }) =>
  `${words(weapon)} ${rounds}${reserve ? ` + ${reserve}` : ""}`);

/**
 * A unit as the shared symbols take it.
 * @param {Unit | Enemy} unit
 */
export const asSymbol = (unit) => ({
  radarOn: false, radarRange: 0, radarArc: 0, ...unit,
  disabled: unit.state === "disabled", stunned: unit.state === "stunned",
});
