// The readings and warnings that lie over the flight view.
import { byId, element, setText } from "../../../analysis/web/shared/dom.js";
import { words } from "../../../analysis/web/shared/format.js";
import { aimedAt, ammunitionWords, isWorking, rangeTo } from "./units.js";
import { children, write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Unit} Unit */

const alarmSeconds = 2.5;
/** The map's edge is a warning within this many wm. */
const nearEdge = 80;
const alarmKinds = ["warning", "hit", "disabled", "touchdown", "lift_off"];

/**
 * What to do about each of the helicopter's warnings.
 * @type {Record<string, string>}
 */
const advice = {
  ALTITUDE: "you are low",
  "CHECK GEAR": "press L before you land",
  "PULL UP": "press R to climb, or L to land",
  TERRAIN: "the ground rises ahead, so press R",
};

/** @param {number} heading */
const compass = (heading) => ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][Math.round(heading / 45) % 8];

/**
 * Names the nearest enemy, whose range tells the player why it has no ring.
 * @type {(unit: Unit, enemies: import("./api.js").Enemy[]) => string}
 */
function unaimedWords(unit, enemies) {
  const working = enemies.filter(isWorking);
  if (working.length === 0) return "straight ahead, no enemy in sight";
  const nearest = working.reduce((a, b) => (rangeTo(b, unit) < rangeTo(a, unit) ? b : a));
  return `straight ahead, no shot at ${nearest.name} from ${rangeTo(nearest, unit).toFixed(0)} wm`;
}

/** @type {(unit: Unit, state: State) => string} */
function weaponWords(unit, { enemies }) {
  if (!unit.trigger) return "–";
  const { weapon, target, readyIn, obstacle } = unit.trigger;
  if (obstacle) return unit.holdFire ? "off, for landing" : `cannot fire: ${obstacle}`;
  const enemy = enemies.find(({ id }) => id === target);
  const aim = target ? `at ${enemy?.name ?? "an enemy"}` : unaimedWords(unit, enemies);
  return `${words(weapon)} ${aim}${readyIn > 0 ? `, ready in ${readyIn.toFixed(1)} s` : ""}`;
}

/** @param {Unit} unit */
function modeWords({ health, landed, holdFire, byHand, state }) {
  if (health <= 0) return "Destroyed";
  if (landed && holdFire) return `Landed${health < 100 ? " and being repaired" : ""}. R lifts off`;
  if (holdFire) return "Landing mode. Hold F to set down, or press L for weapons";
  if (state === "disabled") return "Disabled. Press L and land to be repaired";
  return byHand ? "You have the controls" : "Its pilot is flying. Press a flight key to take over";
}

export class Instruments {
  /** @type {import("./api.js").Message[]} */
  #alarms = [];

  /** @param {import("./api.js").World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * @param {State} state
   * @param {Unit} unit
   */
  show(state, unit) {
    const heading = (Math.round(unit.heading) % 360 + 360) % 360;
    const edge = Math.min(unit.x, unit.y, this.world.width - unit.x, this.world.depth - unit.y);
    write("height", `${Math.max(unit.height, 0).toFixed(0)} wm`);
    const rate = Math.abs(unit.vz).toFixed(1);
    write("sink", unit.vz === 0 ? "level" : `${unit.vz < 0 ? "sinking" : "climbing"} ${rate} wm/s`);
    write("airspeed", `${Math.hypot(unit.vx, unit.vy).toFixed(0)} wm/s`);
    write("heading", `${heading}° ${compass(heading)}`);
    write("health", `${Math.ceil(unit.health)}%`);
    write("edge", edge < 0 ? "outside" : `${edge.toFixed(0)} wm`);
    write("weapon", weaponWords(unit, state));
    byId("weapon", HTMLElement).classList.toggle("good", aimedAt(unit) !== 0);
    write("ammunition", ammunitionWords(unit).join(" · "));
    write("flight", `${unit.name}: ${modeWords(unit)}`);
    this.#showAlarms(state, unit, edge);
  }

  /** @type {(state: State, unit: Unit, edge: number) => void} */
  #showAlarms({ messages, time }, unit, edge) {
    this.#alarms = [...this.#alarms, ...messages].filter(({ id, kind, time: start }) =>
      id === unit.id && (kind === "crash" || (alarmKinds.includes(kind) && time < start + alarmSeconds)));
    const latest = new Map(this.#alarms.map(({ kind, tone, text }) =>
      [kind, { tone, text: Object.hasOwn(advice, text) ? `${text}: ${advice[text]}` : text }]));
    if (unit.landed || unit.health <= 0) latest.delete("warning");
    if (edge < nearEdge && unit.health > 0) {
      const text = edge < 0 ? "You have left the map. Turn back" : "Near the map's edge";
      latest.set("edge", { tone: "warn", text });
    }
    const alarms = [...latest.values()];
    children(byId("alarms", HTMLElement), alarms.length, () => element("div")).forEach((line, i) => {
      line.className = alarms[i].tone;
      setText(line, alarms[i].text);
    });
  }
}
