// The buttons. Each sends a line, and shows the battle's state rather than its own last click.
import { byId, element, setText } from "../../../analysis/web/shared/dom.js";
import { button, children, fillMenu, isPressed, setPressed } from "./widgets.js";

/** @typedef {import("./api.js").State} State */

const speeds = [0.25, 0.5, 1, 2, 4, 8, 16];

export class Controls {
  #unit = byId("unit", HTMLSelectElement);
  #speed = byId("speed", HTMLSelectElement);
  #raid = byId("raid", HTMLSelectElement);
  #facing = byId("facing", HTMLInputElement);
  /** What was last shown, so that a menu or slider is left alone while the player moves it. */
  #shown = { speed: 0, facing: -1 };
  #dragging = false;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {(id: string, line: (flipped: number) => string) => void} */
    const onClick = (id, line) => {
      button(id).addEventListener("click", () => send(line(Number(!isPressed(button(id))))));
    };
    onClick("pause", (on) => `SET PAUSE ${on}`);
    onClick("step", () => "STEP");
    onClick("hold", (on) => `SET HOLD_FIRE ${on} ${this.#unit.value}`);
    onClick("radar", (on) => `SET RADAR ${on} ${this.#unit.value}`);
    onClick("join", () => `SET JOINED 1 ${this.#unit.value}`);
    onClick("leave", () => `SET JOINED 0 ${this.#unit.value}`);
    onClick("call-raid", () => `RAID ${this.#raid.value}`);
    const support = button("fire-support");
    support.addEventListener("click", () => setPressed(support, !isPressed(support)));
    this.#speed.addEventListener("change", () => send(`SET SPEED ${this.#speed.value}`));
    this.#facing.addEventListener("input", () => send(`SET FACING ${this.#facing.value} ${this.#unit.value}`));
    this.#facing.addEventListener("pointerdown", () => (this.#dragging = true));
    addEventListener("pointerup", () => (this.#dragging = false));
  }

  /** The id of the unit that the controls work, or 0 for the whole team. */
  get unit() {
    return Number(this.#unit.value.slice(1));
  }

  set unit(id) {
    this.#unit.value = id ? `#${id}` : "";
  }

  /**
   * Calls fire support onto a point if its button is armed, and says whether it did.
   * @param {{x: number, y: number}} point
   */
  fireAt({ x, y }) {
    if (!isPressed(button("fire-support"))) return false;
    setPressed(button("fire-support"), false);
    this.send(`FIRE_SUPPORT ${Math.round(x)} ${Math.round(y)}`);
    return true;
  }

  /** @param {State} state */
  show(state) {
    setPressed(button("pause"), state.paused);
    if (state.speed !== this.#shown.speed) {
      const offered = [...new Set([...speeds, state.speed])].sort((a, b) => a - b);
      fillMenu(this.#speed, offered.map((speed) => [String(speed), `× ${speed}`]), String(state.speed));
      this.#shown.speed = state.speed;
    }
    fillMenu(this.#raid, state.raids.map((name, i) => [`#${i + 1}`, name]));
    button("call-raid").disabled = state.raids.length === 0;
    this.#showUnit(state);
    this.#showSwitches(state);
  }

  /** @param {State} state */
  #showUnit({ units, holdFire }) {
    /** @type {[string, string][]} */
    const choices = units.map(({ id, name }) => [`#${id}`, name]);
    fillMenu(this.#unit, [["", "Whole team"], ...choices]);
    const unit = units.find(({ id }) => id === this.unit);
    const radars = (unit ? [unit] : units).filter(({ radarRange, health }) => radarRange > 0 && health > 0);
    setPressed(button("hold"), unit ? unit.holdFire : holdFire);
    setPressed(button("radar"), radars.some(({ radarOn }) => radarOn));
    button("radar").disabled = this.#facing.disabled = radars.length === 0;
    button("join").disabled = button("leave").disabled = !unit;
    const facing = (Math.round((radars.find(({ radarArc }) => radarArc < 360) ?? radars[0])?.heading ?? 0) + 360) % 360;
    setText(byId("facing-value", HTMLElement), `${facing}°`);
    if (facing !== this.#shown.facing && !this.#dragging) this.#facing.valueAsNumber = this.#shown.facing = facing;
  }

  /** @param {State} state */
  #showSwitches({ switches }) {
    const toggles = children(byId("switches", HTMLElement), switches.length, (i) => {
      const toggle = element("button");
      toggle.addEventListener("click", () => this.send(`SET SWITCH #${i + 1} ${Number(!isPressed(toggle))}`));
      return toggle;
    });
    toggles.forEach((toggle, i) => {
      setText(toggle, switches[i].name);
      setPressed(toggle, switches[i].on);
    });
  }
}
