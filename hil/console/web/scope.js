// The map: the shared plan view, with the player's shots, orders and memories drawn on it.
import { byId } from "../../../analysis/web/shared/dom.js";
import { ink, teamColour } from "../../../analysis/web/shared/palette.js";
import { PlanView } from "../../../analysis/web/shared/plan_view.js";
import { Labeller, drawRing, drawUnit } from "../../../analysis/web/shared/symbols.js";
import { missionWords } from "./order_list.js";
import { asSymbol } from "./units.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {{x: number, y: number}} Place */
/** @typedef {CanvasRenderingContext2D} Context */

const flashSeconds = 5;
const tracerSeconds = 0.12;

export class Scope {
  /** @param {import("./api.js").World} world */
  constructor(world) {
    this.world = world;
    this.plan = new PlanView(byId("plan", HTMLCanvasElement), world);
  }

  /**
   * @param {State} state
   * @param {number} unit The one that the controls work, or 0.
   * @param {number} other An enemy or a track that has been clicked, or 0.
   */
  draw(state, unit, other) {
    const inSight = new Set(state.enemies.map(({ id }) => id));
    /** @param {Context} context */
    const layer = (context) => {
      context.save();
      const labeller = new Labeller(context);
      this.#drawZones(context, state);
      this.#drawOrders(context, state, unit, labeller);
      this.#drawShots(context, state);
      context.globalAlpha = 0.45;
      for (const enemy of state.lastSeen) {
        drawUnit(context, asSymbol(enemy), ...this.#pixel(enemy));
        labeller.add(enemy.name, ...this.#pixel(enemy));
      }
      const marked = [...state.enemies, ...state.lastSeen, ...state.tracks].find(({ id }) => id === other);
      context.globalAlpha = 0.7;
      if (marked) drawRing(context, ...this.#pixel(marked), 11, ink.warn);
      labeller.draw();
      context.restore();
    };
    this.plan.draw({
      units: [...state.units, ...state.enemies].map(asSymbol),
      tracks: state.tracks.filter(({ id }) => !inSight.has(id)),
      missiles: state.missiles,
      selected: unit,
      layer,
    });
  }

  /** @type {(place: Place) => [number, number]} */
  #pixel({ x, y }) {
    return [this.plan.pixelX(x), this.plan.pixelY(y)];
  }

  /** @type {(context: Context, state: State) => void} */
  #drawZones(context, { units, enemies }) {
    /** @type {(centre: Place, radius: number, colour: string, opacity: number) => void} */
    const disc = (centre, radius, colour, opacity) => {
      Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
      context.beginPath();
      context.arc(...this.#pixel(centre), radius * this.plan.scale, 0, 2 * Math.PI);
      context.fill();
    };
    for (const cloud of this.world.clouds) disc(cloud, cloud.radius, ink.cloud, 0.19);
    for (const unit of [...units, ...enemies].filter(({ shield }) => shield > 0).slice(0, 200)) {
      disc(unit, unit.shieldRadius, teamColour(unit.team), 0.06 + 0.002 * unit.shield);
    }
    context.globalAlpha = 1;
  }

  /** @type {(context: Context, state: State, chosen: number, labeller: Labeller) => void} */
  #drawOrders(context, { units, orders, missions }, chosen, labeller) {
    /** @type {(place: Place, colour: string, label: string) => void} */
    const aimPoint = (place, colour, label) => {
      const [x, y] = this.#pixel(place);
      drawRing(context, x, y, 7, colour);
      context.stroke(new Path2D(`M${x - 11} ${y}h22M${x} ${y - 11}v22`));
      labeller.add(label, x + 4, y - 14);
    };
    for (const mission of missions) {
      context.fillStyle = ink.warn;
      for (const [x, y] of mission.impacts.map((impact) => this.#pixel(impact))) {
        context.fillRect(x - 1, y - 1, 3, 3);
      }
      aimPoint(mission.aim, mission.state === "out_of_reach" ? ink.bad : ink.warn, missionWords(mission));
    }
    for (const { fate, to } of orders) if (fate === "waiting" && to) aimPoint(to, ink.dim, "waiting");
    for (const unit of units.filter(({ id }) => id === chosen || units.length <= 20)) {
      if (!unit.nextStop) continue;
      drawRing(context, ...this.#pixel(unit.nextStop), 3, ink.accent);
      context.setLineDash([3, 4]);
      context.stroke(new Path2D(`M${this.#pixel(unit)}L${this.#pixel(unit.nextStop)}`));
      context.setLineDash([]);
    }
  }

  /** @type {(context: Context, state: State) => void} */
  #drawShots(context, { shots, impacts, decoys, time }) {
    context.beginPath();
    for (const { x, y, vx, vy } of shots) {
      const head = this.#pixel({ x, y });
      context.moveTo(...this.#pixel({ x: x - tracerSeconds * vx, y: y - tracerSeconds * vy }));
      context.lineTo(...head);
      context.rect(head[0] - 0.5, head[1] - 0.5, 1, 1);
    }
    Object.assign(context, { strokeStyle: ink.interceptor, lineWidth: 1.5 });
    context.stroke();
    /** @type {(flashes: import("./api.js").Flash[], radius: number, colour: string) => void} */
    const fade = (flashes, radius, colour) => {
      for (const flash of flashes) {
        const age = Math.min((time - flash.time) / flashSeconds, 1);
        context.globalAlpha = 1 - age;
        drawRing(context, ...this.#pixel(flash), radius * (1 + age), colour);
      }
    };
    fade(impacts, 3, ink.warn);
    fade(decoys, 7, ink.selected);
  }
}
