// The objective at the start, and the result at the end.
import { byId, element } from "../../../analysis/web/shared/dom.js";
import { reveal, timeWords, write } from "./widgets.js";

/** @type {Record<string, string[]>} */
const verdicts = {
  won: ["good", "You won"],
  lost: ["bad", "You lost"],
  drawn: ["warn", "Time is up"],
  playing: ["warn", "The battle was stopped"],
};

export class Briefing {
  /** @param {import("./api.js").World} world */
  constructor(world) {
    this.world = world;
    this.title = document.title = `${world.name} – Volley console`;
    write("name", world.name);
    write("player", `playing ${world.player}`);
    write("briefing-text", world.briefing);
    const goals = world.objectives.toSorted((a, b) => Number(b.wins) - Number(a.wins)).map(({ wins, text }) =>
      element("span", { class: wins ? "good" : "bad" }, `${wins ? "You win" : "You lose"} if ${text}.`));
    const none = `This battle has no winner. It ends at ${timeWords(world.duration)}.`;
    byId("objectives", HTMLElement).append(...(goals.length > 0 ? goals : [none]));
  }

  /** @param {import("./api.js").State} state */
  show({ result, ended, objectiveMet, time, tick, paused }) {
    const over = ended || result !== "playing";
    reveal("start", paused && tick === 0 && !over);
    reveal("result", over);
    if (!over) return;
    const [tone, verdict] = verdicts[result];
    const cause = this.world.objectives[objectiveMet - 1]?.text ?? "nobody had won";
    byId("verdict", HTMLElement).className = tone;
    write("verdict", verdict);
    write("cause", `At ${timeWords(time)}, ${cause}.`);
    document.title = `${verdict} – ${this.title}`;
  }
}
