// The replay in 3D. Units and names go on a flat canvas over it, with the plan view's symbols.
import { quantile } from "d3-array";
import { Box3, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { element, freshContext } from "../shared/dom.js";
import { Labeller, drawUnit, radians, unitColour } from "../shared/symbols.js";
import { mostTrailLines } from "./effects.js";
import { groundGroup, surfaceHeight } from "./ground_3d.js";
import { Sky } from "./sky_3d.js";
import { drawSelection } from "./view.js";

/** @typedef {import("./replay.js").Replay} Replay */

/** From the middle of the battle toward the eye: south-east, and a little above. */
const viewpoint = new Vector3(0.84, -0.42, 0.4).normalize();

/**
 * The map, stretched toward the bulk of the flying. High and distant arcs are left to run out of it.
 * @param {Replay} replay
 */
function stageBox({ world, x, y, z }) {
  const side = Math.max(world.width, world.depth);
  const step = Math.ceil(z.length / 5000);
  /** @type {(values: Float32Array, share: number) => number} */
  const bulk = (values, share) => quantile(values.filter((_, i) => i % step === 0), share) ?? 0;
  const floor = surfaceHeight(world, world.width / 2, world.depth / 2);
  const map = new Box3(new Vector3(0, 0, floor), new Vector3(world.width, world.depth, floor));
  const most = map.clone().expandByVector(new Vector3(0.25 * side, 0.25 * side, 0.45 * side));
  for (const share of [0.1, 0.9]) map.expandByPoint(new Vector3(bulk(x, share), bulk(y, share), bulk(z, share)));
  return map.intersect(most);
}

export class SolidView {
  #camera = new PerspectiveCamera(38);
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
    this.scene = new Scene().add(groundGroup(this.world, ground), this.sky.group);
    this.#camera.up.set(0, 0, 1);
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
    const radius = this.box.getSize(new Vector3()).length() / 2;
    const across = Math.tan(radians(this.#camera.fov / 2)) * Math.min(this.#camera.aspect, 1.5);
    this.box.getCenter(this.controls.target);
    this.controls.target.z -= 0.1 * radius;
    this.#camera.position.copy(this.controls.target).addScaledVector(viewpoint, (1.05 * radius) / across);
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
