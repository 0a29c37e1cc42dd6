// The map from above: the replay's plan view and the console's radar scope. Drag pans and the wheel zooms.
import { ticks } from "d3-array";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { freshContext } from "./dom.js";
import { classColour, ink } from "./palette.js";
import { Labeller, drawRing, drawSector, drawTrack, drawUnit, isScanning } from "./symbols.js";
import { terrainImage } from "./terrain.js";

/** @typedef {import("./symbols.js").Unit} Unit */
/** @typedef {import("./terrain.js").World} World */
/**
 * @typedef {object} Track
 * @property {number} id
 * @property {string} trackClass AIR, NCT, UNK, CM/PGM, RAM or TBM.
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {boolean} firm
 * @property {boolean} [selfDefence]
 */
/** @typedef {{id: number, track: number, x: number, y: number}} Missile */
/**
 * @typedef {object} Scene
 * @property {readonly Unit[]} units
 * @property {readonly Track[]} [tracks]
 * @property {readonly Missile[]} [missiles]
 * @property {number} [selected] The id of a unit or track to ring.
 * @property {(context: CanvasRenderingContext2D) => void} [layer] Draws between the sectors and the symbols.
 */

const leaderSeconds = 1.5;
const mostSectors = 64;
const pickPixels = 14;

export class PlanView {
  /** @type {Scene} */
  #scene = { units: [] };
  #zoomed = zoomIdentity;
  /** @type {import("d3-zoom").ZoomBehavior<HTMLCanvasElement, unknown>} */
  #zoom = zoom();
  #origin = { x: 0, y: 0 };
  /** Pixels to a world metre. */
  scale = 1;

  /**
   * @param {HTMLCanvasElement} canvas It fills its parent, which must have a size of its own.
   * @param {World} world
   */
  constructor(canvas, world) {
    this.canvas = canvas;
    this.world = world;
    this.ground = terrainImage(world);
    canvas.classList.add("plan");
    this.#zoom.scaleExtent([0.02, 100]).clickDistance(4).on("zoom", (event) => {
      this.#zoomed = event.transform;
      this.draw(this.#scene);
    });
    select(canvas).call(this.#zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => this.draw(this.#scene)).observe(canvas);
  }

  /** Shows the whole map again. */
  reset() {
    select(this.canvas).call(this.#zoom.transform, zoomIdentity);
  }

  /** @param {number} x East, wm. */
  pixelX(x) {
    return this.#origin.x + x * this.scale;
  }

  /** @param {number} y North, wm. */
  pixelY(y) {
    return this.#origin.y - y * this.scale;
  }

  /**
   * The point on the map under the pointer.
   * @param {MouseEvent} event
   */
  pointAt({ offsetX, offsetY }) {
    return { x: (offsetX - this.#origin.x) / this.scale, y: (this.#origin.y - offsetY) / this.scale };
  }

  /**
   * The id of the track or unit under the pointer, or 0.
   * @param {MouseEvent} event
   */
  pick({ offsetX, offsetY }) {
    let best = { id: 0, distance: pickPixels };
    for (const { id, x, y } of [...(this.#scene.tracks ?? []), ...this.#scene.units]) {
      const distance = Math.hypot(this.pixelX(x) - offsetX, this.pixelY(y) - offsetY);
      if (distance < best.distance) best = { id, distance };
    }
    return best.id;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    if (this.canvas.clientWidth === 0) return;
    const { units, tracks = [], missiles = [] } = scene;
    const context = freshContext(this.canvas);
    this.#fit();
    this.#drawGround(context);
    for (const unit of units.filter(isScanning).slice(0, mostSectors)) {
      drawSector(context, unit, this.pixelX(unit.x), this.pixelY(unit.y), this.scale);
    }
    scene.layer?.(context);
    const labeller = new Labeller(context);
    for (const unit of units) {
      drawUnit(context, unit, this.pixelX(unit.x), this.pixelY(unit.y));
      labeller.add(unit.name, this.pixelX(unit.x), this.pixelY(unit.y));
    }
    this.#drawMissiles(context, missiles, tracks);
    for (const track of tracks) this.#drawTrack(context, track, labeller);
    labeller.draw();
    const selected = [...tracks, ...units].find(({ id }) => id === scene.selected);
    if (selected) drawRing(context, this.pixelX(selected.x), this.pixelY(selected.y), 11, ink.selected);
  }

  #fit() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, depth } = this.world;
    const whole = 0.92 * Math.min(clientWidth / width, clientHeight / depth);
    const [x, y] = this.#zoomed.apply([(clientWidth - whole * width) / 2, (clientHeight + whole * depth) / 2]);
    this.#origin = { x, y };
    this.scale = whole * this.#zoomed.k;
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawGround(context) {
    const { width, depth } = this.world;
    const [left, top] = [this.pixelX(0), this.pixelY(depth)];
    context.drawImage(this.ground, left, top, width * this.scale, depth * this.scale);
    context.font = "10px system-ui, sans-serif";
    context.fillStyle = ink.dim;
    for (const x of ticks(0, width, 6)) {
      this.#line(context, { x, y: 0 }, { x, y: depth }, "#ffffff12");
      context.fillText(String(x), this.pixelX(x) - 3 * String(x).length, this.pixelY(0) + 12);
    }
    for (const y of ticks(0, depth, 6)) {
      this.#line(context, { x: 0, y }, { x: width, y }, "#ffffff12");
      const start = Math.max(left - 6 - context.measureText(String(y)).width, 2);
      if (y > 0) context.fillText(String(y), start, this.pixelY(y) + 3);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{x: number, y: number}} from
   * @param {{x: number, y: number}} to
   * @param {string} colour
   */
  #line(context, from, to, colour) {
    context.beginPath();
    context.moveTo(this.pixelX(from.x), this.pixelY(from.y));
    context.lineTo(this.pixelX(to.x), this.pixelY(to.y));
    context.strokeStyle = colour;
    context.lineWidth = 1;
    context.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {readonly Missile[]} missiles
   * @param {readonly Track[]} tracks
   */
  #drawMissiles(context, missiles, tracks) {
    const byId = new Map(tracks.map((track) => [track.id, track]));
    context.fillStyle = ink.interceptor;
    for (const missile of missiles) {
      const track = byId.get(missile.track);
      if (track) this.#line(context, missile, track, `${ink.interceptor}40`);
      context.fillRect(this.pixelX(missile.x) - 2, this.pixelY(missile.y) - 2, 4, 4);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Track} track
   * @param {Labeller} labeller
   */
  #drawTrack(context, track, labeller) {
    const [x, y] = [this.pixelX(track.x), this.pixelY(track.y)];
    const ahead = { x: track.x + leaderSeconds * track.vx, y: track.y + leaderSeconds * track.vy };
    this.#line(context, track, ahead, `${classColour(track.trackClass)}99`);
    drawTrack(context, track.trackClass, track.firm, x, y);
    if (track.selfDefence) drawRing(context, x, y, 8, ink.bad);
    labeller.add(String(track.id), x, y);
  }
}
