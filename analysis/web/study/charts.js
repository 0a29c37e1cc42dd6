// Curves with intervals, the heat map and the reasons.
import { max, range, sum, ticks } from "d3-array";
import { format } from "d3-format";
import { scaleBand, scaleLinear, scaleLog } from "d3-scale";
import { interpolateInferno, interpolateTurbo } from "d3-scale-chromatic";
import { area, line } from "d3-shape";
import { words } from "../shared/format.js";
import { ink, reasonColours } from "../shared/palette.js";
import { Frame, plot, shortened } from "./frame.js";
import { estimateText, gridOf, inSlice, placesOf, settingLabel } from "./study.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./study.js").Slice} Slice */
/** @typedef {import("./study.js").Measure} Measure */
/** @typedef {{x: number, mean: number, low: number, high: number, title: string}} Dot In pixels. */

const fewColours = [ink.accent, ink.warn, ink.good, "#ff94d1", "#c792ff", "#ffa24d"];

/** @type {(series: number, all: number) => string} */
const seriesColour = (series, all) =>
  all <= fewColours.length ? fewColours[series] : interpolateTurbo(0.15 + (0.75 * series) / (all - 1));

/** @type {(study: Study, sweep: number) => string} */
const keyOf = (study, sweep) => study.sweeps[sweep]?.key ?? "";

/** @param {number} places */
const bands = (places) => scaleBand(range(places), [plot.left, plot.right]);

/** @param {import("d3-scale").ScaleBand<number>} band */
const middles = (band) => band.domain().map((place) => (band(place) ?? 0) + band.bandwidth() / 2);

/**
 * A scale for numbers, logarithmic if they grow by multiplying. Null for words.
 * @param {number[]} numbers Rising.
 */
function numberScale(numbers) {
  const [least, most] = [numbers[0], numbers[numbers.length - 1]];
  if (!(least < most)) return null;
  const middle = (numbers[(numbers.length - 1) >> 1] + numbers[numbers.length >> 1]) / 2;
  const multiplying = least > 0 && most >= 30 * least && middle - least < 0.2 * (most - least);
  const pixels = [plot.left + 14, plot.right - 14];
  return { multiplying, x: multiplying ? scaleLog([least, most], pixels) : scaleLinear([least, most], pixels) };
}

/** @type {(frame: Frame, dots: Dot[], colour: string, joined: boolean) => void} */
function drawSeries({ svg }, dots, colour, joined) {
  const group = svg.append("g").attr("class", "series").attr("fill", colour).attr("stroke", colour);
  if (joined) {
    const band = area((/** @type {Dot} */ d) => d.x, (d) => d.low, (d) => d.high);
    group.append("path").attr("class", "band").attr("d", band(dots));
    group.append("path").attr("class", "curve").attr("d", line((/** @type {Dot} */ d) => d.x, (d) => d.mean)(dots));
  }
  for (const { x, mean, low, high, title } of dots) {
    group.append("path").attr("d", `M${x},${low}V${high}`);
    group.append("circle").attr("cx", x).attr("cy", mean).attr("r", 3).append("title").text(title);
  }
}

/**
 * @param {Study} study
 * @param {Slice} slice
 * @param {Measure} measure
 * @param {boolean} saturation Marks where each curve reaches the share that counts as swamped.
 */
export function curveChart(study, slice, measure, saturation) {
  const places = placesOf(study, slice.across);
  const grid = gridOf(study, slice);
  const scale = numberScale(places.flatMap(({ number }) => number ?? []));
  const band = bands(places.length);
  const xs = scale ? places.map(({ number }) => scale.x(Number(number))) : middles(band);
  const estimates = grid.flatMap(({ cells }) => cells.flatMap((setting) => (setting ? measure.of(setting) : [])));
  const top = Math.max(max(estimates, (e) => e.high ?? e.mean) ?? 0, saturation ? 1.15 * study.saturationShare : 0);
  const y = scaleLinear([0, top || 1], [plot.bottom, plot.top]).nice(5);

  const frame = new Frame(measure.title, keyOf(study, slice.across) + (scale?.multiplying ? " (log scale)" : ""));
  frame.valuesUp(y, measure.tick);
  frame.labelsAcross(places.map(({ label }) => label), xs);
  const level = y(study.saturationShare);
  if (saturation) {
    frame.svg.append("path").attr("class", "threshold").attr("d", `M${plot.left},${level}H${plot.right}`);
    frame.svg.append("text").attr("class", "flag").attr("x", plot.left + 6).attr("y", level - 5).text("swamped");
  }
  grid.forEach(({ cells, choice }, series) => {
    const colour = seriesColour(series, grid.length);
    const apart = scale ? 0 : (series - (grid.length - 1) / 2) * Math.min(12, band.bandwidth() / (grid.length + 1));
    const dots = cells.flatMap((setting, place) => {
      const estimate = setting && measure.of(setting);
      if (!estimate || estimate.mean === null) return [];
      const title = `${settingLabel(study, setting.choices)}\n${estimateText(estimate, measure.text)}`;
      const { mean, low, high } = estimate;
      return { x: xs[place] + apart, mean: y(mean), low: y(low ?? mean), high: y(high ?? mean), title };
    });
    drawSeries(frame, dots, colour, scale !== null);
    const size = study.saturations.find(({ choices }) =>
      inSlice(slice, choices) && (choices[slice.series] ?? 0) === choice)?.size;
    if (saturation && scale && size) {
      frame.svg.append("path").attr("class", "threshold").style("stroke", colour)
        .attr("d", `M${scale.x(size)},${level}V${plot.bottom}`);
    }
  });
  if (slice.series >= 0) {
    const entries = grid.map(({ label }, i) => ({ label, colour: seriesColour(i, grid.length) }));
    frame.legend(entries, keyOf(study, slice.series));
  }
  return frame.root;
}

