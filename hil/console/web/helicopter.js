// The keyboard as a helicopter's stick.
import { byId, setText } from "../../../analysis/web/shared/dom.js";
import { button } from "./widgets.js";

/** The keys for each axis of FLY, in its order: the positive way, then the negative. */
const axes = [["KeyW", "KeyS"], ["KeyE", "KeyQ"], ["KeyR", "KeyF"], ["KeyD", "KeyA"]];
const trigger = "KeyT";
/** A stick that is not repeated is centred. */
const repeatMilliseconds = 100;

export class Helicopter {
  /** @type {Set<string>} */
  #held = new Set();
  /** How lines name the helicopter. Empty if there is none. */
  #name = "";

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
    button("hover").addEventListener("click", () => send(`HOVER ${this.#name}`));
    button("decoy").addEventListener("click", () => send(`DECOY ${this.#name}`));
    addEventListener("keydown", (event) => {
      const ours = event.code === trigger || axes.flat().includes(event.code);
      if (!ours || !this.#name || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!this.#held.has(event.code)) this.#sendStick(this.#held.add(event.code));
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code) && this.#sendStick(this.#held));
    addEventListener("blur", () => this.#held.clear());
    setInterval(() => this.#held.size > 0 && this.#sendStick(this.#held), repeatMilliseconds);
  }

  /** @param {Set<string>} held */
  #sendStick(held) {
    const stick = axes.map(([more, less]) => 100 * (Number(held.has(more)) - Number(held.has(less))));
    this.send(`FLY ${stick.join(" ")} ${Number(held.has(trigger))} ${this.#name}`);
  }

  /**
   * @param {import("./api.js").Unit[]} units
   * @param {number} chosen The id of the unit to fly, if it is a helicopter. Otherwise the first is flown.
   */
  show(units, chosen) {
    const flying = units.filter(({ helicopter, health }) => helicopter && health > 0);
    const unit = flying.find(({ id }) => id === chosen) ?? flying.at(0);
    this.#name = unit ? `#${unit.id}` : "";
    byId("helicopter", HTMLElement).hidden = !unit;
    if (!unit) return;
    setText(byId("flight", HTMLElement), `${unit.name}: ${unit.height.toFixed(0)} wm, ${unit.speed.toFixed(0)} wm/s`);
  }
}
