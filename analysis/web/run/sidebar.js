// The summary, the lists of threats, units and events, and the selected one's story.
import { byId, element, setText, swatch } from "../shared/dom.js";
import { clock, count, words } from "../shared/format.js";
import { reasonColours, teamColour } from "../shared/palette.js";
import { Fate, Role } from "./replay.js";

/** @typedef {import("./replay.js").Replay} Replay */
/** @typedef {{select: (mover: number) => void, seek: (time: number) => void}} Actions */

const pageRows = 100;
const tabs = ["threats", "units", "log"];

/** The class and word for each fate. */
const outcomes = [
  ["dim", "in flight"], ["bad", "leaked"], ["good", "intercepted"], ["dim", "burst"], ["dim", "expired"],
];

/** @type {(onClick: () => void, ...cells: (Node | string)[]) => HTMLElement} */
function row(onClick, ...cells) {
  const button = element("button", { class: "row" }, ...cells);
  button.addEventListener("click", onClick);
  return button;
}

/** @type {(text: string, kind?: string) => HTMLElement} */
const cell = (text, kind = "") => element("span", { class: kind }, text);

/** @param {import("./unpack.js").Summary} summary */
function showSummary(summary) {
  const fill = (/** @type {string} */ id, /** @type {(Node | string)[]} */ ...children) =>
    byId(id, HTMLElement).replaceChildren(...children);
  /** @type {(label: string, value: number, kind?: string) => HTMLElement} */
  const figure = (label, value, kind) => element("div", {}, cell(count(value), kind), " ", cell(label, "dim"));
  fill("totals", figure("threats", summary.launched), figure("intercepted", summary.intercepted, "good"),
    figure("leaked", summary.leaked, summary.leaked ? "bad" : ""));

  const rest = [`${count(summary.fired)} rounds fired`];
  if (summary.intercepted) rest.push(`${(summary.fired / summary.intercepted).toFixed(2)} a kill`);
  if (summary.expired) rest.push(`${count(summary.expired)} expired`);
  if (summary.inFlight) rest.push(`${count(summary.inFlight)} still in flight`);
  fill("rounds", rest.join(" · "));

  fill("reasons", ...summary.leakedBy.flatMap(({ reason, meaning, count: leakers }, i) => {
    if (leakers === 0) return [];
    const bar = element("i", { style: `width: ${(100 * leakers) / summary.leaked}%; background: ${reasonColours[i]}` });
    return element("div", { title: meaning }, cell(words(reason)), element("span", {}, bar), cell(count(leakers)));
  }));
}

export class Sidebar {
  #filter = byId("filter", HTMLSelectElement);
  #search = byId("search", HTMLInputElement);
  /** @type {{time: number, node: HTMLElement}[]} */
  #storyLines = [];
  /** @type {{mover: number, node: HTMLElement}[]} */
  #healths = [];

