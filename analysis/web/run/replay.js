// The recorded battle. Everything here is a function of the time alone, so seeking cannot go wrong.
import { bisector, cumsum, range } from "d3-array";

/** As in report/movers.hpp and story/cast.hpp. A mover is a unit or a projectile, and is known here by its row. */
export const Role = { unit: 0, threat: 1, interceptor: 2 };
export const Fate = { none: 0, impact: 1, intercept: 2, burst: 3, expiry: 4 };

/**
 * `shield` is the share of its strength that is left.
 * @typedef {import("../shared/symbols.js").Unit & {mover: number, z: number, shield: number}} PlacedUnit
 */
/** @typedef {"launched" | "intercepted" | "leaked" | "expired" | "fired"} Counter */
/** @type {Counter[]} */
const counters = ["launched", "intercepted", "leaked", "expired", "fired"];

const byTime = bisector((/** @type {{time: number}} */ entry) => entry.time);

export class Replay {
  /** @param {import("./unpack.js").Unpacked} unpacked */
  constructor({ data, texts, columns }) {
    this.data = data;
    this.texts = texts;
    this.columns = columns;
    this.movers = columns.id.length;
    const metres = (/** @type {Int32Array} */ steps) => Float32Array.from(steps, (s) => s / data.stepsPerMetre);
    this.world = {
      width: data.width, depth: data.depth, seaLevel: data.seaLevel,
      terrain: { ...data.terrain, heights: metres(columns.heights) },
    };

    /** A mover's points run from first[mover] up to first[mover + 1]. */
    this.first = new Int32Array(this.movers + 1);
    this.first.set(cumsum(columns.points), 1);
    this.time = columns.time;
    this.x = metres(columns.x);
    this.y = metres(columns.y);
    this.z = metres(columns.z);
    this.starts = columns.points.map((n, mover) => (n ? this.time[this.first[mover]] : 2 ** 31 - 1));
    this.ends = columns.points.map((n, mover) => (n ? this.time[this.first[mover + 1] - 1] : 0));
    this.moverOf = new Map(Array.from(columns.id, (id, mover) => [id, mover]));
    this.shots = range(data.units.length, this.movers);
    const beams = new Set(data.beams);
    this.isBeam = columns.kind.map((kind, mover) => Number(columns.role[mover] !== Role.unit && beams.has(kind)));
    /** A mover's lines of story run from firstLine[mover] up to firstLine[mover + 1]. */
    this.firstLine = [0, ...cumsum(columns.storyLines)];

    /** @type {{time: number, row: number}[][]} */
    this.changes = data.units.map(() => []);
    columns.changeMover.forEach((mover, row) => this.changes[mover].push({ time: columns.changeTime[row], row }));
    this.statuses = data.teams.map((_, team) => texts.statuses.filter((status) => status.team === team));
    /** For each team, a running total of each counter. A team with nothing to count has no columns. */
    this.totals = data.teams.map((_, team) => counters.map((name) => cumsum(columns[name + team] ?? [])));
    /** The teams that have a unit or a shot, or are threatened. */
    const seen = new Set([...columns.team, ...columns.owner]);
    this.teams = range(data.teams.length).filter((team) => seen.has(team) || this.totals[team][0].length > 0);
  }

