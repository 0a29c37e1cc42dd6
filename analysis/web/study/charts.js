// Curves with intervals, the heat map and the reasons.
import { max, min, range, sum, ticks } from "d3-array";
import { format } from "d3-format";
import { scaleBand, scaleLinear, scaleLog } from "d3-scale";
import { interpolateInferno, interpolateTurbo } from "d3-scale-chromatic";
import { area, line } from "d3-shape";
import { words } from "../shared/format.js";
import { ink, reasonColours } from "../shared/palette.js";
import { Frame, letterWidth, plot } from "./frame.js";
import { shortLabels } from "./labels.js";
import { estimateText, gridOf, inSlice, placesOf, settingLabel } from "./study.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./study.js").Slice} Slice */
/** @typedef {import("./study.js").Measure} Measure */
/** @typedef {{x: number, mean: number, low: number, high: number, title: string}} Dot In pixels. */

const fewColours = [ink.accent, ink.warn, ink.good, "#ff94d1", "#c792ff", "#ffa24d"];

/** The last is for leakers whose reason is unknown. */
const leakColours = [...reasonColours, ink.wreck];

/** The height of a line of a chart's text. */
const lineHeight = 11;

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

/**
 * Moves heights apart until each has a line of text to itself, within the plot.
 * @param {number[]} wanted
 */
function spreadOut(wanted) {
  const ys = [...wanted];
  const order = range(ys.length).sort((a, b) => ys[a] - ys[b]);
  let edge = -Infinity;
  for (const i of order) edge = ys[i] = Math.max(ys[i], edge + lineHeight);
  edge = plot.bottom + lineHeight;
  for (const i of order.reverse()) edge = ys[i] = Math.min(ys[i], edge - lineHeight);
  return ys;
}

/**
 * @param {Frame} frame
 * @param {Dot[]} dots
 * @param {string} colour
 * @param {boolean} joined
 */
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
  return group;
}

/**
 * @param {Study} study
 * @param {Slice} slice
 * @param {Measure} measure
 * @param {boolean} saturation Shades the sizes between which each curve reaches the share that counts as swamped.
 */
export function curveChart(study, slice, measure, saturation) {
  const places = placesOf(study, slice.across);
  const grid = gridOf(study, slice);
  const scale = numberScale(places.flatMap(({ number }) => number ?? []));
  const band = bands(places.length);
  const xs = scale ? places.map(({ number }) => scale.x(Number(number))) : middles(band);
  const estimates = grid.flatMap(({ cells }) => cells.flatMap((setting) => (setting ? [measure.of(setting)] : [])));
  const level = saturation ? Math.min(1.15 * study.saturationShare, 1) : 0;
  const top = Math.max(max(estimates, ([mean, , high]) => high ?? mean) ?? 0, level);
  const bottom = Math.min(min(estimates, ([mean, low]) => low ?? mean) ?? 0, 0);
  const y = scaleLinear([bottom, top > bottom ? top : 1], [plot.bottom, plot.top]).nice(5);

  const frame = new Frame(measure.title, keyOf(study, slice.across) + (scale?.multiplying ? " (log scale)" : ""));
  frame.valuesUp(y, measure.tick);
  frame.labelsAcross(places, xs);
  const swamped = y(study.saturationShare);
  if (saturation) {
    frame.svg.append("path").attr("class", "threshold").attr("d", `M${plot.left},${swamped}H${plot.right}`);
    frame.svg.append("text").attr("class", "flag").attr("x", plot.left + 6).attr("y", swamped - 5).text("swamped");
  }
  const drawn = grid.map(({ cells, choice }, series) => {
    const colour = seriesColour(series, grid.length);
    const found = study.saturations.find(({ choices }) =>
      inSlice(slice, choices) && (choices[slice.series] ?? 0) === choice);
    if (saturation && scale && found?.under && found.over) {
      frame.svg.append("rect").attr("class", "bracket").attr("fill", colour).attr("x", scale.x(found.under))
        .attr("width", scale.x(found.over) - scale.x(found.under)).attr("y", swamped).attr("height", y(0) - swamped);
    }
    const apart = scale ? 0 : (series - (grid.length - 1) / 2) * Math.min(12, band.bandwidth() / (grid.length + 1));
    const dots = cells.flatMap((setting, place) => {
      const [mean, low, high] = setting ? measure.of(setting) : [null];
      if (!setting || mean === null) return [];
      const title = `${settingLabel(study, setting.choices)}\n${estimateText(measure.of(setting), measure.text)}`;
      return { x: xs[place] + apart, mean: y(mean), low: y(low ?? mean), high: y(high ?? mean), title };
    });
    return { group: drawSeries(frame, dots, colour, scale !== null), end: dots.at(-1)?.mean, colour };
  });
  if (slice.series < 0) return frame.root;

  const { texts, key } = shortLabels(grid.map(({ label }) => label), 7, "a");
  const tagged = grid.length * lineHeight <= plot.bottom - plot.top;
  const ends = spreadOut(drawn.map(({ end }) => end ?? plot.bottom));
  drawn.forEach(({ group, end }, i) => {
    if (!tagged || end === undefined) return;
    group.append("text").attr("class", "tag").attr("x", plot.right + 4).attr("y", ends[i] + 4).text(texts[i]);
  });
  const entries = grid.map(({ label }, i) =>
    ({ label: tagged && key.length ? `${texts[i]}: ${label}` : label, colour: drawn[i].colour }));
  frame.legend(entries, keyOf(study, slice.series));
  return frame.root;
}

