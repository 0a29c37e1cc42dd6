// The live console: asks for the state ten times a second, and shows it.
import "../../../analysis/web/shared/theme.css";
import "./console.css";
import { byId, setText } from "../../../analysis/web/shared/dom.js";
import { classColour } from "../../../analysis/web/shared/palette.js";
import { PlanView } from "../../../analysis/web/shared/plan_view.js";
import { StatusPanel } from "../../../analysis/web/shared/status_panel.js";
import { classWords } from "../../../analysis/web/shared/status_words.js";
import { Alerts } from "./alerts.js";
import { Sender, fetchState, fetchWorld } from "./api.js";
import { Controls } from "./controls.js";
import { Helicopter } from "./helicopter.js";
import { fillTable } from "./widgets.js";

/** @typedef {import("./api.js").State} State */

const pollMilliseconds = 100;
const mostTrackRows = 50;

/** @type {(id: string, text: string) => void} */
const write = (id, text) => setText(byId(id, HTMLElement), text);

/** @type {(style: string, text: string) => void} */
function showLink(style, text) {
  byId("link", HTMLElement).className = style;
  write("link", text);
}

/** @param {import("./api.js").Track} track */
const trackRow = ({ id, trackClass, z, lastLaunch, fall, missiles, firm, selfDefence }) => [
  id, classWords(trackClass), z.toFixed(0), lastLaunch?.toFixed(1) ?? "–", fall?.toFixed(1) ?? "–", missiles,
  [selfDefence && "aimed at us", !firm && "unsure"].filter(Boolean).join(", "),
];

class Console {
  #alerts = new Alerts();
  #sender = new Sender((line) => this.#alerts.hear(line));
  #controls = new Controls((line) => this.#sender.send(line));
  #helicopter = new Helicopter((line) => this.#sender.send(line));
  #status = new StatusPanel(byId("status", HTMLElement));
  #table = byId("tracks", HTMLElement);
  #selectedTrack = 0;

  /**
   * @param {import("./api.js").World} world
   * @param {State} state
   */
  constructor(world, state) {
    this.world = world;
    this.state = state;
    this.scope = new PlanView(byId("plan", HTMLCanvasElement), world);
    this.scope.canvas.addEventListener("click", (event) => {
      if (!this.#controls.fireAt(this.scope.pointAt(event))) this.#select(this.scope.pick(event));
    });
    this.#table.addEventListener("click", ({ target }) => {
      if (target instanceof Element) this.#select(Number(target.closest("tr")?.cells[0].textContent));
    });
    document.title = `${world.name} – Volley console`;
    write("name", world.name);
    write("player", `playing ${world.player}`);
  }

  /** @param {number} id A unit's or a track's, or 0. */
  #select(id) {
    const isUnit = this.state.units.some((unit) => unit.id === id);
    if (isUnit || id === 0) this.#controls.unit = id;
    this.#selectedTrack = isUnit ? 0 : id;
  }

  /** @param {State} state */
  show(state) {
    this.#alerts.show(state, this.state);
    this.state = state;
    this.#controls.show(state);
    this.#helicopter.show(state.units, this.#controls.unit);
    this.#status.show(state.status);
    this.scope.draw({ ...state, selected: this.#selectedTrack || this.#controls.unit });
    this.#showTracks(state);
    fillTable(byId("stocks", HTMLElement), state.stocks.map(({ name, loaded, reserve }) => [name, loaded, reserve]));
    write("clock", `${state.time.toFixed(2)} / ${this.world.duration} s`);
    showLink(state.ended ? "warn" : "good", state.ended ? "The battle is over" : "Connected");
  }

  /** @param {State} state */
  #showTracks({ tracks, trackCount }) {
    const listed = tracks.slice(0, mostTrackRows);
    fillTable(this.#table, listed.map(trackRow)).forEach((row, i) => {
      row.cells[1].style.color = classColour(listed[i].trackClass);
      row.classList.toggle("selected", listed[i].id === this.#selectedTrack);
    });
    write("track-count", `${listed.length < trackCount ? `${listed.length} most urgent of ` : ""}${trackCount}`);
  }
}

async function play() {
  const page = new Console(await fetchWorld(), await fetchState());
  page.show(page.state);
  while (!page.state.ended) {
    await new Promise((resume) => setTimeout(resume, pollMilliseconds));
    const state = await fetchState(page.state).catch(() => showLink("bad", "No answer from the battle"));
    // Time never runs backwards, so this is a new battle on the same port.
    if (state && state.tick < page.state.tick) location.reload();
    if (state) page.show(state);
  }
}

play().catch((error) => showLink("bad", String(error)));
