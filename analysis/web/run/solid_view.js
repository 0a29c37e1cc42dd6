// The replay in 3D. Units and names go on a flat canvas over it, with the plan view's symbols.
import { Scene, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { element, freshContext } from "../shared/dom.js";
import { Labeller, drawUnit, radians, unitColour } from "../shared/symbols.js";
import { mostTrailLines } from "./effects.js";
import { frame, stageBox, uprightCamera } from "./framing.js";
import { groundGroup, surfaceHeight } from "./ground_3d.js";
import { Sky } from "./sky_3d.js";
import { drawSelection } from "./view.js";
import { drawZones } from "./zones.js";

export class SolidView {
  #camera = uprightCamera();
  #overlay = element("canvas", { class: "overlay" });
  #point = new Vector3();
  #pixel = [0, 0];
  #size = { width: 0, height: 0 };
  /** The camera keeps the selected mover in the middle. */
  following = false;
  trailBudget = mostTrailLines;

  /**
   * Null where the browser has no WebGL.
   * @param {import("./effects.js").Effects} effects
   * @param {HTMLCanvasElement} ground The map from above.
   * @param {() => void} redraw
   */
  static create(effects, ground, redraw) {
    const canvas = element("canvas");
    const quick = canvas.getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    // WebGL in software gets rougher edges and shorter trails.
    const context = quick ?? canvas.getContext("webgl2", { antialias: false });
    if (!context) return null;
    const view = new SolidView(new WebGLRenderer({ canvas, context, alpha: true }), effects, ground, redraw);
    if (!quick) view.trailBudget /= 8;
    return view;
  }

  /**
   * @param {WebGLRenderer} renderer
   * @param {import("./effects.js").Effects} effects
   * @param {HTMLCanvasElement} ground The map from above.
   * @param {() => void} redraw
   */
  constructor(renderer, effects, ground, redraw) {
    this.renderer = renderer;
    this.world = effects.replay.world;
    this.box = stageBox(effects.replay);
    this.root = element("div", { id: "solid-view", class: "view" }, renderer.domElement, this.#overlay);
    this.sky = new Sky(effects);
    this.scene = new Scene().add(groundGroup(effects.replay, ground), this.sky.group);
    this.controls = new OrbitControls(this.#camera, renderer.domElement);
    const side = this.box.getSize(new Vector3()).length();
    Object.assign(this.controls, { zoomToCursor: true, minDistance: side / 500, maxDistance: 40 * side });
    this.controls.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(this.root);
  }

  /** @type {import("./view.js").Project} */
  project = (x, y, z) => {
    const point = this.#point.set(x, y, z).project(this.#camera);
    if (Math.abs(point.z) > 1) return null;
    this.#pixel[0] = ((1 + point.x) * this.#size.width) / 2;
    this.#pixel[1] = ((1 - point.y) * this.#size.height) / 2;
    return this.#pixel;
  };

  reset() {
    this.box.getCenter(this.controls.target);
    frame(this.#camera, this.box);
    this.controls.update();
  }

  /** @param {import("./view.js").Moment} moment */
  draw(moment) {
    if (!this.#fit()) return;
    if (this.following && moment.selected >= 0) this.#follow(moment);
    const distance = this.controls.getDistance();
    Object.assign(this.#camera, { near: distance / 100, far: 100 * distance + 10 * this.world.width });
    this.#camera.updateProjectionMatrix();
    this.sky.update(moment);
    this.renderer.render(this.scene, this.#camera);

    const context = freshContext(this.#overlay);
    const labeller = new Labeller(context);
    drawZones(context, this.project, moment, true);
    drawSelection(context, this.project, moment);
    for (const unit of moment.units) this.#drawUnit(context, unit, labeller);
    const north = this.project(this.world.width / 2, 1.03 * this.world.depth, this.box.min.z);
    if (north) labeller.add("north", north[0], north[1]);
    labeller.draw();
  }

  /** Matches the drawing to its box. False if that has no area. */
  #fit() {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (width === 0 || height === 0) return false;
    const first = this.#size.width === 0;
    if (width !== this.#size.width || height !== this.#size.height) {
      this.#size = { width, height };
      this.renderer.setDrawingBufferSize(width, height, window.devicePixelRatio);
      this.#camera.aspect = width / height;
    }
    if (first) this.reset();
    return true;
  }

  /** @param {import("./view.js").Moment} moment */
  #follow({ time, selected, effects: { replay } }) {
    if (replay.columns.points[selected] === 0) return;
    const at = [0, 0, 0];
    replay.place(selected, time, at);
    this.#camera.position.sub(this.controls.target);
    this.#camera.position.add(this.controls.target.fromArray(at));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./replay.js").PlacedUnit} unit
   * @param {Labeller} labeller
   */
  #drawUnit(context, unit, labeller) {
    const pixel = this.project(unit.x, unit.y, unit.z);
    if (!pixel) return;
    const [x, y] = pixel;
    const foot = unit.domain === "air" && this.project(unit.x, unit.y, surfaceHeight(this.world, unit.x, unit.y));
    if (foot) {
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(foot[0], foot[1]);
      context.strokeStyle = `${unitColour(unit)}50`;
      context.lineWidth = 1;
      context.stroke();
    }
    const bearing = radians(unit.heading);
    const ahead = this.project(unit.x + Math.sin(bearing), unit.y + Math.cos(bearing), unit.z) ?? [x, y];
    drawUnit(context, unit, x, y, (Math.atan2(ahead[0] - x, y - ahead[1]) * 180) / Math.PI);
    labeller.add(unit.name, x, y);
  }
}
