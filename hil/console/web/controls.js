// The choice of unit, and the switches for it or for the whole team.
import { byId, element, setText } from "../../../analysis/web/shared/dom.js";
import { words } from "../../../analysis/web/shared/format.js";
import { hasLauncher, isParked, isWorking, takesOrders } from "./units.js";
import { button, children, disable, fillMenu, reveal, setPressed, write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Unit} Unit */

/** @param {number} [id] 0 for the whole team. */
const address = (id) => (id ? `#${id}` : "");

export class Controls {
  #unit = byId("unit", HTMLSelectElement);
  #raid = byId("raid", HTMLSelectElement);
  #facing = byId("facing", HTMLInputElement);
  /** What was last shown, so that the slider is left alone while the player moves it. */
  #shownFacing = -1;
  #dragging = false;
  /** @type {string[]} */
  #switches = [];
  #first = true;

  /** @param {import("./order_buttons.js").OrderButtons} orders */
  constructor(orders) {
    this.orders = orders;
    /** @type {(id: string, actions: string[], line: (on: number) => string) => void} */
    const forUnit = (id, actions, line) => {
      const control = () => ({ actions, unit: this.unit });
      orders.bind(button(id), control, (on, { unit }) => `${line(on)} ${address(unit)}`);
    };
    forUnit("hold", ["hold_fire", "weapons_free"], (on) => `SET HOLD_FIRE ${on}`);
    forUnit("radar", ["radar"], (on) => `SET RADAR ${on}`);
    forUnit("join", ["join"], () => "SET JOINED 1");
    forUnit("leave", ["leave"], () => "SET JOINED 0");
    const raid = () => ({ actions: ["raid"], name: this.#raid.selectedOptions[0]?.textContent ?? "" });
    orders.bind(button("call-raid"), raid, () => `RAID ${this.#raid.value}`);
    this.#facing.addEventListener("input", () =>
      orders.send(`SET FACING ${this.#facing.value} ${address(this.unit)}`));
    this.#facing.addEventListener("pointerdown", () => (this.#dragging = true));
    addEventListener("pointerup", () => (this.#dragging = false));
  }

  /** The id of the unit that the controls work, or 0 for the whole team. */
  get unit() {
    return Number(this.#unit.value.slice(1));
  }

  set unit(id) {
    this.#unit.value = address(id);
  }

  /** @param {State} state */
  show(state) {
    const { units, raids } = state;
    this.#showMenu(units);
    const meant = units.filter(({ id, health }) => health > 0 && (id === this.unit || this.unit === 0));
    this.#showSwitches(meant, state);
    this.#showRadars(meant);
    this.#showDoctrine(state);
    fillMenu(this.#raid, raids.map((name, i) => [`#${i + 1}`, name]));
    reveal("raid-row", raids.length > 0);
    reveal("radar", units.some(({ radarRange }) => radarRange > 0));
    reveal("facing-row", units.some(({ radarRange, radarArc }) => radarRange > 0 && radarArc < 360));
    reveal("network-row", units.some(({ joined }) => joined !== undefined));
    reveal("doctrine-row", state.switches.length > 0 && units.some(hasLauncher));
  }

  /**
   * A unit that has left stays chosen, or its orders would go to the whole team.
   * @param {Unit[]} units
   */
  #showMenu(units) {
    /** @type {[string, string][]} */
    const choices = [["", "Whole team"]];
    for (const { id, name } of units) choices.push([address(id), name]);
    const gone = this.unit !== 0 && !units.some(({ id }) => id === this.unit);
    fillMenu(this.#unit, gone ? [...choices, [this.#unit.value, "(it is gone)"]] : choices);
    const able = units.filter(takesOrders);
    if (this.#first && able.length === 1) this.unit = able[0].id;
    this.#first = false;
  }

  /**
   * @param {Unit[]} meant The live units that an order would go to.
   * @param {State} state
   */
  #showSwitches(meant, { holdFire }) {
    const unit = this.unit ? meant.at(0) : undefined;
    const holding = this.unit ? Boolean(unit?.holdFire) : holdFire;
    setPressed(button("hold"), holding);
    disable(button("hold"), (!meant.some(takesOrders) && "It has nothing to hold")
      || (holding && meant.some(isParked) && "A helicopter must lift off before its weapons are freed"));
    const outside = unit?.joined === undefined && "Choose a radar, launcher, gun or command post";
    disable(button("join"), outside || (unit?.joined && "It has joined"));
    disable(button("leave"), outside || (!unit?.joined && "It has left"));
  }

  /** @param {Unit[]} meant */
  #showRadars(meant) {
    const radars = meant.filter((unit) => unit.radarRange > 0 && isWorking(unit));
    const sector = radars.find(({ radarArc }) => radarArc < 360);
    setPressed(button("radar"), radars.some(({ radarOn }) => radarOn));
    disable(button("radar"), (radars.length === 0 && "It has no working radar")
      || (radars.every(({ holdFire }) => holdFire) && "A radar stays off while it holds fire"));
    for (const control of [this.#facing, button("point")]) {
      disable(control, !sector && "It has no radar to turn");
    }
    const wanted = this.orders.waiting({ actions: ["face"], unit: this.unit })?.heading;
    const facing = (Math.round(wanted ?? sector?.heading ?? 0) + 360) % 360;
    write("facing-value", sector ? `${facing}°` : "–");
    if (facing === this.#shownFacing || this.#dragging) return;
    this.#facing.valueAsNumber = this.#shownFacing = facing;
  }

  /** @param {State} state */
  #showDoctrine({ switches }) {
    this.#switches = switches.map(({ name }) => name);
    const toggles = children(byId("switches", HTMLElement), switches.length, (i) => {
      const toggle = element("button");
      const control = () => ({ actions: ["doctrine"], name: this.#switches[i] });
      this.orders.bind(toggle, control, (on) => `SET SWITCH #${i + 1} ${on}`);
      return toggle;
    });
    toggles.forEach((toggle, i) => {
      setText(toggle, words(switches[i].name));
      setPressed(toggle, switches[i].on);
    });
  }
}
