// The battle's clock, and the buttons that work it.
import { byId } from "../../../analysis/web/shared/dom.js";
import { button, fillMenu, isPressed, setPressed, timeWords, write } from "./widgets.js";

const speeds = [0.25, 0.5, 1, 2, 4, 8, 16];

export class ClockControls {
  #speed = byId("speed", HTMLSelectElement);
  /** So that the menu is left alone while the player has it open. */
  #shownSpeed = 0;

  /**
   * @param {number} duration
   * @param {(line: string) => void} send
   */
  constructor(duration, send) {
    this.duration = duration;
    button("start").addEventListener("click", () => send("SET PAUSE 0"));
    button("pause").addEventListener("click", () => send(`SET PAUSE ${Number(!isPressed(button("pause")))}`));
    button("step").addEventListener("click", () => send("STEP"));
    this.#speed.addEventListener("change", () => send(`SET SPEED ${this.#speed.value}`));
  }

  /** @param {import("./api.js").State} state */
  show({ paused, speed, time }) {
    setPressed(button("pause"), paused);
    write("pause", paused ? "Paused" : "Pause");
    // Hundredths show a single step.
    const exactly = paused ? ` (${time.toFixed(2)} s)` : "";
    write("clock", `${timeWords(time)} of ${timeWords(this.duration)}${exactly}`);
    if (speed === this.#shownSpeed) return;
    const offered = [...new Set([...speeds, speed])].sort((a, b) => a - b);
    fillMenu(this.#speed, offered.map((each) => [String(each), `× ${each}`]), String(speed));
    this.#shownSpeed = speed;
  }
}
