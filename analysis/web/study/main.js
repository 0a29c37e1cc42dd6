// The report of a study.
import "../shared/theme.css";
import "./study.css";
import { format } from "d3-format";
import { byId, element, pageData, setText } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { curveChart, heatMap, reasonChart } from "./charts.js";
import { chiefMeasures, measuresOf, settingLabel } from "./study.js";
import { breakdownTables, saturationTable, settingsTable } from "./tables.js";

/** @type {import("./study.js").Study} */
const study = pageData();
const measures = measuresOf(study);
const varied = [...study.sweeps.keys()].filter((sweep) => study.sweeps[sweep].values.length > 1);
const firstAcross = study.sizeSweep >= 0 ? study.sizeSweep : varied[0] ?? study.sweeps.length - 1;
const shown = {
  across: firstAcross,
  series: varied.find((sweep) => sweep !== firstAcross) ?? -1,
  fixed: [...(study.settings[0]?.choices ?? [])],
  team: study.team,
  heat: 0,
  extra: -1,
  setting: 0,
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
    draw();
    [...document.querySelectorAll("select")].find((made) => made.ariaLabel === label)?.focus();
  });
  return element("label", {}, `${label} `, select);
}

/** Choosing for one axis the sweep that the other has swaps them. */
function sweepMenus() {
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
  ];
}

/** @param {import("./study.js").Measure[]} charted */
function drawMenus(charted) {
  /** @type {(list: {title: string}[]) => [number, string][]} */
  const titles = (list) => list.map(({ title }, i) => [i, title]);
  /** @type {[number, string][]} */
  const teams = [...new Set([study.team, ...study.sides])].map((team) => [team, study.teams[team]]);
  byId("menus", HTMLElement).replaceChildren(
    ...(teams.length > 1 ? [menu("Team", teams, shown.team, (team) => (shown.team = team))] : []),
    ...sweepMenus(),
    ...(shown.series >= 0 ? [menu("Heat map", titles(charted), shown.heat, (measure) => (shown.heat = measure))] : []),
    menu("Also show", [[-1, "nothing more"], ...titles(measures)], shown.extra, (measure) => (shown.extra = measure)),
  );
}

/** @param {import("./study.js").Measure[]} charted */
function drawCharts(charted) {
  const sized = study.saturations.length > 0 && shown.across === study.sizeSweep;
  const charts = charted.flatMap((measure) => {
    if (measure.quantity !== "leak_rate") return curveChart(study, shown, measure, false);
    const team = study.byTeam ? study.teams.indexOf(measure.whose) : 0;
    const swamps = sized && (team === study.defender || !study.byTeam);
    return [curveChart(study, shown, measure, swamps), reasonChart(study, shown, team)];
  });
  if (shown.series >= 0) charts.splice(2, 0, heatMap(study, shown, charted[shown.heat]));
  byId("charts", HTMLElement).replaceChildren(...charts);
}

function drawBreakdown() {
  if (!study.byTeam || study.settings.length === 0) return;
  /** @type {[number, string][]} */
  const labels = study.settings.slice(0, study.mostTabled).map(({ choices }, i) => [i, settingLabel(study, choices)]);
  const choose = menu("Details of", labels, shown.setting, (setting) => (shown.setting = setting));
  byId("setting-menu", HTMLElement).replaceChildren(labels.length > 1 ? choose : "");
  byId("breakdown", HTMLElement).replaceChildren(...breakdownTables(study, measures, study.settings[shown.setting]));
}

function draw() {
  const chief = chiefMeasures(study, measures, shown.team);
  const charted = [...new Set(shown.extra < 0 ? chief : [...chief, measures[shown.extra]])];
  if (shown.heat >= charted.length) shown.heat = 0;
  drawMenus(charted);
  drawCharts(charted);
  byId("tables", HTMLElement).replaceChildren(
    study.saturations.length > 1 ? saturationTable(study) : "", settingsTable(study, charted, shown.team));
  drawBreakdown();
}

document.title = `${study.name} - Volley study`;
setText(byId("name", HTMLElement), study.name);
const plan = `${count(study.runsPerSetting)} for each setting, from seed ${study.firstSeed}`;
setText(byId("plan", HTMLElement), [`${count(study.runs)} runs`, plan, ...study.overrides].join(" · "));
setText(byId("answer", HTMLElement), study.answer);
if (study.saturations.length > 0) {
  const share = format(".3~%")(study.saturationShare);
  setText(byId("swamped", HTMLElement), `Swamped means that ${share} or more of the threats leak.`);
}
byId("cautions", HTMLElement).append(...study.cautions.map((text) => element("p", { class: "warn" }, text)));
draw();
document.body.classList.add("ready");
