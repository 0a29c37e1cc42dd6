// The frame that every chart is drawn in.
import { axisBottom, axisLeft } from "d3-axis";
import { create } from "d3-selection";
import { element, swatch } from "../shared/dom.js";
import { shortLabels } from "./labels.js";

export const plot = { left: 62, right: 506, top: 14, bottom: 236 };

/** About how wide a character of a chart's text is. */
export const letterWidth = 6.6;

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
    this.across = across;
    this.root = element("figure", { class: "panel" }, element("h2", {}, title), chart);
  }

  /** @type {(scale: import("d3-scale").ScaleLinear<number, number>, tick: (value: number) => string) => void} */
  valuesUp(scale, tick) {
    const axis = axisLeft(scale).ticks(5).tickFormat((value) => tick(Number(value))).tickSize(plot.left - plot.right);
    this.svg.append("g").attr("class", "axis").attr("transform", `translate(${plot.left})`).call(axis.tickPadding(6));
  }

  /**
   * Labels places along the x axis. Labels that would still collide once shortened are left out.
   * @param {import("./study.js").Place[]} places
   * @param {number[]} xs Rising.
   */
  labelsAcross(places, xs) {
    const room = Math.floor(((plot.right - plot.left) / places.length - 6) / letterWidth);
    // The numbers on either side tell which one was left out, so numbers may be crowded.
    const least = places[0].number === undefined ? 1 : 10;
    const { texts, key } = shortLabels(places.map(({ label }) => label), Math.max(room, least), "A");
    this.key(key, this.across);
    let edge = -Infinity;
    const shown = [...xs.keys()].filter((i) => {
      const half = (letterWidth * texts[i].length) / 2 + 2;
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
   * Spells out shortened labels under the chart.
   * @type {(key: import("./labels.js").Labels["key"], lead: string) => void}
   */
  key(key, lead) {
    if (key.length === 0) return;
    const items = key.map(({ short, full }) => element("span", {}, element("strong", {}, short), ` ${full}`));
    this.root.append(element("p", { class: "key" }, element("span", { class: "dim" }, lead), ...items));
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
