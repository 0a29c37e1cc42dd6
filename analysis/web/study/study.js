// What report/study_page.cpp writes, and ways to slice it.
import { range } from "d3-array";
import { format } from "d3-format";

/** @typedef {{mean: number | null, low: number | null, high: number | null}} Estimate */
/** @typedef {{key: string, values: string[], numbers: number[]}} Sweep `numbers` is empty unless all are. */
/**
 * @typedef {object} Setting
 * @property {number[]} choices For each sweep, the index of its value.
 * @property {number} runs
 * @property {number} launched
 * @property {number[]} leakedBy
 * @property {Estimate} leakRate
 * @property {Estimate} leakChange
 * @property {Estimate} roundsPerKill
 * @property {Estimate[]} damage By team.
 */
/**
 * @typedef {object} Study
 * @property {string} name
 * @property {number} runs
 * @property {number} runsPerSetting
 * @property {string} firstSeed
 * @property {string[]} overrides
 * @property {string[]} teams
 * @property {number} player
 * @property {string} answer
 * @property {string[]} cautions
 * @property {string[]} reasons
 * @property {Sweep[]} sweeps
 * @property {Setting[]} settings Only those that have runs.
 * @property {number} saturationShare
 * @property {number} sizeSweep The sweep over a raid's count, or -1.
 * @property {{choices: number[], size: number | null, text: string}[]} saturations
 */
/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {(setting: Setting) => Estimate} of
 * @property {(value: number) => string} text
 * @property {(value: number) => string} tick
 */
/**
 * Which settings the charts show. Sweeps are named by number, and -1 is none.
 * @typedef {object} Slice
 * @property {number} across The sweep along the x axis.
 * @property {number} series The sweep with one curve for each value.
 * @property {number[]} fixed The value that each other sweep takes.
 */

/**
 * The leak rate, rounds per kill, and the damage to the player and to any other team that took some.
 * @param {Study} study
 * @returns {Measure[]}
 */
export function measuresOf(study) {
  const hurt = range(study.teams.length).filter((team) =>
    team === study.player || study.settings.some((setting) => setting.damage[team].mean));
  return [
    { title: "Leak rate", of: (setting) => setting.leakRate, text: format(".1%"), tick: format(".3~%") },
    { title: "Rounds per kill", of: (setting) => setting.roundsPerKill, text: format(",.2f"), tick: format(",.3~f") },
    ...hurt.map((team) => ({
      title: `Damage to ${study.teams[team]}`,
      of: (/** @type {Setting} */ setting) => setting.damage[team],
      text: format(",.0f"),
      tick: format(",.3~f"),
    })),
  ];
}

/** @type {(estimate: Estimate, text: (value: number) => string) => string} */
export function estimateText({ mean, low, high }, text) {
  if (mean === null) return "–";
  return low === null || high === null ? text(mean) : `${text(mean)} (${text(low)} to ${text(high)})`;
}

/**
 * A sweep's values in the order in which an axis shows them. With no sweep there is one place.
 * @type {(study: Study, sweep: number) => {choice: number, label: string, number: number | undefined}[]}
 */
export function placesOf(study, sweep) {
  if (sweep < 0) return [{ choice: 0, label: "all runs", number: undefined }];
  const { values, numbers } = study.sweeps[sweep];
  const places = values.map((label, choice) => ({ choice, label, number: numbers[choice] }));
  return numbers.length ? places.sort((a, b) => a.number - b.number) : places;
}

/**
 * Whether a setting or saturation with these choices is in the slice.
 * @type {(slice: Slice, choices: number[]) => boolean}
 */
export const inSlice = ({ across, series, fixed }, choices) =>
  choices.every((choice, sweep) => sweep === across || sweep === series || choice === fixed[sweep]);

/**
 * The slice's settings: a row for each series, and in it a cell for each place across, empty if it has no runs.
 * @type {(study: Study, slice: Slice) => {label: string, choice: number, cells: (Setting | undefined)[]}[]}
 */
export function gridOf(study, slice) {
  const key = (/** @type {number[]} */ choices) => `${choices[slice.series] ?? 0} ${choices[slice.across] ?? 0}`;
  const found = new Map(study.settings.filter((s) => inSlice(slice, s.choices)).map((s) => [key(s.choices), s]));
  const places = placesOf(study, slice.across);
  return placesOf(study, slice.series).map(({ label, choice }) => ({
    label, choice, cells: places.map((place) => found.get(`${choice} ${place.choice}`)),
  }));
}

/** @type {(study: Study, choices: number[]) => string} */
export const settingLabel = (study, choices) =>
  study.sweeps.map(({ key, values }, sweep) => `${key} = ${values[choices[sweep]]}`).join(", ") || "all runs";
