// Shields, auras, beams, flak and stuns. Both views draw them on a flat canvas, through their projection.
import { bisectLeft } from "d3-array";
import { ink, teamColour } from "../shared/palette.js";

/** @typedef {import("./view.js").Project} Project */
/** @typedef {import("./view.js").Moment} Moment */
/** @typedef {CanvasRenderingContext2D} Context */

/** Of each kind, so that an army of them stays quick to draw. */
const mostZones = 200;
const pulseTime = 900;
const ringSteps = 40;

/** @type {Record<string, string>} */
const auraColours = { jam: "#ff94d1", repair: ink.good, resupply: ink.warn };

/** @typedef {(cos: number, sin: number) => number[]} Curve Gives x, y and z for an angle. */

/** @type {(context: Context, project: Project, place: Curve, turn?: number) => void} */
function traceArc(context, project, place, turn = 2 * Math.PI) {
  let joined = false;
  for (let step = 0; step <= ringSteps; ++step) {
    const [x, y, z] = place(Math.cos((turn * step) / ringSteps), Math.sin((turn * step) / ringSteps));
    const pixel = project(x, y, z);
    if (pixel) context[joined ? "lineTo" : "moveTo"](pixel[0], pixel[1]);
    joined = pixel !== null;
  }
}

/** @typedef {{x: number, y: number, z: number}} Point */

/** @type {(context: Context, project: Project, centre: Point, radius: number) => void} */
function traceRing(context, project, { x, y, z }, radius) {
  context.beginPath();
  traceArc(context, project, (cos, sin) => [x + radius * cos, y + radius * sin, z]);
}

/** @type {(context: Context, project: Project, moment: Moment) => void} */
function drawAuras(context, project, { units, effects: { replay } }) {
  const auras = units.flatMap((unit) => unit.health > 0 && !unit.disabled && !unit.stunned
    ? replay.data.typeFacts[replay.columns.kind[unit.mover]].auras.map((aura) => ({ unit, ...aura })) : []);
  context.setLineDash([2, 5]);
  context.globalAlpha = 0.7;
  for (const { unit, kind, radius } of auras.slice(0, mostZones)) {
    traceRing(context, project, unit, radius);
    context.strokeStyle = auraColours[kind];
    context.stroke();
  }
  context.setLineDash([]);
}

/**
 * A shield fades as it weakens.
 * @type {(context: Context, project: Project, moment: Moment, domes: boolean) => void}
 */
function drawShields(context, project, { units, effects: { replay } }, domes) {
  for (const unit of units.filter(({ shield, health }) => shield > 0 && health > 0).slice(0, mostZones)) {
    const radius = replay.data.typeFacts[replay.columns.kind[unit.mover]].shieldRadius;
    context.fillStyle = context.strokeStyle = teamColour(unit.team);
    traceRing(context, project, unit, radius);
    context.globalAlpha = 0.16 * unit.shield;
    context.fill();
    for (const bearing of domes ? [0, Math.PI / 3, (2 * Math.PI) / 3] : []) {
      const [east, north] = [radius * Math.sin(bearing), radius * Math.cos(bearing)];
      traceArc(context, project, (cos, sin) => [unit.x + east * cos, unit.y + north * cos, unit.z + radius * sin],
        unit.domain === "air" ? 2 * Math.PI : Math.PI);
    }
    context.globalAlpha = 0.25 + 0.55 * unit.shield;
    context.stroke();
  }
}

/** @type {(context: Context, project: Project, moment: Moment) => void} */
function drawPulses(context, project, { time, effects: { replay } }) {
  const { pulseTime: times, pulseX, pulseY, pulseZ, pulseRadius, pulseStuns } = replay.columns;
  const metre = replay.data.stepsPerMetre;
  const end = bisectLeft(times, time + 1);
  for (let i = Math.max(bisectLeft(times, time - pulseTime), end - mostZones); i < end; ++i) {
    const centre = { x: pulseX[i] / metre, y: pulseY[i] / metre, z: pulseZ[i] / metre };
    traceRing(context, project, centre, pulseRadius[i] / metre);
    context.fillStyle = context.strokeStyle = pulseStuns[i] ? ink.stun : "#ffa24d";
    context.globalAlpha = Math.max(1 - (time - times[i]) / pulseTime, 0);
    context.stroke();
    context.globalAlpha *= 0.25;
    context.fill();
  }
}

/** @type {(context: Context, project: Project, moment: Moment) => void} */
function drawBeams(context, project, { effects: { replay, beams } }) {
  context.lineWidth = 2;
  for (const { mover, strength } of beams.slice(0, mostZones)) {
    context.beginPath();
    for (const point of [replay.first[mover], replay.first[mover + 1] - 1]) {
      const pixel = project(replay.x[point], replay.y[point], replay.z[point]);
      if (pixel) context.lineTo(pixel[0], pixel[1]);
    }
    context.strokeStyle = teamColour(replay.columns.team[mover]);
    context.globalAlpha = strength;
    context.stroke();
  }
}

/** @type {(context: Context, project: Project, moment: Moment, domes: boolean) => void} */
export function drawZones(context, project, moment, domes) {
  context.save();
  context.lineWidth = 1;
  drawAuras(context, project, moment);
  drawShields(context, project, moment, domes);
  drawPulses(context, project, moment);
  drawBeams(context, project, moment);
  context.restore();
}
