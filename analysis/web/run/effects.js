// The projectiles, trails and bursts of one moment, in typed arrays that both views draw from.
import { Vertices, impactTint, interceptTint, interceptorTint } from "../shared/vertices.js";
import { Fate, Role } from "./replay.js";

/** @typedef {{span: number, strength: number}} Look The length of a trail in time, and its brightness. */

const burstTime = 1400;
/** A beam takes no time, so it is shown for this long. */
const beamTime = 400;
export const mostTrailLines = 40_000;

export class Effects {
  #place = [0, 0, 0];
  #tail = [0, 0, 0];
  /** @type {{mover: number, strength: number}[]} */
  beams = [];

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { kind, role } = replay.columns;
    /** Each weapon's shots are a crowd, and the units are another. */
    this.crowds = kind.map((weapon, mover) => (role[mover] === Role.unit ? 0 : weapon + 1));
    this.crowdCount = 1 + this.crowds.reduce((a, b) => Math.max(a, b), 0);
    this.heads = new Vertices(replay.movers);
    /** The mover of each head. */
    this.headMovers = new Int32Array(replay.movers);
    /** A burst's strength falls as it grows. */
    this.bursts = new Vertices(replay.movers);
    /** Pairs, each a line. */
    this.trails = new Vertices(2 * Math.min(replay.time.length + replay.movers, 4 * mostTrailLines));
  }

  /**
   * @param {number} time
   * @param {number} trailTime How long a trail is wanted.
   * @param {number} trailBudget A crowd's trails shorten, to keep to about this many lines.
   */
  update(time, trailTime, trailBudget = mostTrailLines) {
    const { replay, heads, bursts } = this;
    const { role, team, fate } = replay.columns;
    const at = this.#place;
    const looks = this.#crowdLooks(time, trailTime, trailBudget);
    heads.count = bursts.count = this.trails.count = 0;
    this.beams = [];
    for (let mover = 0; mover < replay.movers; ++mover) {
      const look = looks[this.crowds[mover]];
      const since = time - replay.ends[mover];
      if (time < replay.starts[mover] || since > Math.max(look.span, burstTime)) continue;
      const tint = role[mover] === Role.interceptor ? interceptorTint : team[mover];
      const point = replay.place(mover, time, at);
      if (replay.isBeam[mover]) {
        if (since < beamTime) this.beams.push({ mover, strength: Math.min(1 - since / beamTime, 1) });
      } else if (since < look.span && look.span > 0) {
        this.#addTrail(mover, point, time, look, tint);
      }
      if (role[mover] === Role.unit) continue;
      if (replay.isLive(mover, time)) {
        this.headMovers[heads.count] = mover;
        heads.push(at[0], at[1], at[2], tint, look.strength);
      } else if (since < burstTime && (fate[mover] === Fate.impact || fate[mover] === Fate.intercept)) {
        const flash = fate[mover] === Fate.impact ? impactTint : interceptTint;
        bursts.push(at[0], at[1], at[2], flash, 1 - since / burstTime);
      } else if (since < burstTime && replay.texts.reasons[mover] === "split") {
        bursts.push(at[0], at[1], at[2], tint, 1 - since / burstTime);
      }
    }
  }

  /**
   * A big crowd is drawn finer and fainter, so that it is not one blot and rarer things show through it.
   * Both counts are estimates that change smoothly with the time, so nothing flickers.
   * @type {(time: number, span: number, budget: number) => Look[]}
   */
  #crowdLooks(time, span, budget) {
    const { starts, ends, columns } = this.replay;
    const lines = new Float64Array(this.crowdCount);
    const sizes = new Float64Array(this.crowdCount);
    for (let mover = 0; mover < starts.length; ++mover) {
      const overlap = Math.min(time, ends[mover]) - Math.max(time - Math.max(span, 1), starts[mover]);
      if (overlap <= 0) continue;
      lines[this.crowds[mover]] += (columns.points[mover] * overlap) / (ends[mover] - starts[mover]);
      sizes[this.crowds[mover]] += overlap / Math.max(span, 1);
    }
    return Array.from(lines, (wanted, crowd) => ({
      span: span / Math.max(1, wanted / budget),
      strength: Math.min((25 / sizes[crowd]) ** 0.27, 1),
    }));
  }

  /**
   * Draws back from the head, which is in #place, through the path's points from `point`.
   * @type {(mover: number, point: number, time: number, look: Look, tint: number) => void}
   */
  #addTrail(mover, point, time, { span, strength }, tint) {
    const { replay, trails } = this;
    const { x, y, z } = replay;
    const head = this.#place;
    const tail = this.#tail;
    const start = time - span;
    const fade = strength / span;
    const oldest = replay.place(mover, start, tail);
    if (trails.count + 2 * (point - oldest + 1) > trails.tint.length) return;
    trails.push(head[0], head[1], head[2], tint, fade * (Math.min(time, replay.ends[mover]) - start));
    for (let p = point; p > oldest; --p) {
      trails.push(x[p], y[p], z[p], tint, fade * (replay.time[p] - start));
      trails.push(x[p], y[p], z[p], tint, fade * (replay.time[p] - start));
    }
    trails.push(tail[0], tail[1], tail[2], tint, fade * Math.max(replay.starts[mover] - start, 0));
  }
}