  /**
   * The mover's last point at or before a time, or else its first.
   * @type {(mover: number, time: number) => number}
   */
  pointAt(mover, time) {
    let low = this.first[mover];
    let high = this.first[mover + 1] - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.time[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * How far a time is from `point` to the next. It is 0 off either end of the path.
   * @type {(mover: number, point: number, time: number) => number}
   */
  #share(mover, point, time) {
    if (point + 1 === this.first[mover + 1] || time <= this.time[point]) return 0;
    return (time - this.time[point]) / (this.time[point + 1] - this.time[point]);
  }

  /**
   * Writes the mover's x, y and z into `out` at `offset`, and returns pointAt().
   * @type {(mover: number, time: number, out: Float32Array | number[], offset?: number) => number}
   */
  place(mover, time, out, offset = 0) {
    const point = this.pointAt(mover, time);
    const share = this.#share(mover, point, time);
    const next = share > 0 ? point + 1 : point;
    out[offset] = this.x[point] + share * (this.x[next] - this.x[point]);
    out[offset + 1] = this.y[point] + share * (this.y[next] - this.y[point]);
    out[offset + 2] = this.z[point] + share * (this.z[next] - this.z[point]);
    return point;
  }

  /**
   * What has not ended is still there at the last moment.
   * @type {(mover: number, time: number) => boolean}
   */
  isLive(mover, time) {
    if (time < this.starts[mover]) return false;
    return time < this.ends[mover] || (time === this.ends[mover] && this.columns.fate[mover] === Fate.none);
  }

  /**
   * The row that holds for a unit, of the columns health, radarRange, radarArc, disabled, stunned, shield and owner.
   * @type {(mover: number, time: number) => number | undefined}
   */
  changeAt(mover, time) {
    const changes = this.changes[mover];
    return changes[byTime.right(changes, time) - 1]?.row;
  }

  /**
   * The team that has a unit, which may change sides.
   * @type {(mover: number, time: number) => number}
   */
  teamAt(mover, time) {
    const change = this.changeAt(mover, time);
    return change === undefined ? this.columns.team[mover] : this.columns.owner[change];
  }

  /**
   * @param {number} time
   * @returns {PlacedUnit[]}
   */
  unitsAt(time) {
    const { id, owner, heading, health, radarRange, radarArc, disabled, stunned, shield } = this.columns;
    const at = [0, 0, 0];
    return this.data.units.flatMap(({ name, domain }, mover) => {
      const change = this.changeAt(mover, time);
      if (change === undefined || !this.isLive(mover, time)) return [];
      const point = this.place(mover, time, at);
      const share = this.#share(mover, point, time);
      const turned = share > 0 ? share * (heading[point + 1] - heading[point]) : 0;
      return {
        mover, id: id[mover], name, domain, team: owner[change], x: at[0], y: at[1], z: at[2],
        heading: (heading[point] + turned) * this.data.degreesPerStep,
        health: health[change], disabled: disabled[change] > 0, stunned: stunned[change] > 0,
        shield: shield[change] / 10,
        radarOn: radarRange[change] > 0, radarRange: radarRange[change], radarArc: radarArc[change],
      };
    });
  }

  /**
   * How a unit stands, in a few words.
   * @type {(mover: number, time: number) => string}
   */
  conditionAt(mover, time) {
    const { points, kind, health, disabled, stunned, shield } = this.columns;
    const change = this.changeAt(mover, time);
    if (change !== undefined && health[change] <= 0) return "destroyed";
    if (points[mover] === 0 || time > this.ends[mover]) return "left the battle";
    if (change === undefined) return "not yet here";
    const shielded = this.data.typeFacts[kind[mover]].shieldRadius > 0;
    return [
      disabled[change] && "disabled", stunned[change] && "stunned", `health ${health[change]}%`,
      shielded && (shield[change] ? `shield ${10 * shield[change]}%` : "shield down"),
    ].filter(Boolean).join(", ");
  }

  /** @type {(team: number, time: number) => string[]} */
  statusAt(team, time) {
    const statuses = this.statuses[team];
    return statuses[byTime.right(statuses, time) - 1]?.lines ?? [];
  }

  /**
   * The threats to a team so far, and the interceptors that it has fired, whatever the page leaves out.
   * @param {number} team
   * @param {number} time
   */
  countsAt(team, time) {
    const bins = this.totals[team][0].length;
    const done = time >= this.data.duration ? bins : Math.min(Math.floor(time / this.data.binTime), bins);
    const [launched, intercepted, leaked, expired, fired] = this.totals[team].map((total) => total[done - 1] ?? 0);
    return { launched, intercepted, leaked, expired, fired, inFlight: launched - intercepted - leaked - expired };
  }

  /** The team that the page opens on: the player's, unless only another is threatened. */
  firstTeam() {
    const player = Math.max(this.data.teams.indexOf(this.data.player), 0);
    return [player, ...this.teams].find((team) => this.countsAt(team, Infinity).launched > 0) ?? player;
  }

  /**
   * A moment with many threats to a team in flight and its defence at work, for the page to open on.
   * @param {number} team
   */
  liveliestTime(team) {
    const { start, duration } = this.data;
    const times = range(101).map((step) => start + Math.round((step * (duration - start)) / 100));
    const scores = times.map((time) => {
      const now = this.countsAt(team, time);
      return now.inFlight * (1 + now.fired - this.countsAt(team, Math.max(time - 8000, 0)).fired);
    });
    const best = Math.max(...scores);
    const ties = times.filter((_, i) => scores[i] === best);
    return best > 0 ? ties[ties.length >> 1] : 0;
  }

  /**
   * As `volley explain` tells it.
   * @param {number} mover
   */
  story(mover) {
    const { titles, stories, conclusions } = this.texts;
    const lines = range(this.firstLine[mover], this.firstLine[mover + 1])
      .map((row) => ({ time: this.columns.storyTime[row], text: stories[row] }));
    return { title: titles[mover], lines, conclusion: conclusions[mover] };
  }
}
