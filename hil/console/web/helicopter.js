// The helicopter's part of the page: its view, its instruments, and the keys and buttons that fly it.
import { byId } from "../../../analysis/web/shared/dom.js";
import { FlightView } from "./flight_view.js";
import { Instruments } from "./instruments.js";
import { Stick, isPlainKey } from "./stick.js";
import { isParked } from "./units.js";
import { button, disable, reveal, setPressed } from "./widgets.js";

/** @type {Record<string, string>} */
const shortcuts = { KeyL: "land", KeyH: "hover", KeyC: "decoy" };

export class Helicopter {
  /**
   * Made when there is first a helicopter. Null where the browser has no WebGL.
   * @type {FlightView | null | undefined}
   */
  #view;
  #id = 0;

  /**
   * @param {import("./api.js").World} world
   * @param {HTMLCanvasElement} ground The map from above.
   * @param {import("./order_buttons.js").OrderButtons} orders
   */
  constructor(world, ground, orders) {
    this.world = world;
    this.ground = ground;
    this.stick = new Stick(orders.send);
    this.instruments = new Instruments(world);
    /** @type {(id: string, actions: string[], line: (on: number) => string) => void} */
    const bind = (id, actions, line) =>
      orders.bind(button(id), () => ({ actions, unit: this.#id }), (on, { unit }) => `${line(on)} #${unit}`);
    bind("land", ["hold_fire", "weapons_free"], (on) => `SET HOLD_FIRE ${on}`);
    bind("hover", ["hover"], () => "HOVER");
    bind("decoy", ["decoy"], () => "DECOY");
    addEventListener("keydown", (event) => {
      if (!shortcuts[event.code] || !this.stick.unit || !isPlainKey(event)) return;
      event.preventDefault();
      if (!event.repeat) button(shortcuts[event.code]).click();
    });
  }

  /**
   * @param {import("./api.js").State} state
   * @param {number} chosen The id of the unit to fly, if it is a helicopter. Otherwise the last one stays.
   * @param {boolean} connected
   */
  show(state, chosen, connected) {
    const all = state.units.filter(({ helicopter }) => helicopter);
    const unit = all.find(({ id }) => id === chosen) ?? all.find(({ id }) => id === this.#id)
      ?? all.find(({ health }) => health > 0) ?? all.at(0);
    this.#id = unit?.id ?? 0;
    this.stick.unit = unit && unit.health > 0 && connected ? unit.id : 0;
    for (const panel of ["cockpit", "helicopter"]) reveal(panel, Boolean(unit));
    if (!unit) return;
    const lost = unit.health <= 0 && "It is destroyed";
    setPressed(button("land"), unit.holdFire);
    disable(button("land"), lost || (isParked(unit) && "Lift off first, or the ground will wreck it"));
    disable(button("hover"), lost);
    disable(button("decoy"), lost || (unit.state === "stunned" && "It is stunned"));
    this.instruments.show(state, unit);
    if (this.#view === undefined) {
      this.#view = FlightView.create(this.world, this.ground);
      if (this.#view) byId("cockpit", HTMLElement).prepend(this.#view.stage.root);
      reveal("no-webgl", !this.#view);
    }
    this.#view?.show(state, unit);
  }
}
