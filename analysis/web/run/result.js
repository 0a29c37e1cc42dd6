// The battle's result: who won, at what cost, and what became of the threats to one team.
import { byId, element, swatch } from "../shared/dom.js";
import { count, words } from "../shared/format.js";
import { reasonColours, teamColour } from "../shared/palette.js";

/** @typedef {import("./replay.js").Replay} Replay */

/** @type {(id: string, ...children: (Node | string)[]) => void} */
const fill = (id, ...children) => byId(id, HTMLElement).replaceChildren(...children);

/** @type {(text: string, kind?: string) => HTMLElement} */
const span = (text, kind = "") => element("span", { class: kind }, text);

/**
 * The winner, the alliances, the costs and the damage. Each is shown only if the battle has any.
 * @param {Replay} replay
 */
export function showTeams({ data, teams }) {
  const winner = data.teams.indexOf(data.winner);
  fill("winner", ...(winner < 0 ? [] : [swatch(teamColour(winner)), `Winner: ${data.winner}`]));

  const pairs = teams.flatMap((one) => teams
    .filter((other) => other > one && !((data.sides[one].enemies >> other) & 1))
    .map((other) => `${data.teams[one]} with ${data.teams[other]}`));
  fill("allies", pairs.length > 0 ? `Allied: ${pairs.join("; ")}` : "");

  /** @type {(id: string, heads: string[], figures: (side: import("./unpack.js").Side) => number[]) => void} */
  const table = (id, [title, ...heads], figures) => {
    if (!data.sides.flatMap(figures).some(Boolean)) return;
    const heading = (/** @type {string} */ text) => element("th", { class: "number" }, text);
    const cell = (/** @type {number} */ figure) => element("td", { class: "number" }, count(figure));
    fill(id, element("tr", {}, element("th", {}, title), ...heads.map(heading)),
      ...teams.map((team) => element("tr", {}, element("td", {}, swatch(teamColour(team)), data.teams[team]),
        ...figures(data.sides[team]).map(cell))));
  };
  table("costs", ["Cost", "spent on shots", "lost in units"], ({ spent, lost }) => [spent, lost]);
  table("damage", ["Damage", "done", "taken"], (side) => [side.damageDone, side.damageTaken].map(Math.round));
}

/** @type {(replay: Replay, team: number) => void} */
export function showThreatsTo(replay, team) {
  const { launched, intercepted, leaked, expired, inFlight, fired } = replay.countsAt(team, Infinity);
  /** @type {(label: string, value: number, kind?: string) => HTMLElement} */
  const figure = (label, value, kind) => element("div", {}, span(count(value), kind), " ", span(label, "dim"));
  fill("totals", figure("launched", launched), figure("intercepted", intercepted, "good"),
    figure("leaked", leaked, leaked ? "bad" : ""));

  const resumed = replay.data.start > 0;
  const rest = [`${count(fired)} interceptor${fired === 1 ? "" : "s"} fired${resumed ? " since the save" : ""}`];
  if (fired && intercepted && !resumed) rest.push(`${(fired / intercepted).toFixed(2)} per threat stopped`);
  if (expired) rest.push(`${count(expired)} ended in flight`);
  if (inFlight) rest.push(`${count(inFlight)} still in flight`);
  fill("rounds", rest.join(" · "));

  fill("reasons", ...replay.data.sides[team].leakedBy.flatMap(({ reason, meaning, count: leakers }, i) => {
    if (leakers === 0) return [];
    const bar = element("i", { style: `width: ${(100 * leakers) / leaked}%; background: ${reasonColours[i]}` });
    return element("div", { title: meaning }, span(words(reason)), element("span", {}, bar), span(count(leakers)));
  }));
}
