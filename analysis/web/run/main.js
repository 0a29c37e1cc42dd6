// The report of one run.
import "../shared/theme.css";
import "./run.css";
import { byId, element, pageData, setText } from "../shared/dom.js";
import { clock } from "../shared/format.js";
import { connectControls } from "./controls.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";
import { unpack } from "./unpack.js";

const endings = {
  complete: "",
  stopped: "The battle was stopped before its end.",
  repaired: "The recording was repaired, and ends at the last tick that was saved.",
};

/** @param {string} text */
function note(text) {
  if (text) byId("notes", HTMLElement).append(element("p", { class: "warn" }, text));
}

/**
 * An address that ends in #t=42&id=7 opens at that second, with that shot or unit selected.
 * @param {Player} player
 */
function goToAddress(player) {
  const asked = new URLSearchParams(location.hash.slice(1));
  const seconds = parseFloat(asked.get("t") ?? "");
  player.seek(player.replay.liveliestTime(player.team));
  player.select(player.replay.moverOf.get(Number(asked.get("id"))) ?? -1);
  if (!Number.isNaN(seconds)) player.seek(1000 * seconds);
}

/** @param {import("./unpack.js").PageData} data */
async function start(data) {
  document.title = `${data.name} - Volley replay`;
  setText(byId("name", HTMLElement), data.name);
  setText(byId("identity", HTMLElement), `seed ${data.seed} · hash ${data.stateHash}`);
  if (data.start > 0) note(`This starts from a save at ${clock(data.start)}. The counts include what came before.`);
  note(endings[data.ending]);
  if (!data.factsKnown) note("The scenario cannot be read, so every shot counts as a threat and no team has allies.");
  if (data.thinning.length) note(`This replay is thinned. ${data.thinning.join(" ")} The counts are of everything.`);

  const replay = new Replay(await unpack(data));
  const player = new Player(replay);
  if (!player.solid) {
    byId("show-solid", HTMLButtonElement).disabled = true;
    note("This browser has no WebGL, so the battle is shown from above.");
  }
  connectControls(player);
  window.addEventListener("hashchange", () => goToAddress(player));
  goToAddress(player);
  requestAnimationFrame(() => document.body.classList.add("ready"));
}

start(pageData()).catch((error) => {
  note(`The replay could not start: ${error}`);
  throw error;
});
