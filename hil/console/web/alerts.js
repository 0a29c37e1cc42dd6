// The lamps, the tones and the list of messages.
import { byId, element, setText } from "../../../analysis/web/shared/dom.js";
import { Tones } from "./tones.js";
import { button, isPressed, setPressed } from "./widgets.js";

/** @typedef {import("./api.js").State} State */

const mostMessages = 60;
const warningMilliseconds = 1500;

/** @type {(id: string, lit: boolean) => void} */
const light = (id, lit) => void byId(id, HTMLElement).classList.toggle("lit", lit);

export class Alerts {
  #tones = new Tones();
  #log = byId("log", HTMLElement);
  #warnedAt = -Infinity;

  constructor() {
    button("sound").addEventListener("click", () => {
      setPressed(button("sound"), !isPressed(button("sound")));
      this.#tones.enable(isPressed(button("sound")));
    });
  }

  /** @param {string} line A LINK, WARNING or ERR line. */
  hear(line) {
    const [name, reason, id, track] = line.split(" ");
    if (name === "ERR") {
      this.#write("bad", `Refused: ${line.slice(4)}`);
      return;
    }
    const words = reason.replaceAll("_", " ");
    this.#tones.play(reason);
    if (name === "WARNING") {
      this.#warnedAt = performance.now();
      setText(byId("warning-lamp", HTMLElement), words);
      this.#write("warn", words.toUpperCase());
    } else {
      this.#write("dim", `Interceptor ${id} at track ${track}: ${words}`);
    }
  }

  /**
   * @param {State} state
   * @param {State} last
   */
  show(state, last) {
    for (const line of state.notices) this.hear(line);
    if (state.trackCount > last.trackCount) this.#tones.play("track");
    if (state.seeker !== last.seeker) this.#tones.play(state.seeker);
    light("hold-lamp", state.holdFire);
    light("away-lamp", state.missiles.length > 0);
    light("seeker-lamp", state.seeker !== "lost");
    light("warning-lamp", performance.now() - this.#warnedAt < warningMilliseconds);
    setText(byId("seeker-lamp", HTMLElement), state.seeker === "lost" ? "Seeker" : state.seeker);
  }

  /** @type {(style: string, text: string) => void} */
  #write(style, text) {
    this.#log.prepend(element("div", { class: style }, text));
    this.#log.children[mostMessages]?.remove();
  }
}
