// The lists of shots, units and turning points, and the selected one's story.
import { range } from "d3-array";
import { byId, element, setText, swatch } from "../shared/dom.js";
import { clock, count, words } from "../shared/format.js";
import { teamColour } from "../shared/palette.js";
import { Fate, Role } from "./replay.js";

/** @typedef {import("./replay.js").Replay} Replay */
/** @typedef {{select: (mover: number) => void, seek: (time: number) => void}} Actions */

const listRows = 100;
const storyRows = 500;
const tabs = ["threats", "units", "log"];

/** The class and word for each fate of a threat. */
const outcomes = [
  ["dim", "in flight"], ["bad", "leaked"], ["good", "intercepted"], ["dim", "burst"], ["dim", "expired"],
];
/** @type {Record<string, string>} */
const bursts = { kill: "destroyed its target", hit: "hit its target", survived: "failed" };

/** @type {(onClick: () => void, ...cells: (Node | string)[]) => HTMLElement} */
function row(onClick, ...cells) {
  const button = element("button", { class: "row" }, ...cells);
  button.addEventListener("click", onClick);
  return button;
}

/** @type {(text: string, kind?: string) => HTMLElement} */
const cell = (text, kind = "") => element("span", { class: kind }, text);

export class Sidebar {
  #filter = byId("filter", HTMLSelectElement);
  #search = byId("search", HTMLInputElement);
  #tab = "threats";
  /** The team whose incoming threats the filters pick. */
  #team = 0;
  #time = 0;
  /** @type {{time: number, node: HTMLElement}[]} */
  #storyLines = [];
  /** @type {{mover: number, side: HTMLElement, condition: HTMLElement}[]} */
  #unitRows = [];
  #storyUnit = -1;

  /**
   * @param {Replay} replay
   * @param {Actions} actions
   */
  constructor(replay, actions) {
    this.replay = replay;
    this.actions = actions;
    for (const tab of tabs) byId(`show-${tab}`, HTMLElement).addEventListener("click", () => this.#showTab(tab));
    this.#filter.addEventListener("input", () => this.#list());
    this.#search.addEventListener("input", () => {
      // The first filter is not the reader's choice, and must not hide what they look for.
      if (this.#filter.value === "threats" && this.#tab === "threats") this.#filter.value = "all";
      this.#list();
    });
    byId("close-story", HTMLElement).addEventListener("click", () => actions.select(-1));
    this.#showTab(replay.columns.threatens.some(Boolean) ? "threats" : "units");
  }

  /** @param {number} team */
  showTeam(team) {
    this.#team = team;
    byId("incoming", HTMLOptGroupElement).label = `threats to ${this.replay.data.teams[team]}`;
    this.#list();
  }

