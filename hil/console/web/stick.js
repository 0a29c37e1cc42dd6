// The keyboard as a helicopter's stick.

/** The keys for each axis of FLY, in its order: the positive way, then the negative. */
const axes = [["KeyW", "KeyS"], ["KeyE", "KeyQ"], ["KeyR", "KeyF"], ["KeyD", "KeyA"]];
const trigger = "KeyT";
/** A stick that is not repeated is centred. */
const repeatMilliseconds = 100;

/** @param {KeyboardEvent} event */
export const isPlainKey = (event) => !event.ctrlKey && !event.metaKey && !event.altKey;

export class Stick {
  /** @type {Set<string>} */
  #held = new Set();
  /** The id of the helicopter, or 0 while none can be flown. */
  unit = 0;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
    addEventListener("keydown", (event) => {
      const ours = event.code === trigger || axes.flat().includes(event.code);
      if (!ours || !this.unit || !isPlainKey(event)) return;
      event.preventDefault();
      if (this.#held.has(event.code)) return;
      this.#held.add(event.code);
      this.#sendStick();
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code) && this.#sendStick());
    addEventListener("blur", () => this.#held.clear());
    setInterval(() => this.#held.size > 0 && this.#sendStick(), repeatMilliseconds);
  }

  #sendStick() {
    const held = this.#held;
    const stick = axes.map(([more, less]) => 100 * (Number(held.has(more)) - Number(held.has(less))));
    if (this.unit) this.send(`FLY ${stick.join(" ")} ${Number(held.has(trigger))} #${this.unit}`);
  }
}
