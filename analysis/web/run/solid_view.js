// The replay in 3D.
import { Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { groundGroup } from "../shared/ground_3d.js";
import { Sky } from "../shared/sky_3d.js";
import { Stage } from "../shared/stage_3d.js";
import { Labeller } from "../shared/symbols.js";
import { mostTrailLines } from "./effects.js";
import { frame, stageBox, uprightCamera } from "./framing.js";
import { drawSelection } from "./view.js";
import { drawZones } from "./zones.js";

export class SolidView {
  #framed = false;
  /** The camera keeps the selected mover in the middle. */
  following = false;

  /**
   * Null where the browser has no WebGL.
   * @param {import("./effects.js").Effects} effects
   * @param {HTMLCanvasElement} ground The map from above.
   * @param {() => void} redraw
   */
  static create(effects, ground, redraw) {
    const stage = Stage.create(effects.replay.world, uprightCamera());
    return stage && new SolidView(stage, effects, ground, redraw);
  }

  /**
   * @param {Stage} stage
   * @param {import("./effects.js").Effects} effects
   * @param {HTMLCanvasElement} ground The map from above.
   * @param {() => void} redraw
   */
  constructor(stage, effects, ground, redraw) {
    const { world, data } = effects.replay;
    this.stage = stage;
    this.project = stage.project;
    this.trailBudget = stage.quick ? mostTrailLines : mostTrailLines / 8;
    this.box = stageBox(effects.replay);
    this.root = Object.assign(stage.root, { id: "solid-view" });
    this.sky = new Sky(effects, data.teams);
    stage.scene.add(groundGroup(world, data.clouds, ground), this.sky.group);
    this.controls = new OrbitControls(stage.camera, stage.renderer.domElement);
    const side = this.box.getSize(new Vector3()).length();
    Object.assign(this.controls, { zoomToCursor: true, minDistance: side / 500, maxDistance: 40 * side });
    this.controls.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(this.root);
  }

  reset() {
    this.box.getCenter(this.controls.target);
    frame(this.stage.camera, this.box);
    this.controls.update();
  }

  /** @param {import("./view.js").Moment} moment */
  draw(moment) {
    const { stage } = this;
    if (!stage.fit()) return;
    if (!this.#framed) this.reset();
    this.#framed = true;
    if (this.following && moment.selected >= 0) this.#follow(moment);
    const distance = this.controls.getDistance();
    Object.assign(stage.camera, { near: distance / 100, far: 100 * distance + 10 * stage.world.width });
    this.sky.update(moment.units);

    const context = stage.render();
    const labeller = new Labeller(context);
    drawZones(context, this.project, moment, true);
    drawSelection(context, this.project, moment);
    for (const unit of moment.units) stage.drawUnit(context, unit, labeller);
    const north = this.project(stage.world.width / 2, 1.03 * stage.world.depth, this.box.min.z);
    if (north) labeller.add("north", north[0], north[1]);
    labeller.draw();
  }

  /** @param {import("./view.js").Moment} moment */
  #follow({ time, selected, effects: { replay } }) {
    if (replay.columns.points[selected] === 0) return;
    const at = [0, 0, 0];
    replay.place(selected, time, at);
    this.stage.camera.position.sub(this.controls.target);
    this.stage.camera.position.add(this.controls.target.fromArray(at));
  }
}
