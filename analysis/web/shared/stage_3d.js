// A 3D picture, for the replay and for the console's flight view. Units and names go on a flat canvas over
// it, with the plan view's symbols.
import { Scene, Vector3, WebGLRenderer } from "three";
import { element, freshContext } from "./dom.js";
import { surfaceHeight } from "./ground_3d.js";
import { drawUnit, radians, unitColour } from "./symbols.js";

export class Stage {
  #overlay = element("canvas", { class: "overlay" });
  #point = new Vector3();
  #pixel = [0, 0];
  #size = { width: 0, height: 0 };
  scene = new Scene();

  /**
   * Null where the browser has no WebGL.
   * @param {import("./terrain.js").World} world
   * @param {import("three").PerspectiveCamera} camera
   */
  static create(world, camera) {
    const canvas = element("canvas");
    const quick = canvas.getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    // WebGL in software gets rougher edges.
    const context = quick ?? canvas.getContext("webgl2", { antialias: false });
    return context && new Stage(new WebGLRenderer({ canvas, context, alpha: true }), world, camera, !!quick);
  }

  /**
   * @param {WebGLRenderer} renderer
   * @param {import("./terrain.js").World} world
   * @param {import("three").PerspectiveCamera} camera
   * @param {boolean} quick The drawing is not done in software.
   */
  constructor(renderer, world, camera, quick) {
    this.renderer = renderer;
    this.world = world;
    this.camera = camera;
    this.quick = quick;
    this.root = element("div", { class: "view" }, renderer.domElement, this.#overlay);
  }

  /**
   * Gives the pixel for a point of the world, or null if it is behind the eye. The array is reused.
   * @type {(x: number, y: number, z: number) => number[] | null}
   */
  project = (x, y, z) => {
    const point = this.#point.set(x, y, z).project(this.camera);
    if (Math.abs(point.z) > 1) return null;
    this.#pixel[0] = ((1 + point.x) * this.#size.width) / 2;
    this.#pixel[1] = ((1 - point.y) * this.#size.height) / 2;
    return this.#pixel;
  };

  /** Matches the drawing to its box. False if that has no area. */
  fit() {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (width === 0 || height === 0) return false;
    if (width !== this.#size.width || height !== this.#size.height) {
      this.#size = { width, height };
      this.renderer.setDrawingBufferSize(width, height, window.devicePixelRatio);
      this.camera.aspect = width / height;
    }
    return true;
  }

  /** Draws the scene, and returns the cleared canvas that lies over it. */
  render() {
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    return freshContext(this.#overlay);
  }

  /**
   * An aircraft stands on a line from the ground.
   * @param {CanvasRenderingContext2D} context
   * @param {import("./symbols.js").Unit & {z: number}} unit
   * @param {import("./symbols.js").Labeller} labeller
   */
  drawUnit(context, unit, labeller) {
    const pixel = this.project(unit.x, unit.y, unit.z);
    if (!pixel) return;
    const [x, y] = pixel;
    const foot = unit.domain === "air"
      && this.project(unit.x, unit.y, surfaceHeight(this.world, unit.x, unit.y));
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
