// What became of each order, and how each fire mission stands.
import { byId, element, setText } from "../../../analysis/web/shared/dom.js";
import { children, fillTable, reveal, timeWords, write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */

const troubleMilliseconds = 6000;

/** @type {Record<string, string[]>} */
const fates = {
  waiting: ["warn", "waiting"], obeyed: ["good", "obeyed"],
  refused: ["bad", "refused"], withdrawn: ["dim", "taken back"],
};

/**
 * How a mission stands, in a few words.
 * @param {import("./api.js").Mission} mission
 */
export function missionWords({ state, place, rounds, fired }) {
  if (state === "queued") return `number ${place} in the queue`;
  if (state === "out_of_reach") return `number ${place} in the queue, but no gun can reach it`;
  if (state === "aiming") return "the gun is aiming";
  return `${state === "abandoned" ? "broken off, " : ""}${fired} of ${rounds} fired`;
}

export class OrderList {
  #list = byId("orders", HTMLElement);
  #troubleTimer = 0;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) send(`CANCEL ${target.value}`);
    });
  }

  /** @param {string} text What the battle said at once of a line that it would not take. */
  showTrouble(text) {
    write("trouble", text);
    clearTimeout(this.#troubleTimer);
    this.#troubleTimer = window.setTimeout(() => write("trouble", ""), troubleMilliseconds);
  }

  /** @param {State} state */
  show({ orders, missions, units, paused }) {
    const rows = children(this.#list, orders.length, () => {
      const undo = element("button", {}, "Take back");
      const line = element("div", {}, element("span"), " – ", element("span"), " ", undo);
      return element("div", { class: "entry" }, element("time"), line);
    });
    rows.forEach((row, i) => {
      const { number, time, text, fate, reason, ours } = orders[i];
      const [what, verdict, undo] = row.children[1].children;
      const [tone, word] = fates[fate];
      row.dataset.fate = fate;
      setText(row.children[0], timeWords(time));
      setText(what, text);
      const held = fate === "waiting" && paused;
      setText(verdict, held ? "waiting for the clock" : word + (reason && `: ${reason}`));
      verdict.className = tone;
      Object.assign(undo, { value: number, hidden: !(held && ours) });
    });
    reveal("mission-panel", missions.length > 0);
    fillTable(byId("missions", HTMLElement), missions.map((mission) => [
      `${mission.aim.x.toFixed(0)}, ${mission.aim.y.toFixed(0)}`,
      units.find(({ id }) => id === mission.gun)?.name ?? "–", missionWords(mission), mission.landed,
    ]));
  }
}
