// The colours of teams, track classes and the ground.

const teams = ["#4db5ff", "#ff6b5e", "#5fe0a0", "#ffc857", "#c792ff", "#ff94d1", "#4fe3e0", "#d6d98a"];

/** @type {Record<string, string>} */
const classes = {
  TBM: "#ff6b5e", RAM: "#ffa24d", "CM/PGM": "#ff94d1", AIR: "#ffe066", NCT: "#c792ff", UNK: "#b4c0d0",
};

/** The same colours as theme.css, for canvases. */
export const ink = {
  back: "#0a1019", line: "#273549", text: "#dde6f2", dim: "#8fa1b8", accent: "#5cc8ff",
  good: "#5fe0a0", warn: "#ffc857", bad: "#ff6b5e", interceptor: "#a8f0ff", selected: "#ffffff", wreck: "#66707d",
  cloud: "#dfe8f5", stun: "#c792ff",
};

/** @param {number} team Its number: 0 is blue and 1 is red. */
export const teamColour = (team) => teams[team % teams.length];

/** @param {string} trackClass */
export const classColour = (trackClass) => classes[trackClass] ?? classes.UNK;

const shallows = [24, 66, 96];
const deeps = [13, 36, 64];
const land = [[32, 54, 48], [52, 74, 54], [88, 90, 68], [132, 126, 116]];

/**
 * Red, green and blue, from 0 to 255, for the ground at a height.
 * @param {number} height
 * @param {number} seaLevel
 * @param {number} highest The map's greatest height.
 */
export function groundColour(height, seaLevel, highest) {
  /** @type {(from: number[], to: number[], share: number) => number[]} */
  const mix = (from, to, share) => from.map((value, i) => value + (to[i] - value) * Math.min(share, 1));
  if (height < seaLevel) return mix(shallows, deeps, (seaLevel - height) / 20);
  const place = ((height - seaLevel) / Math.max(highest - seaLevel, 60)) * (land.length - 1);
  const band = Math.min(Math.floor(place), land.length - 2);
  return mix(land[band], land[band + 1], place - band);
}

/** One for each reason that a threat leaks, in their order. */
export const reasonColours = ["#8fa1b8", "#c792ff", "#ffc857", "#ff6b5e", "#4fe3e0", "#4d8dff"];
