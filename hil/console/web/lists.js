// The tables of the player's units, of the enemies that they see, and of the air defence's tracks.
import { byId } from "../../../analysis/web/shared/dom.js";
import { words } from "../../../analysis/web/shared/format.js";
import { classColour } from "../../../analysis/web/shared/palette.js";
import { StatusPanel } from "../../../analysis/web/shared/status_panel.js";
import { classWords } from "../../../analysis/web/shared/status_words.js";
import { ammunitionWords, isAirDefence, isWorking } from "./units.js";
import { fillTable, reveal, timeWords, write } from "./widgets.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Unit} Unit */
/** @typedef {import("./api.js").Enemy} Enemy */

const mostRows = 50;

/** @param {Unit | Enemy} unit */
function healthWords({ health, shield, shieldRadius }) {
  const shielding = shield > 0 ? `, shield ${Math.ceil(shield)}%` : ", shield down";
  return `${Math.ceil(health)}%${shieldRadius > 0 && health > 0 ? shielding : ""}`;
}

/** @param {Unit} unit */
function stateWords({ state, health, holdFire, helicopter, joined, radarRange, radarOn }) {
  if (health <= 0) return "destroyed";
  return [
    state, holdFire && (helicopter ? "landing mode" : "holding fire"),
    joined === false && "out of the network", radarRange > 0 && !radarOn && "radar off",
  ].filter(Boolean).join(", ");
}

/** @param {import("./api.js").Track} track */
const trackRow = ({ id, trackClass, z, lastLaunch, fall, missiles, firm, selfDefence }) => [
  id, classWords(trackClass), z.toFixed(0), lastLaunch?.toFixed(1) ?? "–", fall?.toFixed(1) ?? "–",
  missiles, [selfDefence && "aimed at us", !firm && "unsure"].filter(Boolean).join(", "),
];

/** @type {(listed: number, all: number) => string} */
const countWords = (listed, all) => (listed < all ? `${listed} of ${all}` : String(all));

export class Lists {
  #status = new StatusPanel(byId("status", HTMLElement));

  /**
   * @param {import("./api.js").World} world
   * @param {(id: number) => void} pick Takes a click on a row.
   */
  constructor(world, pick) {
    this.world = world;
    for (const table of ["units", "enemies", "tracks"]) {
      byId(table, HTMLElement).addEventListener("click", ({ target }) => {
        const id = target instanceof Element && Number(target.closest("tr")?.dataset.id);
        if (id) pick(id);
      });
    }
  }

  /**
   * @param {State} state
   * @param {number[]} selected
   */
  show(state, selected) {
    /**
     * @template {{id: number}} Item
     * @param {string} table
     * @param {Item[]} items
     * @param {(item: Item) => (string | number)[]} cells
     */
    function fill(table, items, cells) {
      const listed = items.slice(0, mostRows);
      const beyond = items.slice(mostRows).filter(({ id }) => selected.includes(id));
      listed.unshift(...beyond);
      return fillTable(byId(table, HTMLElement), listed.map(cells)).map((row, i) => {
        row.dataset.id = String(listed[i].id);
        row.classList.toggle("selected", selected.includes(listed[i].id));
        return { row, item: listed[i] };
      });
    }
    const { units, enemies, lastSeen, tracks, trackCount } = state;
    const own = fill("units", units, (unit) =>
      [unit.name, healthWords(unit), stateWords(unit), ammunitionWords(unit).join("\n")]);
    for (const { row, item } of own) row.classList.toggle("bad", !isWorking(item));
    write("unit-count", countWords(own.length, state.unitCount));

    const inSight = new Set(enemies);
    const seen = fill("enemies", [...enemies, ...lastSeen], (enemy) => [
      enemy.name, words(this.world.types[enemy.type]), healthWords(enemy),
      (isWorking(enemy) ? "" : `${enemy.state}, `)
        + (inSight.has(enemy) ? "in sight" : `last seen ${timeWords(enemy.seenAt)}`),
    ]);
    for (const { row, item } of seen) row.classList.toggle("dim", !inSight.has(item) || !isWorking(item));
    write("enemy-count", countWords(seen.length, enemies.length + lastSeen.length));
    reveal("enemy-panel", seen.length > 0);

    const held = fill("tracks", tracks, trackRow);
    for (const { row, item } of held) row.cells[1].style.color = classColour(item.trackClass);
    write("track-count", `${held.length < trackCount ? `${held.length} most urgent of ` : ""}${trackCount}`);
    this.#status.show(state.status);
    for (const panel of ["status-panel", "track-panel"]) reveal(panel, units.some(isAirDefence));
  }
}
