// The study's figures in full.
import { maxIndex, sum } from "d3-array";
import { format } from "d3-format";
import { element } from "../shared/dom.js";
import { count, words } from "../shared/format.js";
import { estimateText } from "./study.js";

/** @typedef {import("./study.js").Study} Study */

const mostRows = 1000;

/** @type {(title: string, heads: string[], rows: string[][]) => HTMLElement} */
function table(title, heads, rows) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const line = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
  const body = element("tbody", {}, ...rows.slice(0, mostRows).map((row) => line("td", row)));
  const cut = `Only the first ${count(mostRows)} of ${count(rows.length)} rows are listed.`;
  return element("section", { class: "panel figures" }, element("h2", {}, title),
    element("table", {}, element("thead", {}, line("th", heads)), body),
    rows.length > mostRows ? element("p", { class: "warn" }, cut) : "");
}

/** @param {Study} study */
export function saturationTable({ sweeps, sizeSweep, saturations }) {
  const others = [...sweeps.keys()].filter((sweep) => sweep !== sizeSweep);
  const rows = saturations.map(({ choices, text }) => [...others.map((i) => sweeps[i].values[choices[i]]), text]);
  return table("The raid that swamps the defence", [...others.map((i) => sweeps[i].key), sweeps[sizeSweep].key], rows);
}

/** @type {(study: Study, measures: import("./study.js").Measure[]) => HTMLElement} */
export function settingsTable({ sweeps, settings, reasons }, measures) {
  const points = (/** @type {number} */ change) => format("+.1f")(100 * change);
  const compared = settings.some(({ leakChange }) => leakChange.mean !== null);
  const rows = settings.map((setting) => {
    const chief = maxIndex(setting.leakedBy);
    const leaked = sum(setting.leakedBy);
    return [
      ...sweeps.map(({ values }, sweep) => values[setting.choices[sweep]]),
      count(setting.runs),
      ...measures.map(({ of, text }) => estimateText(of(setting), text)),
      ...(compared ? [estimateText(setting.leakChange, points)] : []),
      leaked ? `${words(reasons[chief])} ${format(".0%")(setting.leakedBy[chief] / leaked)}` : "–",
    ];
  });
  const heads = [...sweeps.map(({ key }) => key), "Runs", ...measures.map(({ title }) => title)];
  return table("Every setting", [...heads, ...(compared ? ["Leak points over the first"] : []), "Chief reason"], rows);
}
