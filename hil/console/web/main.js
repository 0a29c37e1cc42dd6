// The live console: puts the page's parts together, and shows each state on all of them.
import "../../../analysis/web/shared/theme.css";
import "./console.css";
import { byId } from "../../../analysis/web/shared/dom.js";
import { Alerts } from "./alerts.js";
import { Refusal, fetchWorld } from "./api.js";
import { Briefing } from "./briefing.js";
import { ClockControls } from "./clock_controls.js";
import { Connection, sleep } from "./connection.js";
import { Controls } from "./controls.js";
import { Helicopter } from "./helicopter.js";
import { Lists } from "./lists.js";
import { showMessages } from "./messages.js";
import { OrderButtons } from "./order_buttons.js";
import { OrderList } from "./order_list.js";
import { Pointer } from "./pointer.js";
import { Scope } from "./scope.js";
import { write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */

/**
 * Every control is disabled unless the tone is good.
 * @type {(tone: string, text: string) => void}
 */
function showLink(tone, text) {
  byId("link", HTMLElement).className = tone;
  write("link", text);
  document.body.classList.toggle("stale", tone === "bad");
  for (const controls of document.querySelectorAll("fieldset")) controls.disabled = tone !== "good";
}

class Console {
  /** @type {State | undefined} */
  #state;
  #connected = false;
  /** An enemy or a track that has been clicked. */
  #marked = 0;

  /** @param {import("./api.js").World} world */
  constructor(world) {
    this.connection = new Connection(world.battle, this);
    /** @param {import("./connection.js").Line} line */
    const send = (line) => void this.connection.send(line);
    this.briefing = new Briefing(world);
    this.clock = new ClockControls(world.duration, send);
    this.alerts = new Alerts();
    this.orderList = new OrderList(send);
    this.buttons = new OrderButtons(send);
    this.controls = new Controls(this.buttons);
    this.pointer = new Pointer(this.buttons);
    this.scope = new Scope(world);
    this.lists = new Lists(world, (id) => this.#click(id));
    this.helicopter = new Helicopter(world, this.scope.plan.ground, this.buttons);
    const { plan } = this.scope;
    plan.canvas.addEventListener("click", (event) => this.#click(plan.pick(event), plan.pointAt(event)));
    byId("unit", HTMLElement).addEventListener("change", () => this.#showChoice());
  }

  /**
   * Only a click on another of the player's units changes whom the orders go to.
   * @param {number} id Of what is under the pointer, or 0.
   * @param {{x: number, y: number}} [point]
   */
  #click(id, point) {
    if (this.#connected && this.pointer.click(id, point)) return;
    if (this.#state?.units.some((unit) => unit.id === id)) this.controls.unit = id;
    else this.#marked = id;
    this.#showChoice();
  }

  /** @type {(tone: string, text: string) => void} */
  showLink(tone, text) {
    showLink(tone, text);
    this.#connected = tone === "good";
    if (!this.#connected) this.helicopter.stick.unit = 0;
  }

  /** @param {string} text */
  showTrouble(text) {
    this.orderList.showTrouble(text);
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    this.briefing.show(state);
    this.clock.show(state);
    this.alerts.show(state);
    showMessages(state.messages);
    this.orderList.show(state);
    this.#showChoice();
    this.helicopter.show(state, this.controls.unit, this.#connected);
  }

  /** Shows what depends on the choice of unit. */
  #showChoice() {
    const state = this.#state;
    if (!state) return;
    this.buttons.show(state);
    this.controls.show(state);
    this.pointer.show(state, this.controls.unit);
    this.lists.show(state, [this.controls.unit, this.#marked]);
    this.scope.draw(state, this.controls.unit, this.#marked);
  }
}

async function play() {
  for (;;) {
    const world = await fetchWorld().catch((error) =>
      showLink("bad", error instanceof Refusal ? error.message : "No answer from the battle"));
    if (world) return new Console(world).connection.run();
    await sleep(1000);
  }
}

play().catch((error) => {
  showLink("bad", `The page has failed: ${error}`);
  throw error;
});
