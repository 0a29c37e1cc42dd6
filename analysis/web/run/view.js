// What the 3D and plan views have in common.
import { ink } from "../shared/palette.js";
import { drawRing } from "../shared/symbols.js";
import { Role } from "./replay.js";

/**
 * @typedef {object} Moment
 * @property {number} time
 * @property {import("./replay.js").PlacedUnit[]} units
 * @property {import("./effects.js").Effects} effects
 * @property {number} selected A mover, or -1.
 */
/**
 * Gives the pixel for a point of the world, or null if it is behind the eye. The array is reused.
 * @typedef {(x: number, y: number, z: number) => number[] | null} Project
 */
/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {(moment: Moment) => void} draw
 * @property {Project} project
 * @property {number} trailBudget How many lines it can draw smoothly.
 * @property {() => void} reset
 */

const reach = 16;

/**
 * The threat or unit nearest the pointer, or -1 if none is close.
 * @type {(view: View, moment: Moment, event: MouseEvent) => number}
 */
export function pick(view, { units, effects }, event) {
  const box = view.root.getBoundingClientRect();
  let best = { mover: -1, distance: reach };
  /** @type {(mover: number, x: number, y: number, z: number) => void} */
  const consider = (mover, x, y, z) => {
    const pixel = view.project(x, y, z);
    if (!pixel) return;
    const distance = Math.hypot(box.left + pixel[0] - event.clientX, box.top + pixel[1] - event.clientY);
    if (distance < best.distance) best = { mover, distance };
  };
  const { count, position } = effects.heads;
  for (let i = 0; i < count; ++i) {
    const mover = effects.headMovers[i];
    if (effects.replay.columns.role[mover] !== Role.threat) continue;
    consider(mover, position[3 * i], position[3 * i + 1], position[3 * i + 2]);
  }
  for (const unit of units) consider(unit.mover, unit.x, unit.y, unit.z);
  return best.mover;
}

/**
 * Draws the selected mover's whole path, and rings it.
 * @type {(context: CanvasRenderingContext2D, project: Project, moment: Moment) => void}
 */
export function drawSelection(context, project, { time, selected, effects: { replay } }) {
  if (selected < 0 || replay.columns.points[selected] === 0) return;
  context.beginPath();
  let joined = false;
  for (let point = replay.first[selected]; point < replay.first[selected + 1]; ++point) {
    const pixel = project(replay.x[point], replay.y[point], replay.z[point]);
    if (pixel) context[joined ? "lineTo" : "moveTo"](pixel[0], pixel[1]);
    joined = pixel !== null;
  }
  context.strokeStyle = `${ink.selected}b0`;
  context.lineWidth = 1.25;
  context.setLineDash([5, 4]);
  context.stroke();
  context.setLineDash([]);
  const at = [0, 0, 0];
  replay.place(selected, time, at);
  const pixel = project(at[0], at[1], at[2]);
  if (pixel) drawRing(context, pixel[0], pixel[1], 10, replay.isLive(selected, time) ? ink.selected : ink.dim);
}
