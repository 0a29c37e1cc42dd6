// The report of a study.
import "../shared/theme.css";
import "./study.css";
import { format } from "d3-format";
import { byId, element, pageData, setText } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { curveChart, heatMap, reasonChart } from "./charts.js";
import { measuresOf } from "./study.js";
import { saturationTable, settingsTable } from "./tables.js";

/** @type {import("./study.js").Study} */
const study = pageData();
const measures = measuresOf(study);
const varied = [...study.sweeps.keys()].filter((sweep) => study.sweeps[sweep].values.length > 1);
const firstAcross = study.sizeSweep >= 0 ? study.sizeSweep : varied[0] ?? study.sweeps.length - 1;
const shown = {
  across: firstAcross,
  series: varied.find((sweep) => sweep !== firstAcross) ?? -1,
  fixed: [...(study.settings[0]?.choices ?? [])],
  heat: 0,
};

/**
 * @param {string} label
 * @param {[number, string][]} options
 * @param {number} chosen
 * @param {(value: number) => void} choose
 */
function menu(label, options, chosen, choose) {
  const select = element("select", { "aria-label": label },
    ...options.map(([value, text]) => element("option", { value }, text)));
  select.value = String(chosen);
  select.addEventListener("change", () => {
    choose(Number(select.value));
    drawCharts();
    [...document.querySelectorAll("select")].find((made) => made.ariaLabel === label)?.focus();
  });
  return element("label", {}, `${label} `, select);
}

/** Choosing for one axis the sweep that the other has swaps them. */
function menus() {
  if (varied.length < 2) return [];
  /** @type {[number, string][]} */
  const keys = varied.map((sweep) => [sweep, study.sweeps[sweep].key]);
  /** @type {(label: string, axis: "across" | "series", other: "across" | "series") => HTMLElement} */
  const axisMenu = (label, axis, other) => menu(label, keys, shown[axis], (sweep) => {
    if (shown[other] === sweep) shown[other] = shown[axis];
    shown[axis] = sweep;
  });
  const rest = varied.filter((sweep) => sweep !== shown.across && sweep !== shown.series);
  return [
    axisMenu("Across", "across", "series"),
    axisMenu("Curves", "series", "across"),
    ...rest.map((sweep) => menu(study.sweeps[sweep].key, [...study.sweeps[sweep].values.entries()], shown.fixed[sweep],
      (choice) => (shown.fixed[sweep] = choice))),
    menu("Heat map", measures.map(({ title }, i) => [i, title]), shown.heat, (measure) => (shown.heat = measure)),
  ];
}

function drawCharts() {
  const [leakRate, ...others] = measures;
  byId("menus", HTMLElement).replaceChildren(...menus());
  byId("charts", HTMLElement).replaceChildren(
    curveChart(study, shown, leakRate, study.sizeSweep >= 0 && shown.across === study.sizeSweep),
    reasonChart(study, shown),
    ...(shown.series >= 0 ? [heatMap(study, shown, measures[shown.heat])] : []),
    ...others.map((measure) => curveChart(study, shown, measure, false)),
  );
}

document.title = `${study.name} - Volley study`;
setText(byId("name", HTMLElement), study.name);
const plan = `${count(study.runsPerSetting)} for each setting, from seed ${study.firstSeed}`;
setText(byId("plan", HTMLElement), [`${count(study.runs)} runs`, plan, ...study.overrides].join(" · "));
setText(byId("answer", HTMLElement), study.answer);
setText(byId("swamped", HTMLElement), study.saturations.length
  ? `Swamped means that ${format(".3~%")(study.saturationShare)} or more of the raid leaks.`
  : "Sweep a raid's count to find the size that swamps the defence.");
byId("cautions", HTMLElement).append(...study.cautions.map((text) => element("p", { class: "warn" }, text)));
drawCharts();
if (study.saturations.length > 1) byId("tables", HTMLElement).append(saturationTable(study));
byId("tables", HTMLElement).append(settingsTable(study, measures));
document.body.classList.add("ready");
