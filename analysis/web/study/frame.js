// The frame that every chart is drawn in.
import { axisBottom, axisLeft } from "d3-axis";
import { create } from "d3-selection";
import { element, swatch } from "../shared/dom.js";

export const plot = { left: 62, right: 544, top: 12, bottom: 236 };

/** @type {(label: string, most: number) => string} */
export const shortened = (label, most) => (label.length > most ? `${label.slice(0, most - 1)}…` : label);

export class Frame {
  /**
   * @param {string} title
   * @param {string} across What the x axis shows.
   */
  constructor(title, across) {
    this.svg = create("svg").attr("viewBox", "0 0 560 278").attr("role", "img").attr("aria-label", title);
    this.svg.append("text").attr("class", "caption").attr("x", (plot.left + plot.right) / 2).attr("y", 273)
      .text(across);
    const chart = /** @type {SVGSVGElement} */ (this.svg.node());
    this.root = element("figure", { class: "panel" }, element("h2", {}, title), chart);
  }

  /** @type {(scale: import("d3-scale").ScaleLinear<number, number>, tick: (value: number) => string) => void} */
  valuesUp(scale, tick) {
    const axis = axisLeft(scale).ticks(5).tickFormat((value) => tick(Number(value))).tickSize(plot.left - plot.right);
    this.svg.append("g").attr("class", "axis").attr("transform", `translate(${plot.left})`).call(axis.tickPadding(6));
  }

  /**
   * Labels places along the x axis, leaving out those that would collide.
   * @param {string[]} labels
   * @param {number[]} xs Rising.
   */
  labelsAcross(labels, xs) {
    const texts = labels.map((label) => shortened(label, Math.max(Math.floor(72 / labels.length), 10)));
    let edge = -Infinity;
    const shown = [...xs.keys()].filter((i) => {
      const half = 3.3 * texts[i].length + 3;
      if (xs[i] - half < edge) return false;
      edge = xs[i] + half;
      return true;
    });
    const scale = Object.assign((/** @type {number} */ i) => xs[i], {
      domain: () => shown, range: () => [plot.left, plot.right], copy: () => scale,
    });
    const axis = axisBottom(/** @type {import("d3-axis").AxisScale<number>} */ (scale)).tickFormat((i) => texts[i]);
    this.svg.append("g").attr("class", "axis").attr("transform", `translate(0 ${plot.bottom})`).call(axis.tickSize(4));
  }

  /**
   * @param {{label: string, colour: string}[]} entries
   * @param {string} [lead]
   */
  legend(entries, lead = "") {
    const items = entries.map(({ label, colour }) => element("span", {}, swatch(colour), label));
    this.root.append(element("figcaption", {}, lead ? element("span", { class: "dim" }, lead) : "", ...items));
  }
}
