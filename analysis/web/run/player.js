// Holds the time and the selection, and draws the page from them.
import { byId, element, setText } from "../shared/dom.js";
import { clock, count } from "../shared/format.js";
import { StatusPanel } from "../shared/status_panel.js";
import { Effects } from "./effects.js";
import { FlatView } from "./flat_view.js";
import { showTeams, showThreatsTo } from "./result.js";
import { Sidebar } from "./sidebar.js";
import { SolidView } from "./solid_view.js";
import { drawTimeline } from "./timeline.js";
import { pick } from "./view.js";

/** A stalled or hidden page does not leap ahead by more than this. */
const longestFrame = 500;

export class Player {
  scrub = byId("scrub", HTMLInputElement);
  speed = byId("speed", HTMLSelectElement);
  trail = byId("trail", HTMLSelectElement);
  /** Chooses the team that the counts, the timeline and the status speak of. */
  teamMenu = byId("team", HTMLSelectElement);
  playing = false;
  #status = new StatusPanel(byId("status", HTMLElement));
  #timeline = byId("timeline", HTMLCanvasElement);
  #lastFrame = 0;
  #frameWanted = false;

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.replay = replay;
    /** @type {import("./view.js").Moment} */
    this.moment = { time: 0, units: [], effects: new Effects(replay), selected: -1 };
    this.sidebar = new Sidebar(replay, { select: (mover) => this.select(mover), seek: (time) => this.seek(time) });
    this.flat = new FlatView(replay);
    this.solid = SolidView.create(this.moment.effects, this.flat.plan.ground, () => this.redraw());
    this.solid?.stage.renderer.domElement.addEventListener("webglcontextlost", () => this.showSolid(false));
    /** @type {import("./view.js").View} */
    this.view = this.flat;
    this.scrub.min = String(replay.data.start / 1000);
    this.scrub.max = String(replay.data.duration / 1000);

    const first = replay.firstTeam();
    const teams = replay.data.teams.flatMap((name, team) =>
      team === first || replay.teams.includes(team) ? element("option", { value: team }, name) : []);
    this.teamMenu.append(...teams);
    this.teamMenu.value = String(first);
    showTeams(replay);
    this.showTeam();
    new ResizeObserver(() => drawTimeline(this.#timeline, replay, this.team)).observe(this.#timeline);
    this.showSolid(true);
  }

  get team() {
    return Number(this.teamMenu.value);
  }

  showTeam() {
    const { replay, team } = this;
    showThreatsTo(replay, team);
    this.sidebar.showTeam(team);
    drawTimeline(this.#timeline, replay, team);
    setText(byId("now-team", HTMLElement), `Threats to ${replay.data.teams[team]}:`);
    setText(byId("status-team", HTMLElement), `Defence of ${replay.data.teams[team]}`);
    byId("network", HTMLElement).hidden = replay.statuses[team].length === 0;
    this.redraw();
  }

  /** Following would carry the view off the map again at once. */
  showWholeMap() {
    if (this.solid?.following) this.toggleFollowing();
    this.view.reset();
  }

  /** @param {boolean} wanted */
  showSolid(wanted) {
    this.view = (wanted && this.solid) || this.flat;
    byId("stage", HTMLElement).replaceChildren(this.view.root);
    byId("show-solid", HTMLElement).setAttribute("aria-pressed", String(this.view === this.solid));
    byId("show-plan", HTMLElement).setAttribute("aria-pressed", String(this.view === this.flat));
    byId("follow", HTMLElement).hidden = this.view === this.flat;
    this.redraw();
  }

  /** @param {number} time */
  seek(time) {
    this.moment.time = Math.min(Math.max(time, this.replay.data.start), this.replay.data.duration);
    this.redraw();
  }

  /** @param {boolean} playing */
  play(playing) {
    if (playing && this.moment.time >= this.replay.data.duration) this.seek(0);
    this.playing = playing;
    this.#lastFrame = performance.now();
    setText(byId("play", HTMLElement), playing ? "Pause" : "Play");
    this.redraw();
  }

  /**
   * Goes to the middle of the mover's life, if it is not there to be seen.
   * @param {number} mover Or -1 for none.
   */
  select(mover) {
    const { replay, moment } = this;
    moment.selected = mover;
    this.sidebar.showStory(mover);
    if (mover >= 0 && replay.columns.points[mover] > 0 && !replay.isLive(mover, moment.time)) {
      this.seek(Math.floor((replay.starts[mover] + replay.ends[mover]) / 2));
    }
    this.redraw();
  }

  /** @param {MouseEvent} event */
  selectAt(event) {
    this.select(pick(this.view, this.moment, event));
  }

  toggleFollowing() {
    if (!this.solid) return;
    this.solid.following = !this.solid.following;
    byId("follow", HTMLElement).setAttribute("aria-pressed", String(this.solid.following));
    this.redraw();
  }

  /** Nothing is drawn while nothing changes. */
  redraw() {
    if (this.#frameWanted) return;
    this.#frameWanted = true;
    requestAnimationFrame((now) => {
      this.#frameWanted = false;
      if (this.playing) this.#advance(now);
      this.#draw();
    });
  }

  /** @param {number} now */
  #advance(now) {
    const elapsed = Math.min(Math.max(now - this.#lastFrame, 0), longestFrame);
    this.#lastFrame = now;
    this.seek(this.moment.time + elapsed * Number(this.speed.value));
    if (this.moment.time >= this.replay.data.duration) this.play(false);
  }

  #draw() {
    const { replay, moment } = this;
    const { time } = moment;
    moment.units = replay.unitsAt(time);
    moment.effects.update(time, 1000 * Number(this.trail.value), this.view.trailBudget);
    this.#status.show(replay.statusAt(this.team, time));
    const counts = replay.countsAt(this.team, time);
    for (const name of /** @type {const} */ (["inFlight", "intercepted", "leaked"])) {
      setText(byId(`now-${name}`, HTMLElement), count(counts[name]));
    }
    setText(byId("clock", HTMLElement), `${clock(time)} / ${clock(replay.data.duration)}`);
    this.scrub.value = String(time / 1000);
    this.sidebar.showTime(time);
    this.view.draw(moment);
  }
}
