// Points and lines in the sky, in typed arrays that a view can draw straight from.
import { range } from "d3-array";
import { ink, teamColour } from "./palette.js";

/** A tint is an index into this: the teams, then three of its own. */
export const tints = [...range(16).map(teamColour), ink.interceptor, ink.warn, "#fff3d6"];
export const [interceptorTint, impactTint, interceptTint] = [16, 17, 18];

/** Vertices, each with a tint and a strength from 0 to 1. */
export class Vertices {
  count = 0;

  /** @param {number} capacity */
  constructor(capacity) {
    this.position = new Float32Array(3 * capacity);
    this.tint = new Uint8Array(capacity);
    this.strength = new Float32Array(capacity);
  }

  /** @type {(x: number, y: number, z: number, tint: number, strength: number) => void} */
  push(x, y, z, tint, strength) {
    const at = this.count++;
    this.position[3 * at] = x;
    this.position[3 * at + 1] = y;
    this.position[3 * at + 2] = z;
    this.tint[at] = tint;
    this.strength[at] = strength;
  }
}
