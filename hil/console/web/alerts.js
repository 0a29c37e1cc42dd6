// The lamps and the tones.
import { byId } from "../../../analysis/web/shared/dom.js";
import { words } from "../../../analysis/web/shared/format.js";
import { Tones } from "./tones.js";
import { hasLauncher, takesOrders } from "./units.js";
import { button, isPressed, reveal, setPressed, write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */

const warningMilliseconds = 1500;

/** @type {(id: string, lit: boolean) => void} */
const light = (id, lit) => void byId(id, HTMLElement).classList.toggle("lit", lit);

export class Alerts {
  #tones = new Tones();
  #warnedAt = -Infinity;
  /** @type {State | undefined} */
  #last;

  constructor() {
    button("sound").addEventListener("click", () => {
      setPressed(button("sound"), !isPressed(button("sound")));
      this.#tones.enable(isPressed(button("sound")));
    });
  }

  /** @param {State} state */
  show(state) {
    const last = this.#last ?? state;
    this.#last = state;
    for (const [name, reason] of state.notices.map((line) => line.split(" "))) {
      if (name !== "ERR") this.#tones.play(reason);
      if (name !== "WARNING") continue;
      this.#warnedAt = performance.now();
      write("warning-lamp", words(reason));
    }
    if (state.trackCount > last.trackCount) this.#tones.play("track");
    if (state.seeker !== last.seeker) this.#tones.play(state.seeker);
    // A depot that has not been told to hold fire does not keep the lamp dark.
    const able = state.units.filter((unit) => unit.health > 0 && takesOrders(unit));
    light("hold-lamp", state.holdFire || (able.length > 0 && able.every(({ holdFire }) => holdFire)));
    light("away-lamp", state.missiles.length > 0);
    light("seeker-lamp", state.seeker !== "lost");
    light("warning-lamp", !state.ended && performance.now() - this.#warnedAt < warningMilliseconds);
    write("seeker-lamp", `Seeker ${state.seeker}`);
    reveal("away-lamp", state.units.some(hasLauncher));
  }
}
