// Map symbols. Each is drawn at a point of a canvas, in pixels.
import { classColour, ink, teamColour } from "./palette.js";

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {string} name
 * @property {number} team
 * @property {string} domain ground, sea or air.
 * @property {number} x
 * @property {number} y
 * @property {number} heading Degrees clockwise from north.
 * @property {number} health
 * @property {boolean} [disabled] Without it, the stock rule is assumed: disabled at half health.
 * @property {boolean} [stunned]
 * @property {boolean} radarOn
 * @property {number} radarRange 0 with no radar.
 * @property {number} radarArc Degrees, centred on the heading.
 */
/** @typedef {CanvasRenderingContext2D} Context */

/** @type {Record<string, number[][]>} */
const outlines = {
  ground: [[-1, -0.75], [1, -0.75], [1, 0.75], [-1, 0.75]],
  sea: [[0, -1.5], [0.7, -0.3], [0.6, 1.2], [-0.6, 1.2], [-0.7, -0.3]],
  air: [[0, -1.4], [1.1, 1], [0, 0.4], [-1.1, 1]],
  TBM: [[-1, -0.8], [1, -0.8], [0, 1.1]],
  RAM: [[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]],
  "CM/PGM": [[0, -1.1], [1.1, 0], [0, 1.1], [-1.1, 0]],
  AIR: [[-1, 0.8], [1, 0.8], [0, -1.1]],
  UNK: [[-0.5, -0.9], [0.5, -0.9], [1, 0], [0.5, 0.9], [-0.5, 0.9], [-1, 0]],
};

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @param {Unit} unit */
export const unitColour = (unit) => (unit.health > 0 ? teamColour(unit.team) : ink.wreck);

/** @param {Unit} unit */
export const isScanning = (unit) => unit.radarOn && unit.radarRange > 0 && unit.health > 0;

/** @type {(context: Context, outline: number[][], x: number, y: number, turn?: number) => void} */
function trace(context, outline, x, y, turn = 0) {
  const cos = 5 * Math.cos(turn);
  const sin = 5 * Math.sin(turn);
  context.beginPath();
  for (const [u, v] of outline) context.lineTo(x + u * cos - v * sin, y + u * sin + v * cos);
  context.closePath();
}

/**
 * A sound unit is filled, a disabled one hollow and a destroyed one grey. A stunned one is ringed.
 * @param {Context} context
 * @param {Unit} unit
 * @param {number} x
 * @param {number} y
 * @param {number} [heading] Degrees clockwise from the top of the canvas.
 */
export function drawUnit(context, unit, x, y, heading = unit.heading) {
  trace(context, outlines[unit.domain] ?? outlines.ground, x, y, unit.domain === "ground" ? 0 : radians(heading));
  const sound = unit.health > 0 && !(unit.disabled ?? unit.health <= 50);
  context.fillStyle = sound ? unitColour(unit) : ink.back;
  context.strokeStyle = sound ? ink.back : unitColour(unit);
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
  if (unit.stunned && unit.health > 0) drawRing(context, x, y, 9, ink.stun);
}

/**
 * A firm track is filled, and any other hollow.
 * @type {(context: Context, trackClass: string, firm: boolean, x: number, y: number) => void}
 */
export function drawTrack(context, trackClass, firm, x, y) {
  trace(context, outlines[trackClass] ?? outlines.UNK, x, y);
  context.fillStyle = context.strokeStyle = classColour(trackClass);
  context.lineWidth = 1.25;
  if (firm) context.fill();
  else context.stroke();
}

/** @type {(context: Context, unit: Unit, x: number, y: number, pixelsPerMetre: number) => void} */
export function drawSector(context, unit, x, y, pixelsPerMetre) {
  const middle = radians(unit.heading - 90);
  const half = radians(unit.radarArc / 2);
  context.beginPath();
  if (unit.radarArc < 360) context.moveTo(x, y);
  context.arc(x, y, unit.radarRange * pixelsPerMetre, middle - half, middle + half);
  context.closePath();
  context.fillStyle = `${teamColour(unit.team)}0d`;
  context.strokeStyle = `${teamColour(unit.team)}66`;
  context.lineWidth = 1;
  context.fill();
  context.stroke();
}

/** @type {(context: Context, x: number, y: number, radius: number, colour: string) => void} */
export function drawRing(context, x, y, radius, colour) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = colour;
  context.lineWidth = 1.5;
  context.stroke();
}

/** Puts names beside symbols, leaving out any that would cover an earlier one. Make one for each drawing. */
export class Labeller {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    context.font = "11px system-ui, sans-serif";
    /** @type {{text: string, x: number, y: number, width: number}[]} */
    this.placed = [];
  }

  /** @type {(text: string, x: number, y: number) => void} */
  add(text, x, y) {
    const { context, placed } = this;
    const onCanvas = x > 0 && y > 0 && x < context.canvas.clientWidth && y < context.canvas.clientHeight;
    if (!onCanvas || placed.length >= 60) return;
    const width = Math.min(context.measureText(text).width, 160) + 14;
    if (placed.some((box) => Math.abs(box.y - y) < 13 && x < box.x + box.width && box.x < x + width)) return;
    placed.push({ text, x, y, width });
  }

  /** Call it after the last symbol, so that none hides a name. */
  draw() {
    const { context } = this;
    Object.assign(context, { fillStyle: ink.text, strokeStyle: `${ink.back}b0`, lineWidth: 3, lineJoin: "round" });
    for (const { text, x, y } of this.placed) {
      context.strokeText(text, x + 9, y + 4, 160);
      context.fillText(text, x + 9, y + 4, 160);
    }
  }
}
