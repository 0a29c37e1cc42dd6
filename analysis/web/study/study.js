// What report/study_page.cpp writes, and ways to slice it.
import { format } from "d3-format";

/** @typedef {[mean: number | null, low: number | null, high: number | null]} Estimate */
/** @typedef {{choice: number, label: string, number: number | undefined}} Place One value of a sweep. */
/**
 * @typedef {object} Credit What a team's weapon or type did in the average run.
 * @property {boolean} weapon
 * @property {number} team
 * @property {string} name
 * @property {number} count A weapon's launches, or a type's own units destroyed.
 * @property {number} kills
 * @property {number} damage
 */
/** @typedef {{key: string, values: string[], numbers: number[]}} Sweep `numbers` is empty unless all are. */
/**
 * @typedef {object} Setting
 * @property {number[]} choices For each sweep, the index of its value.
 * @property {number} runs
 * @property {{launched: number, leakedBy: number[]}[]} incoming By team.
 * @property {Estimate[]} values By measure.
 * @property {Estimate[]} changes By measure, from the first setting. Only for the settings that tables list.
 * @property {Credit[]} breakdown Likewise.
 */
/**
 * @typedef {object} Study
 * @property {string} name
 * @property {number} runs
 * @property {number} runsPerSetting
 * @property {string} firstSeed
 * @property {string[]} overrides
 * @property {string[]} teams
 * @property {boolean} byTeam False for a file that has only totals.
 * @property {number[]} sides The teams that took part.
 * @property {number} team The team that the answer speaks of.
 * @property {number} defender The team whose leaks the answer quotes, or -1.
 * @property {"victory" | "leaks" | "damage"} question
 * @property {{quantity: string, whose: string, title: string, fraction: boolean, seen: boolean}[]} measures
 * @property {number} mostTabled
 * @property {string} answer
 * @property {string[]} cautions
 * @property {string[]} reasons
 * @property {Sweep[]} sweeps
 * @property {Setting[]} settings Only those that have runs.
 * @property {number} saturationShare
 * @property {number} sizeSweep The sweep over a raid's count, or -1.
 * @property {{choices: number[], under: number | null, over: number | null, text: string}[]} saturations
 */
/**
 * @typedef {object} Measure
 * @property {string} quantity
 * @property {string} whose
 * @property {string} title
 * @property {boolean} fraction
 * @property {boolean} seen Some setting gave it a value other than 0.
 * @property {(setting: Setting) => Estimate} of
 * @property {(setting: Setting) => Estimate} change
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

/** @param {number} value */
export const amountText = (value) => format(Math.abs(value) >= 100 ? ",.0f" : ".3~r")(value);

/** @type {(study: Study) => Measure[]} */
export const measuresOf = (study) => study.measures.map((measure, i) => ({
  ...measure,
  of: (setting) => setting.values[i],
  change: (setting) => setting.changes[i],
  text: measure.fraction ? format(".1%") : amountText,
  tick: format(measure.fraction ? ".3~%" : ",.4~f"),
}));

/**
 * The measures that are shown for a team without being asked for, with the one that answers the study first.
 * @type {(study: Study, measures: Measure[], team: number) => Measure[]}
 */
export function chiefMeasures(study, measures, team) {
  /** @type {(quantity: string, of?: number) => Measure[]} */
  const find = (quantity, of = team) =>
    measures.filter((m) => m.quantity === quantity && (m.whose === "" || m.whose === study.teams[of]));
  const seen = (/** @type {Measure[]} */ some) => some.filter((measure) => measure.seen);
  const threatened = study.defender >= 0 && study.settings.some(({ incoming }) => incoming[team].launched > 0);
  const leaks = threatened || !study.byTeam ? find("leak_rate") : [];
  const victory = [...find("win_rate"), ...seen(study.sides.flatMap((side) => find("win_rate", side)))];
  return [...new Set([
    ...victory,
    ...(study.question === "victory" ? seen(find("exchange")) : []),
    ...(study.question === "damage" ? find("damage_margin") : leaks),
    ...find("damage_taken"),
    ...find("health_missing"),
    ...seen([...find("damage_done"), ...find("exchange"), ...(team === study.defender ? find("rounds_per_kill") : [])]),
  ])];
}

/** @type {(estimate: Estimate, text: (value: number) => string) => string} */
export function estimateText([mean, low, high], text) {
  if (mean === null) return "–";
  return low === null || high === null ? text(mean) : `${text(mean)} (${text(low)} to ${text(high)})`;
}

/**
 * A sweep's values in the order in which an axis shows them. With no sweep there is one place.
 * @type {(study: Study, sweep: number) => Place[]}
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
