// The view from behind the helicopter, drawn with the replay's ground, sky and symbols.
import { Color, Fog, PerspectiveCamera } from "three";
import { groundGroup, surfaceHeight } from "../../../analysis/web/shared/ground_3d.js";
import { ink, teamColour } from "../../../analysis/web/shared/palette.js";
import { Sky } from "../../../analysis/web/shared/sky_3d.js";
import { Stage } from "../../../analysis/web/shared/stage_3d.js";
import { Labeller, drawRing, drawTrack, radians } from "../../../analysis/web/shared/symbols.js";
import {
  Vertices, impactTint, interceptTint, interceptorTint,
} from "../../../analysis/web/shared/vertices.js";
import { edgeFence, helicopterModel } from "./flight_models.js";
import { aimedAt, asSymbol, rangeTo } from "./units.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Unit} Unit */
/** @typedef {import("./api.js").World} World */

const haze = "#2c4460";
const eye = { behind: 30, above: 20, ahead: 50 };
const burstSeconds = 1.4;
const tracerSeconds = 0.15;
/** Between two states the picture moves on by itself, for this long at most. */
const mostCoastSeconds = 0.15;
/** As many as a state can list. */
const mostShots = 1000;

/**
 * @template {import("./api.js").Mover} Mover
 * @param {Mover} mover
 * @param {number} seconds
 */
const coasted = (mover, seconds) => ({
  ...mover, x: mover.x + seconds * mover.vx, y: mover.y + seconds * mover.vy, z: mover.z + seconds * mover.vz,
});

export class FlightView {
  #effects = {
    trails: new Vertices(2 * mostShots), heads: new Vertices(mostShots), bursts: new Vertices(mostShots),
  };
  /** @type {{state: State, unit: Unit, turnRate: number, since: number} | undefined} */
  #latest;
  #frame = 0;

  /**
   * Null where the browser has no WebGL.
   * @param {World} world
   * @param {HTMLCanvasElement} ground The map from above.
   */
  static create(world, ground) {
    const camera = new PerspectiveCamera(70, 1, 1, 2 * Math.hypot(world.width, world.depth));
    camera.up.set(0, 0, 1);
    const stage = Stage.create(world, camera);
    return stage && new FlightView(stage, world, ground);
  }

  /**
   * @param {Stage} stage
   * @param {World} world
   * @param {HTMLCanvasElement} ground
   */
  constructor(stage, world, ground) {
    this.stage = stage;
    this.sky = new Sky(this.#effects, world.teams);
    this.model = helicopterModel(teamColour(world.teams.indexOf(world.player)));
    stage.scene.background = new Color(haze);
    stage.scene.fog = new Fog(haze, 200, 2200);
    stage.scene.add(groundGroup(world, world.clouds, ground), edgeFence(world));
    stage.scene.add(this.sky.group, this.model.group);
    new ResizeObserver(() => this.#redraw()).observe(stage.root);
  }

  /**
   * @param {State} state
   * @param {Unit} unit
   */
  show(state, unit) {
    const last = this.#latest;
    if (last?.state.tick === state.tick && last.unit.id === unit.id) {
      last.state = state;
      return;
    }
    const turn = last?.unit.id === unit.id ? ((unit.heading - last.unit.heading + 540) % 360) - 180 : 0;
    const turnRate = last && turn ? turn / (state.time - last.state.time) : 0;
    this.#latest = { state, unit, turnRate, since: performance.now() };
    this.#redraw();
  }

  #redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (!this.#latest || !this.stage.fit()) return;
      const { state, unit, turnRate, since } = this.#latest;
      // Drawing in software is too slow for more frames than there are states.
      const coasts = this.stage.quick && !state.paused && !state.ended;
      const waited = (performance.now() - since) / 1000;
      const seconds = coasts ? state.speed * Math.min(waited, mostCoastSeconds) : 0;
      this.#draw(state, { ...coasted(unit, seconds), heading: unit.heading + seconds * turnRate }, seconds);
      if (coasts && waited < mostCoastSeconds) this.#redraw();
    });
  }

  /** @type {(state: State, unit: Unit, seconds: number) => void} */
  #draw(state, unit, seconds) {
    const { stage } = this;
    const [east, north] = [Math.sin(radians(unit.heading)), Math.cos(radians(unit.heading))];
    const [x, y] = [unit.x - eye.behind * east, unit.y - eye.behind * north];
    const lowest = surfaceHeight(stage.world, x, y) + eye.above / 2;
    stage.camera.position.set(x, y, Math.max(unit.z + eye.above, lowest));
    stage.camera.lookAt(unit.x + eye.ahead * east, unit.y + eye.ahead * north, unit.z - eye.above / 2);
    this.model.place(unit);
    this.#fillSky(state, seconds);
    this.sky.update([]);

    const context = stage.render();
    const labeller = new Labeller(context);
    for (const other of [...state.enemies, ...state.units.filter(({ id }) => id !== unit.id)]) {
      const range = rangeTo(other, unit);
      const placed = { ...asSymbol(coasted(other, seconds)), name: `${other.name} ${range.toFixed(0)}` };
      stage.drawUnit(context, placed, labeller);
      const pixel = other.id === aimedAt(unit) && stage.project(placed.x, placed.y, placed.z);
      if (pixel) drawRing(context, pixel[0], pixel[1], 13, ink.good);
    }
    for (const track of state.tracks) {
      const pixel = stage.project(track.x, track.y, track.z);
      if (pixel) drawTrack(context, track.trackClass, track.firm, pixel[0], pixel[1]);
    }
    labeller.draw();
  }

  /** @type {(state: State, seconds: number) => void} */
  #fillSky({ shots, impacts, decoys, time }, seconds) {
    const { trails, heads, bursts } = this.#effects;
    trails.count = heads.count = bursts.count = 0;
    for (const shot of shots) {
      const [head, tail] = [coasted(shot, seconds), coasted(shot, seconds - tracerSeconds)];
      heads.push(head.x, head.y, head.z, interceptorTint, 1);
      trails.push(head.x, head.y, head.z, interceptorTint, 1);
      trails.push(tail.x, tail.y, tail.z, interceptorTint, 0.2);
    }
    /** @type {(flashes: import("./api.js").Flash[], tint: number) => void} */
    const burst = (flashes, tint) => {
      for (const { x, y, z, time: start } of flashes) {
        const strength = 1 - (time + seconds - start) / burstSeconds;
        if (strength > 0) bursts.push(x, y, z, tint, Math.min(strength, 1));
      }
    };
    burst(impacts, impactTint);
    burst(decoys, interceptTint);
  }
}
