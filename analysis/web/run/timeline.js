// The battle at a glance, under the scrubber: one team's threats in flight, kills above the line and leaks below it.
import { max, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { freshContext } from "../shared/dom.js";
import { clock } from "../shared/format.js";
import { ink } from "../shared/palette.js";

const barPixels = 4;
const labelPixels = 13;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./replay.js").Replay} replay
 * @param {number} team
 */
export function drawTimeline(canvas, replay, team) {
  const context = freshContext(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const bars = Math.floor(width / barPixels);
  if (bars === 0) return;
  const x = scaleLinear([replay.data.start, replay.data.duration], [0, width]);
  const counts = range(bars + 1).map((bar) => replay.countsAt(team, x.invert((width * bar) / bars)));
  /** @param {"intercepted" | "leaked"} name */
  const steps = (name) => range(bars).map((bar) => counts[bar + 1][name] - counts[bar][name]);
  const line = 0.66 * (height - labelPixels);

  const busiest = max(counts, (count) => count.inFlight) || 1;
  context.beginPath();
  context.moveTo(0, line);
  counts.forEach((count, bar) => context.lineTo((bar * width) / bars, line * (1 - count.inFlight / busiest)));
  context.lineTo(width, line);
  context.fillStyle = `${ink.dim}45`;
  context.fill();

  for (const [values, colour, room] of /** @type {const} */ ([
    [steps("intercepted"), ink.good, -0.7 * line],
    [steps("leaked"), ink.bad, height - labelPixels - line],
  ])) {
    const most = max(values) || 1;
    context.fillStyle = colour;
    values.forEach((value, bar) => {
      if (value > 0) context.fillRect((bar * width) / bars, line, barPixels - 1, room * Math.max(value / most, 0.12));
    });
  }

  context.fillStyle = ink.warn;
  for (const { time } of replay.texts.log) context.fillRect(x(time) - 1, 0, 2, 5);
  context.fillStyle = ink.dim;
  context.font = "10px system-ui, sans-serif";
  for (const time of x.ticks(Math.ceil(width / 110))) {
    if (x(time) < width - 36) context.fillText(clock(time).replace(/\.0$/, ""), x(time), height - 2);
  }
}
