// The study's figures in full.
import { maxIndex, sum } from "d3-array";
import { format } from "d3-format";
import { element } from "../shared/dom.js";
import { count, words } from "../shared/format.js";
import { amountText, estimateText } from "./study.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./study.js").Setting} Setting */
/** @typedef {import("./study.js").Measure} Measure */

/** @type {(title: string, heads: string[], rows: string[][], all?: number) => HTMLElement} */
function table(title, heads, rows, all = rows.length) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const line = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
  const body = element("tbody", {}, ...rows.map((row) => line("td", row)));
  const cut = `Only the first ${count(rows.length)} of ${count(all)} rows are listed.`;
  return element("section", { class: "panel figures" }, element("h2", {}, title),
    element("table", {}, element("thead", {}, line("th", heads)), body),
    all > rows.length ? element("p", { class: "warn" }, cut) : "");
}

/** @param {Study} study */
export function saturationTable({ sweeps, sizeSweep, saturations, mostTabled, byTeam, teams, defender }) {
  const others = [...sweeps.keys()].filter((sweep) => sweep !== sizeSweep);
  const rows = saturations.slice(0, mostTabled)
    .map(({ choices, text }) => [...others.map((i) => sweeps[i].values[choices[i]]), text]);
  const title = `The raid that swamps ${byTeam ? `${teams[defender]}'s defence` : "all the defences together"}`;
  return table(title, [...others.map((i) => sweeps[i].key), sweeps[sizeSweep].key], rows, saturations.length);
}

/** @type {(study: Study, setting: Setting, team: number) => string} */
function chiefReason({ reasons }, setting, team) {
  const { leakedBy } = setting.incoming[team];
  const chief = maxIndex(leakedBy);
  return leakedBy[chief] ? `${words(reasons[chief])} ${format(".0%")(leakedBy[chief] / sum(leakedBy))}` : "–";
}

/**
 * The first measure is also compared with the first setting's.
 * @type {(study: Study, measures: Measure[], team: number) => HTMLElement}
 */
export function settingsTable(study, measures, team) {
  const [lead] = measures;
  const settings = study.settings.slice(0, study.mostTabled);
  const signed = (/** @type {number} */ change) =>
    (change > 0 ? "+" : "") + (lead.fraction ? format(".1f")(100 * change) : amountText(change));
  /** @type {{head: string, cell: (setting: Setting) => string}[]} */
  const columns = measures.map(({ title, of, text }) => ({ head: title, cell: (one) => estimateText(of(one), text) }));
  if (settings.some((setting) => lead.change(setting)[0] !== null)) {
    const head = `Change from the first${lead.fraction ? ", in points" : ""}`;
    columns.splice(1, 0, { head, cell: (setting) => estimateText(lead.change(setting), signed) });
  }
  if (measures.some(({ quantity }) => quantity === "leak_rate")) {
    columns.push({ head: "Chief reason", cell: (setting) => chiefReason(study, setting, team) });
  }
  const rows = settings.map((setting) => [
    ...study.sweeps.map(({ values }, sweep) => values[setting.choices[sweep]]),
    count(setting.runs),
    ...columns.map(({ cell }) => cell(setting)),
  ]);
  const heads = [...study.sweeps.map(({ key }) => key), "Runs", ...columns.map(({ head }) => head)];
  return table("Every setting", heads, rows, study.settings.length);
}

/**
 * One setting's damage and kills by weapon and by type, and who survived.
 * @type {(study: Study, measures: Measure[], setting: Setting) => HTMLElement[]}
 */
export function breakdownTables({ teams }, measures, setting) {
  const credits = (/** @type {boolean} */ weapon) => setting.breakdown
    .filter((credit) => credit.weapon === weapon).sort((a, b) => b.damage - a.damage)
    .map((credit) => [credit.name, teams[credit.team], ...[credit.damage, credit.kills, credit.count].map(amountText)]);
  const survivors = measures.filter(({ quantity, of }) => quantity === "survival_rate" && of(setting)[0] !== null)
    .map(({ whose, of, text }) => [whose, estimateText(of(setting), text)]);
  /** @type {[string, string[], string[][]][]} */
  const tables = [
    ["By weapon, in the average run", ["Weapon", "Team", "Damage done", "Units killed", "Launched"], credits(true)],
    ["By type, in the average run", ["Type", "Team", "Damage done", "Units killed", "Own lost"], credits(false)],
    ["Survival", ["Unit", "Runs that it survives"], survivors],
  ];
  return tables.filter(([, , rows]) => rows.length > 0).map((parts) => table(...parts));
}
