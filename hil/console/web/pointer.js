// The orders that need a place or a target: a button arms the pointer, and the next click gives the order.
import { byId } from "../../../analysis/web/shared/dom.js";
import { holds, isWorking } from "./units.js";
import { button, disable, reveal, setPressed, write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Unit} Unit */

/**
 * By the id of each button.
 * @type {Record<string, {action: string, hint: string}>}
 */
const modes = {
  move: { action: "move", hint: "Click where it should go." },
  attack: { action: "attack", hint: "Click an enemy, on the map or in the list." },
  point: { action: "face", hint: "Click where the radar should look." },
  "fire-support": { action: "fire_support", hint: "Click where the rounds should fall." },
};

export class Pointer {
  #count = byId("rounds", HTMLInputElement);
  /** The id of the button that is armed, or nothing. */
  #armed = "";
  #unit = 0;
  /** @type {Unit[]} */
  #radars = [];
  /** @type {Set<number>} */
  #targets = new Set();

  /** @param {import("./order_buttons.js").OrderButtons} orders */
  constructor(orders) {
    this.orders = orders;
    for (const [id, { action }] of Object.entries(modes)) {
      const controls = () => this.#unitsFor(action).map((unit) => ({ actions: [action], unit }));
      orders.mark(button(id), () => controls()[0] ?? { actions: [] });
      button(id).addEventListener("click", () => {
        const waiting = orders.paused ? controls().flatMap((control) => orders.waiting(control) ?? []) : [];
        for (const { number } of waiting) orders.send(`CANCEL ${number}`);
        this.#arm(waiting.length > 0 || this.#armed === id ? "" : id);
      });
    }
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#arm(""));
  }

  /**
   * The ids of the units to which an action's orders go. 0 is the whole team.
   * @param {string} action
   */
  #unitsFor(action) {
    if (action === "face") return this.#radars.map(({ id }) => id);
    return [action === "fire_support" ? 0 : this.#unit];
  }

  /**
   * Takes a click, and says whether the pointer was armed. A click that misses leaves it so.
   * @param {number} picked The id of what is under it, or 0.
   * @param {{x: number, y: number}} [point] Where it is on the map, unless it is in a list.
   */
  click(picked, point) {
    if (!this.#armed) return false;
    const line = this.#armed === "attack" ? this.#attackLine(picked) : point && this.#placeLine(point);
    if (!line) return true;
    for (const one of [line].flat()) this.orders.send(one);
    this.#arm("");
    return true;
  }

  /** @param {number} target */
  #attackLine(target) {
    return this.#targets.has(target) && `ATTACK #${target} #${this.#unit}`;
  }

  /** @param {{x: number, y: number}} point */
  #placeLine({ x, y }) {
    const place = `${Math.round(x)} ${Math.round(y)}`;
    if (this.#armed === "move") return `MOVE ${place} #${this.#unit}`;
    if (this.#armed === "fire-support") {
      return this.#count.reportValidity() && `FIRE_SUPPORT ${place} ${this.#count.valueAsNumber || "SALVO"}`;
    }
    return this.#radars.map((radar) => {
      const bearing = (Math.atan2(x - radar.x, y - radar.y) * 180) / Math.PI;
      return `SET FACING ${(Math.round(bearing) + 360) % 360} #${radar.id}`;
    });
  }

  /** @param {string} armed */
  #arm(armed) {
    this.#armed = armed;
    for (const id of Object.keys(modes)) setPressed(button(id), id === armed);
    write("hint", armed && `${modes[armed].hint} Esc cancels.`);
  }

  /**
   * @param {State} state
   * @param {number} chosen The id of the unit that the controls work, or 0.
   */
  show({ units, enemies, tracks, ended }, chosen) {
    if (chosen !== this.#unit) this.#arm("");
    this.#unit = chosen;
    const working = units.filter(isWorking);
    const unit = working.find(({ id }) => id === chosen);
    this.#radars = unit ? [unit] : working.filter(({ radarRange, radarArc }) => radarRange > 0 && radarArc < 360);
    const aircraft = tracks.filter(({ trackClass }) => trackClass === "AIR");
    this.#targets = new Set([...enemies.filter(isWorking), ...aircraft].map(({ id }) => id));

    const unfit = !unit && (chosen ? "It is out of the fight" : "Choose a unit first");
    disable(button("move"), unfit || (!unit?.mobile && "It cannot move"));
    disable(button("attack"), unfit || (!unit?.armed && "It has no weapon that takes a target")
      || (this.#targets.size === 0 && "No enemy is in sight"));
    /** @param {Unit} gun */
    const loaded = (gun) => gun.ammunition.some(({ holder, rounds }) => holder === "artillery" && rounds > 0);
    for (const control of [button("fire-support"), this.#count]) {
      disable(control, !working.some(loaded) && "No working gun has rounds left");
    }
    reveal("move", units.some(({ mobile }) => mobile));
    reveal("attack", units.some(({ armed }) => armed));
    reveal("support-row", units.some((gun) => holds(gun, "artillery")));
    if (this.#armed && (ended || button(this.#armed).disabled)) this.#arm("");
  }
}