/** @type {(study: Study, slice: Slice, measure: Measure) => HTMLElement} */
export function heatMap(study, slice, measure) {
  const places = placesOf(study, slice.across);
  const grid = gridOf(study, slice);
  const x = bands(places.length).paddingInner(0.04);
  const y = scaleBand(range(grid.length), [plot.bottom, plot.top]).paddingInner(0.04);
  const most = max(grid.flatMap(({ cells }) => cells), (setting) => setting && measure.of(setting).mean) || 1;
  const colourOf = (/** @type {number} */ value) => interpolateInferno(0.1 + (0.82 * value) / most);

  const frame = new Frame(`${measure.title} by two values`, keyOf(study, slice.across));
  frame.root.classList.add("heat");
  frame.labelsAcross(places.map(({ label }) => label), middles(x));
  grid.forEach(({ label, cells }, row) => {
    const middle = middles(y)[row];
    if (row % Math.ceil(13 / y.step()) === 0) {
      frame.svg.append("text").attr("class", "side").attr("x", plot.left - 6).attr("y", middle + 4)
        .text(shortened(label, 9)).append("title").text(label);
    }
    cells.forEach((setting, place) => {
      const estimate = setting && measure.of(setting);
      if (!estimate || estimate.mean === null) return;
      frame.svg.append("rect").attr("x", x(place) ?? 0).attr("y", y(row) ?? 0).attr("rx", 2)
        .attr("width", x.bandwidth()).attr("height", y.bandwidth()).attr("fill", colourOf(estimate.mean))
        .append("title").text(`${settingLabel(study, setting.choices)}\n${estimateText(estimate, measure.text)}`);
      if (x.bandwidth() < 42 || y.bandwidth() < 14) return;
      frame.svg.append("text").attr("class", "value").attr("x", middles(x)[place]).attr("y", middle + 4)
        .style("fill", estimate.mean > 0.65 * most ? ink.back : ink.text).text(measure.text(estimate.mean));
    });
  });
  const key = ticks(0, most, 3).map((v) => ({ label: measure.tick(v), colour: colourOf(v) }));
  frame.legend(key, `rows: ${keyOf(study, slice.series)}`);
  return frame.root;
}

/**
 * Stacks each setting's leakers, as a share of its threats. Series stand side by side.
 * @type {(study: Study, slice: Slice) => HTMLElement}
 */
export function reasonChart(study, slice) {
  const places = placesOf(study, slice.across);
  const grid = gridOf(study, slice);
  const x = bands(places.length).padding(places.length > 2 ? 0.22 : 0.6);
  const within = scaleBand(range(grid.length), [0, x.bandwidth()]).paddingInner(0.12);
  const settings = grid.flatMap(({ cells }) => cells.flatMap((setting) => (setting?.launched ? setting : [])));
  const top = max(settings, (setting) => sum(setting.leakedBy) / setting.launched) || 1;
  const y = scaleLinear([0, top], [plot.bottom, plot.top]).nice(5);

  const order = slice.series < 0 ? "" : `, with a bar for each ${keyOf(study, slice.series)}`;
  const frame = new Frame("Why threats leaked", keyOf(study, slice.across) + order);
  frame.root.classList.add("reasons");
  frame.valuesUp(y, format(".3~%"));
  frame.labelsAcross(places.map(({ label }) => label), middles(x));
  grid.forEach(({ cells }, series) => cells.forEach((setting, place) => {
    let below = 0;
    setting?.leakedBy.forEach((leakers, reason) => {
      if (leakers === 0) return;
      const share = leakers / setting.launched;
      const title = `${words(study.reasons[reason])}: ${format(".1%")(share)} of threats`;
      frame.svg.append("rect").attr("x", (x(place) ?? 0) + (within(series) ?? 0)).attr("width", within.bandwidth())
        .attr("y", y(below + share)).attr("height", y(below) - y(below + share)).attr("fill", reasonColours[reason])
        .append("title").text(`${settingLabel(study, setting.choices)}\n${title}`);
      below += share;
    });
  }));
  const entries = study.reasons.map((reason, i) => ({ label: words(reason), colour: reasonColours[i] }));
  const seen = entries.filter((_, reason) => settings.some(({ leakedBy }) => leakedBy[reason] > 0));
  frame.legend(seen, seen.length ? "" : "Nothing leaked.");
  return frame.root;
}
