// The recorded battle. Everything here is a function of the time alone, so seeking cannot go wrong.
import { bisector, cumsum, range } from "d3-array";

/** As in report/movers.hpp. A mover is a unit or a projectile, and is known here by its row. */
export const Role = { unit: 0, threat: 1, interceptor: 2 };
export const Fate = { none: 0, impact: 1, intercept: 2, burst: 3, expiry: 4 };

/** @typedef {import("../shared/symbols.js").Unit & {mover: number, z: number}} PlacedUnit */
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
    this.threats = range(this.movers).filter((mover) => columns.role[mover] === Role.threat);

    /** @type {{time: number, row: number}[][]} */
    this.changes = data.units.map(() => []);
    columns.changeMover.forEach((mover, row) => this.changes[mover].push({ time: columns.changeTime[row], row }));
    this.statuses = data.teams.map((_, team) => texts.statuses.filter((status) => status.team === team));
    this.totals = Object.fromEntries(counters.map((name) => [name, cumsum(columns[name])]));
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
   * The row of the columns health, radarRange and radarArc that holds for a unit.
   * @type {(mover: number, time: number) => number | undefined}
   */
  changeAt(mover, time) {
    const changes = this.changes[mover];
    return changes[byTime.right(changes, time) - 1]?.row;
  }

  /**
   * @param {number} time
   * @returns {PlacedUnit[]}
   */
  unitsAt(time) {
    const { id, team, heading, health, radarRange, radarArc } = this.columns;
    const at = [0, 0, 0];
    return this.data.units.flatMap(({ name, domain }, mover) => {
      const change = this.changeAt(mover, time);
      if (change === undefined || !this.isLive(mover, time)) return [];
      const point = this.place(mover, time, at);
      const share = this.#share(mover, point, time);
      const turned = share > 0 ? share * (heading[point + 1] - heading[point]) : 0;
      return {
        mover, id: id[mover], name, domain, team: team[mover], x: at[0], y: at[1], z: at[2],
        heading: (heading[point] + turned) * this.data.degreesPerStep,
        health: health[change],
        radarOn: radarRange[change] > 0, radarRange: radarRange[change], radarArc: radarArc[change],
      };
    });
  }

  /** @type {(team: number, time: number) => string[]} */
  statusAt(team, time) {
    const statuses = this.statuses[team];
    return statuses[byTime.right(statuses, time) - 1]?.lines ?? [];
  }

  /**
   * The whole battle's counts so far, whatever the page leaves out.
   * @param {number} time
   */
  countsAt(time) {
    const bins = this.columns.launched.length;
    const done = time >= this.data.duration ? bins : Math.min(Math.floor(time / this.data.binTime), bins);
    const [launched, intercepted, leaked, expired, fired] = counters.map((name) => this.totals[name][done - 1] ?? 0);
    return { launched, intercepted, leaked, expired, fired, inFlight: launched - intercepted - leaked - expired };
  }

  /** A moment with many threats in flight and the defence at work, for the page to open on. */
  liveliestTime() {
    const { start, duration } = this.data;
    const times = range(101).map((step) => start + Math.round((step * (duration - start)) / 100));
    const scores = times.map((time) => {
      const now = this.countsAt(time);
      return now.inFlight * (1 + now.fired - this.countsAt(Math.max(time - 8000, 0)).fired);
    });
    const best = Math.max(...scores);
    const ties = times.filter((_, i) => scores[i] === best);
    return best > 0 ? ties[ties.length >> 1] : 0;
  }

  /**
   * A mover's own lines, with the network's turning points during a threat's flight.
   * @param {number} mover
   */
  story(mover) {
    const { id, role, storySubject, storyTime } = this.columns;
    const lines = this.texts.stories.flatMap((text, row) =>
      storySubject[row] === id[mover] ? { time: storyTime[row], text } : []);
    const around = this.texts.log.filter(({ subject, time, background }) =>
      background && (role[mover] === Role.threat ? this.isLive(mover, time) : subject === id[mover]));
    return [...lines, ...around].sort((a, b) => a.time - b.time);
  }
}
