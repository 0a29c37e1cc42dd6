// The replay from above. It needs no WebGL.
import { element } from "../shared/dom.js";
import { ink } from "../shared/palette.js";
import { PlanView } from "../shared/plan_view.js";
import { tints } from "../shared/vertices.js";
import { drawSelection } from "./view.js";
import { drawZones } from "./zones.js";

/** @typedef {import("../shared/vertices.js").Vertices} Vertices */

const shades = 8;

export class FlatView {
  #pixel = [0, 0];
  trailBudget = 5000;

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    const canvas = element("canvas");
    this.root = element("div", { id: "plan-view", class: "view" }, canvas);
    this.plan = new PlanView(canvas, replay.world);
  }

  /** @type {import("./view.js").Project} */
  project = (x, y) => {
    this.#pixel[0] = this.plan.pixelX(x);
    this.#pixel[1] = this.plan.pixelY(y);
    return this.#pixel;
  };

  reset() {
    this.plan.reset();
  }

  /** @param {import("./view.js").Moment} moment */
  draw(moment) {
    const { trails, heads, bursts } = moment.effects;
    const { plan } = this;
    /** @param {CanvasRenderingContext2D} context */
    const layer = (context) => {
      this.#drawClouds(context, moment.effects.replay.data.clouds);
      drawZones(context, this.project, moment, false);
      // Lines of one device pixel are many times quicker to draw than wider ones.
      context.lineWidth = 1 / window.devicePixelRatio;
      this.#stroke(context, trails, 2, (path, x, y, i) => {
        path.moveTo(x, y);
        path.lineTo(plan.pixelX(trails.position[3 * i + 3]), plan.pixelY(trails.position[3 * i + 4]));
      });
      this.#stroke(context, bursts, 1, (path, x, y, i) => {
        const radius = 9 - 7 * bursts.strength[i];
        path.moveTo(x + radius, y);
        path.arc(x, y, radius, 0, 2 * Math.PI);
      });
      this.#drawHeads(context, heads);
      drawSelection(context, this.project, moment);
    };
    plan.draw({ units: moment.units, layer });
  }

  /** @type {(context: CanvasRenderingContext2D, clouds: import("./unpack.js").Cloud[]) => void} */
  #drawClouds(context, clouds) {
    context.fillStyle = `${ink.cloud}30`;
    for (const { x, y, radius } of clouds) {
      context.beginPath();
      context.arc(this.plan.pixelX(x), this.plan.pixelY(y), radius * this.plan.scale, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** @type {(context: CanvasRenderingContext2D, heads: Vertices) => void} */
  #drawHeads(context, { count, position, tint, strength }) {
    for (let i = 0; i < count; ++i) {
      if (tint[i] !== tint[i - 1]) context.fillStyle = tints[tint[i]];
      const size = 1 + 2.5 * strength[i];
      const x = this.plan.pixelX(position[3 * i]);
      context.fillRect(x - size / 2, this.plan.pixelY(position[3 * i + 1]) - size / 2, size, size);
    }
  }

  /**
   * Gathers shapes into one path for each tint and shade, so that the draw calls are few.
   * @param {CanvasRenderingContext2D} context
   * @param {Vertices} vertices
   * @param {number} stride
   * @param {(path: Path2D, x: number, y: number, vertex: number) => void} trace
   */
  #stroke(context, { count, position, tint, strength }, stride, trace) {
    /** @type {Path2D[]} */
    const paths = [];
    for (let i = 0; i < count; i += stride) {
      const shade = Math.min(Math.floor((shades * (strength[i] + strength[i + stride - 1])) / 2), shades - 1);
      if (shade === 0) continue; // Too faint to see.
      const path = (paths[tint[i] * shades + shade] ??= new Path2D());
      trace(path, this.plan.pixelX(position[3 * i]), this.plan.pixelY(position[3 * i + 1]), i);
    }
    paths.forEach((path, slot) => {
      context.strokeStyle = tints[Math.floor(slot / shades)];
      context.globalAlpha = (((slot % shades) + 1) / shades) ** 2;
      context.stroke(path);
    });
    context.globalAlpha = 1;
  }
}
