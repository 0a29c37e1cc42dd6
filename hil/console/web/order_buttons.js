// Buttons that give orders. Each shows the battle's state rather than its own last click, and is dashed while
// its order waits.
import { isPressed } from "./widgets.js";

/** @typedef {import("./api.js").Order} Order */
/** @typedef {{actions: string[], unit?: number, name?: string}} Control Which orders a button stands for. */

export class OrderButtons {
  /** @type {Order[]} */
  #waiting = [];
  paused = false;
  /** @type {Map<HTMLElement, () => Control>} */
  #controls = new Map();

  /** @param {(line: import("./connection.js").Line) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Control} control */
  waiting({ actions, unit = 0, name = "" }) {
    return this.#waiting.find((order) =>
      actions.includes(order.action) && order.unit === unit && order.name === name);
  }

  /**
   * While the clock is paused, a click on a button whose order is waiting takes that order back.
   * @param {HTMLElement} button
   * @param {() => Control} control
   * @param {(on: number, control: Control) => string} line `on` is a switch's new position.
   */
  bind(button, control, line) {
    this.mark(button, control);
    button.addEventListener("click", () => {
      const clicked = control();
      this.send(() => {
        const order = this.waiting(clicked);
        if (order && this.paused) return `CANCEL ${order.number}`;
        // An order that is on its way has turned the switch already.
        return line(Number(isPressed(button) === Boolean(order)), clicked);
      });
    });
  }

  /**
   * Has a button show when its order is waiting.
   * @param {HTMLElement} button
   * @param {() => Control} control
   */
  mark(button, control) {
    this.#controls.set(button, control);
  }

  /** @param {import("./api.js").State} state */
  show({ orders, paused }) {
    this.#waiting = orders.filter(({ fate, ours }) => fate === "waiting" && ours);
    this.paused = paused;
    for (const [button, control] of this.#controls) {
      button.classList.toggle("waiting", Boolean(this.waiting(control())));
    }
  }
}