  /** @param {number} mover Or -1 for the lists. */
  showStory(mover) {
    byId("story", HTMLElement).hidden = mover < 0;
    byId("lists", HTMLElement).hidden = mover >= 0;
    this.#storyLines = [];
    const { data, columns } = this.replay;
    this.#storyUnit = columns.role[mover] === Role.unit ? mover : -1;
    byId("story-now", HTMLElement).hidden = this.#storyUnit < 0;
    if (mover < 0) return;
    const { title, lines, conclusion } = this.replay.story(mover);
    byId("story-title", HTMLElement).replaceChildren(swatch(teamColour(columns.team[mover])), title);
    setText(byId("story-verdict", HTMLElement), conclusion);
    const hitPoints = this.#storyUnit < 0 ? 100 : data.typeFacts[columns.kind[mover]].hitPoints;
    setText(byId("story-strength", HTMLElement), hitPoints === 100 ? "" : ` · ${count(hitPoints)} hit points in all`);
    this.#fill("story-lines", lines, ({ time, text }) => {
      const node = this.#timedRow(time, text);
      this.#storyLines.push({ time, node });
      return node;
    }, storyRows);
  }

  /** @param {number} time */
  showTime(time) {
    this.#time = time;
    for (const line of this.#storyLines) line.node.classList.toggle("ahead", line.time > time);
    for (const { mover, side, condition } of this.#unitRows) {
      this.#showSide(side, this.replay.teamAt(mover, time));
      setText(condition, this.replay.conditionAt(mover, time));
    }
    if (this.#storyUnit < 0) return;
    setText(byId("story-condition", HTMLElement), `Now: ${this.replay.conditionAt(this.#storyUnit, time)}`);
  }

  /** @param {string} shown */
  #showTab(shown) {
    this.#tab = shown;
    this.#filter.hidden = shown !== "threats";
    for (const tab of tabs) {
      byId(`show-${tab}`, HTMLElement).setAttribute("aria-pressed", String(tab === shown));
      byId(tab, HTMLElement).hidden = tab !== shown;
    }
    this.#list();
  }

  /** @param {number} mover */
  #kindOf(mover) {
    const { data, columns } = this.replay;
    return (columns.role[mover] === Role.unit ? data.types : data.weapons)[columns.kind[mover]] ?? "";
  }

  /**
   * The class and words for how a shot ended. Only a threat to some team can leak.
   * @param {number} mover
   */
  #outcome(mover) {
    const { role, threatens, fate } = this.replay.columns;
    const reason = this.replay.texts.reasons[mover];
    if (fate[mover] === Fate.none) return outcomes[Fate.none];
    if (reason === "split") return ["dim", "split"];
    if (role[mover] === Role.interceptor) return ["dim", (fate[mover] === Fate.burst && bursts[reason]) || "missed"];
    if (fate[mover] === Fate.impact && threatens[mover]) return ["bad", `leaked: ${words(reason)}`];
    if (fate[mover] === Fate.impact) return ["dim", "came down"];
    return fate[mover] === Fate.intercept && reason ? ["good", `intercepted: ${reason}`] : outcomes[fate[mover]];
  }

  /** @param {number} mover */
  #passesFilter(mover) {
    const { role, threatens, fate } = this.replay.columns;
    const wanted = this.#filter.value;
    if (wanted === "all") return true;
    if (wanted === "interceptors") return role[mover] === Role.interceptor;
    if (wanted === "other") return role[mover] === Role.threat && threatens[mover] === 0;
    const incoming = ((threatens[mover] >> this.#team) & 1) === 1;
    return incoming && (wanted === "threats" || outcomes[fate[mover]][1] === wanted);
  }

  /**
   * A test that every word of the search is found: a number at the start of the id, a team's name as the team,
   * and anything else in the text.
   * @returns {(id: number, team: number, text: () => string) => boolean}
   */
  #searchTest() {
    const plain = (/** @type {string} */ text) => words(text.toLowerCase());
    const teams = this.replay.data.teams.map(plain);
    const terms = this.#search.value.split(/\s+/).filter(Boolean).map(plain);
    return (id, team, text) => terms.every((term) => {
      if (teams.includes(term)) return teams[team] === term;
      return /^\d+$/.test(term) ? String(id).startsWith(term) : `${teams[team] ?? ""} ${plain(text())}`.includes(term);
    });
  }

  #list() {
    const { data, columns: { id, team }, texts, shots } = this.replay;
    const found = this.#searchTest();
    this.#unitRows = [];
    if (this.#tab === "threats") {
      const text = (/** @type {number} */ mover) => `${this.#kindOf(mover)} ${this.#outcome(mover)[1]}`;
      const listed = shots.filter((mover) =>
        this.#passesFilter(mover) && found(id[mover], team[mover], () => text(mover)));
      this.#fill("threat-list", listed, (mover) => {
        const [kind, outcome] = this.#outcome(mover);
        const side = cell("", "team");
        this.#showSide(side, team[mover]);
        return this.#moverRow(mover, side, this.#kindOf(mover), cell(outcome, `${kind} state`));
      });
    } else if (this.#tab === "units") {
      const listed = range(data.units.length).filter((mover) => found(id[mover], this.replay.teamAt(mover, this.#time),
        () => `${data.units[mover].name} ${this.#kindOf(mover)} ${this.replay.conditionAt(mover, this.#time)}`));
      this.#fill("unit-list", listed, (mover) => {
        const side = cell("", "team");
        const condition = cell("", "dim state");
        this.#unitRows.push({ mover, side, condition });
        return this.#moverRow(mover, side, data.units[mover].name, condition);
      });
    } else {
      this.#fill("log-list", texts.log.filter((line) => found(line.id, line.team, () => line.text)), (line) => {
        const owner = [data.teams[line.team], line.id].filter(Boolean).join(" ");
        return this.#timedRow(line.time, line.text, cell(owner, "dim state"));
      });
    }
  }

  /** @type {(time: number, text: string, ...cells: Node[]) => HTMLElement} */
  #timedRow(time, text, ...cells) {
    return row(() => this.actions.seek(time), cell(clock(time), "dim lead"), cell(text, "grow"), ...cells);
  }

  /** @type {(side: HTMLElement, team: number) => void} */
  #showSide(side, team) {
    setText(side, this.replay.data.teams[team]);
    side.style.color = teamColour(team);
  }

  /** @type {(mover: number, side: Node, name: string, state: Node) => HTMLElement} */
  #moverRow(mover, side, name, state) {
    const { id } = this.replay.columns;
    return row(() => this.actions.select(mover), cell(String(id[mover]), "dim id"), side, cell(name, "grow"), state);
  }

  /**
   * Lists some of the items, and a button for more.
   * @template Item
   * @param {string} id
   * @param {Item[]} items
   * @param {(item: Item) => HTMLElement} make
   */
  #fill(id, items, make, rows = listRows) {
    const list = byId(id, HTMLElement);
    /** @param {number} from */
    const add = (from) => {
      list.append(...items.slice(from, from + rows).map(make));
      this.showTime(this.#time);
      if (from + rows >= items.length) return;
      const more = row(() => {
        more.remove();
        add(from + rows);
      }, cell(`Show more of the ${count(items.length)}`, "dim"));
      list.append(more);
    };
    list.replaceChildren(items.length > 0 ? "" : element("p", { class: "dim" }, "Nothing to list."));
    list.scrollTop = 0;
    add(0);
  }
}