/** @type {(study: Study, slice: Slice, measure: Measure) => HTMLElement} */
export function heatMap(study, slice, measure) {
  const places = placesOf(study, slice.across);
  const grid = gridOf(study, slice);
  const x = bands(places.length).paddingInner(0.04);
  const y = scaleBand(range(grid.length), [plot.bottom, plot.top]).paddingInner(0.04);
  const means = grid.flatMap(({ cells }) => cells.flatMap((setting) => (setting && measure.of(setting)[0]) ?? []));
  const least = Math.min(min(means) ?? 0, 0);
  const heat = scaleLinear([least, least + ((max(means) ?? 0) - least || 1)], [0, 1]);
  const colourOf = (/** @type {number} */ value) => interpolateInferno(0.1 + 0.82 * heat(value));
  const rows = shortLabels(grid.map(({ label }) => label), 8, "a");

  const frame = new Frame(`${measure.title} by two values`, keyOf(study, slice.across));
  frame.root.classList.add("heat");
  frame.labelsAcross(places, middles(x));
  frame.key(rows.key, keyOf(study, slice.series));
  grid.forEach(({ label, cells }, row) => {
    const middle = middles(y)[row];
    if (row % Math.ceil(13 / y.step()) === 0) {
      frame.svg.append("text").attr("class", "side").attr("x", plot.left - 6).attr("y", middle + 4)
        .text(rows.texts[row]).append("title").text(label);
    }
    cells.forEach((setting, place) => {
      const estimate = setting && measure.of(setting);
      const mean = estimate?.[0] ?? null;
      if (!estimate || mean === null) return;
      frame.svg.append("rect").attr("x", x(place) ?? 0).attr("y", y(row) ?? 0).attr("rx", 2)
        .attr("width", x.bandwidth()).attr("height", y.bandwidth()).attr("fill", colourOf(mean))
        .append("title").text(`${settingLabel(study, setting.choices)}\n${estimateText(estimate, measure.text)}`);
      if (x.bandwidth() < 42 || y.bandwidth() < 14) return;
      frame.svg.append("text").attr("class", "value").attr("x", middles(x)[place]).attr("y", middle + 4)
        .style("fill", heat(mean) > 0.65 ? ink.back : ink.text).text(measure.text(mean));
    });
  });
  const key = ticks(least, heat.domain()[1], 3).map((v) => ({ label: measure.tick(v), colour: colourOf(v) }));
  frame.legend(key, `rows: ${keyOf(study, slice.series)}`);
  return frame.root;
}

/**
 * Stacks the leakers against a team, as a share of its threats. Series stand side by side.
 * @type {(study: Study, slice: Slice, team: number) => HTMLElement}
 */
export function reasonChart(study, slice, team) {
  const places = placesOf(study, slice.across);
  const grid = gridOf(study, slice);
  const x = bands(places.length).padding(places.length > 2 ? 0.22 : 0.6);
  const within = scaleBand(range(grid.length), [0, x.bandwidth()]).paddingInner(0.12);
  const threats = grid.flatMap(({ cells }) => cells.flatMap((setting) => setting?.incoming[team] ?? []));
  const top = max(threats, ({ leakedBy, launched }) => sum(leakedBy) / launched) || 1;
  const y = scaleLinear([0, top], [plot.bottom, plot.top]).nice(5);
  const tags = shortLabels(grid.map(({ label }) => label), Math.floor(within.step() / letterWidth), "a");
  const tagged = slice.series >= 0 && tags.texts.every((text) => text.length * letterWidth <= within.step());

  const whose = study.byTeam ? `threats against ${study.teams[team]}` : "all teams' shots";
  const frame = new Frame(`Why ${whose} leaked`, keyOf(study, slice.across));
  frame.root.classList.add("reasons");
  frame.valuesUp(y, format(".3~%"));
  frame.labelsAcross(places, middles(x));
  grid.forEach(({ cells }, series) => cells.forEach((setting, place) => {
    if (!setting) return;
    const { leakedBy, launched } = setting.incoming[team];
    const left = (x(place) ?? 0) + (within(series) ?? 0);
    let below = 0;
    leakedBy.forEach((leakers, reason) => {
      if (leakers === 0) return;
      const share = leakers / launched;
      const title = `${words(study.reasons[reason])}: ${format(".1%")(share)} of threats`;
      frame.svg.append("rect").attr("x", left).attr("width", within.bandwidth())
        .attr("y", y(below + share)).attr("height", y(below) - y(below + share)).attr("fill", leakColours[reason])
        .append("title").text(`${settingLabel(study, setting.choices)}\n${title}`);
      below += share;
    });
    if (!tagged) return;
    frame.svg.append("text").attr("class", "bar-tag").attr("x", left + within.bandwidth() / 2).attr("y", y(below) - 3)
      .text(tags.texts[series]);
  }));
  if (slice.series >= 0) {
    const order = grid.map(({ label }, i) => ({ short: tagged && tags.key.length ? tags.texts[i] : "", full: label }));
    frame.key(order, `bars, from the left: ${keyOf(study, slice.series)}`);
  }
  const entries = study.reasons.map((reason, i) => ({ label: words(reason), colour: leakColours[i] }));
  const seen = entries.filter((_, reason) => threats.some(({ leakedBy }) => leakedBy[reason] > 0));
  frame.legend(seen, seen.length ? "" : "Nothing leaked.");
  return frame.root;
}