  /**
   * @param {Replay} replay
   * @param {Actions} actions
   */
  constructor(replay, actions) {
    this.replay = replay;
    this.actions = actions;
    showSummary(replay.data.summary);
    for (const tab of tabs) byId(`show-${tab}`, HTMLElement).addEventListener("click", () => this.#showTab(tab));
    for (const input of [this.#filter, this.#search]) input.addEventListener("input", () => this.#listThreats());
    byId("close-story", HTMLElement).addEventListener("click", () => actions.select(-1));
    this.#listThreats();
    this.#fill("unit-list", replay.data.units.map((_, mover) => mover), (mover) => this.#unitRow(mover));
    this.#fill("log-list", replay.texts.log, ({ time, text }) => this.#timedRow(time, text));
    this.#showTab(replay.threats.length > 0 ? "threats" : "units");
  }

  /** @param {number} mover A threat or a unit, or -1 for the lists. */
  showStory(mover) {
    byId("story", HTMLElement).hidden = mover < 0;
    byId("lists", HTMLElement).hidden = mover >= 0;
    this.#storyLines = [];
    if (mover < 0) return;
    const { data, columns, texts } = this.replay;
    const isUnit = columns.role[mover] === Role.unit;
    const leak = columns.fate[mover] === Fate.impact &&
      data.summary.leakedBy.find(({ reason }) => reason === texts.reasons[mover]);
    setText(byId("story-title", HTMLElement), isUnit ? data.units[mover].name : `Threat ${columns.id[mover]}`);
    byId("story-verdict", HTMLElement).replaceChildren(
      swatch(teamColour(columns.team[mover])),
      `${data.teams[columns.team[mover]]} ${this.#kindOf(mover)} `,
      isUnit ? "" : this.#outcome(mover),
      leak ? element("p", {}, leak.meaning) : "",
    );
    this.#storyLines = this.replay.story(mover).map(({ time, text }) => ({ time, node: this.#timedRow(time, text) }));
    this.#fill("story-lines", this.#storyLines, ({ node }) => node, Infinity);
  }

  /** @param {number} time */
  showTime(time) {
    for (const line of this.#storyLines) line.node.classList.toggle("ahead", line.time > time);
    for (const { mover, node } of this.#healths) {
      const change = this.replay.changeAt(mover, time);
      setText(node, change === undefined ? "not yet here" : `health ${this.replay.columns.health[change]}`);
    }
  }

  /** @param {string} shown */
  #showTab(shown) {
    for (const tab of tabs) {
      byId(`show-${tab}`, HTMLElement).setAttribute("aria-pressed", String(tab === shown));
      byId(tab, HTMLElement).hidden = tab !== shown;
    }
  }

  /** @param {number} mover */
  #kindOf(mover) {
    const { data, columns } = this.replay;
    return (columns.role[mover] === Role.unit ? data.types : data.weapons)[columns.kind[mover]] ?? "";
  }

  /** @param {number} mover */
  #outcomeText(mover) {
    const fate = this.replay.columns.fate[mover];
    return fate === Fate.impact ? `leaked: ${words(this.replay.texts.reasons[mover])}` : outcomes[fate][1];
  }

  /** @param {number} mover */
  #outcome(mover) {
    return cell(this.#outcomeText(mover), outcomes[this.replay.columns.fate[mover]][0]);
  }

  /** @type {(time: number, text: string) => HTMLElement} */
  #timedRow(time, text) {
    return row(() => this.actions.seek(time), cell(clock(time), "dim lead"), cell(text, "grow"));
  }

  /** @param {number} mover */
  #unitRow(mover) {
    const node = cell("", "dim");
    this.#healths.push({ mover, node });
    const name = cell(this.replay.data.units[mover].name, "grow");
    return row(() => this.actions.select(mover), swatch(teamColour(this.replay.columns.team[mover])), name, node);
  }

  #listThreats() {
    const { id, fate } = this.replay.columns;
    const wanted = words(this.#search.value.trim().toLowerCase());
    /** @param {number} mover */
    const matches = (mover) => /^\d+$/.test(wanted)
      ? String(id[mover]).startsWith(wanted)
      : words(`${this.#kindOf(mover)} ${this.#outcomeText(mover)}`.toLowerCase()).includes(wanted);
    const found = this.replay.threats.filter((mover) =>
      (this.#filter.value === "all" || outcomes[fate[mover]][1] === this.#filter.value) && matches(mover));
    this.#fill("threat-list", found, (mover) => row(() => this.actions.select(mover),
      cell(String(id[mover]), "dim lead"), cell(this.#kindOf(mover), "grow"), this.#outcome(mover)));
  }

  /**
   * Lists some of the items, and a button for more.
   * @template Item
   * @param {string} id
   * @param {Item[]} items
   * @param {(item: Item) => HTMLElement} make
   */
  #fill(id, items, make, rows = pageRows) {
    const list = byId(id, HTMLElement);
    /** @param {number} from */
    const add = (from) => {
      list.append(...items.slice(from, from + rows).map(make));
      if (from + rows >= items.length) return;
      const more = row(() => {
        more.remove();
        add(from + rows);
      }, cell(`Show more of the ${count(items.length)}`, "dim"));
      list.append(more);
    };
    list.replaceChildren(items.length > 0 ? "" : element("p", { class: "dim" }, "Nothing to list."));
    add(0);
  }
}
