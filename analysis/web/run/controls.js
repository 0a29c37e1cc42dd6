// The replay's buttons, pointer and keys.
import { byId } from "../shared/dom.js";

/** @typedef {import("./player.js").Player} Player */

/** A press that moves further than this is a drag, and selects nothing. */
const clickPixels = 4;

/** @param {Player} player */
function connectKeys(player) {
  const step = (/** @type {number} */ by) => player.seek(player.moment.time + by);
  /** @param {number} by */
  const changeSpeed = (by) => {
    const { speed } = player;
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
  };
  /** @type {Record<string, (stride: number) => void>} */
  const keys = {
    " ": () => player.play(!player.playing),
    ArrowLeft: (stride) => step(-stride),
    ArrowRight: (stride) => step(stride),
    ",": () => step(-100),
    ".": () => step(100),
    Home: () => player.seek(0),
    End: () => player.seek(Infinity),
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    v: () => player.showSolid(player.view === player.flat),
    f: () => player.toggleFollowing(),
    r: () => player.showWholeMap(),
    Escape: () => player.select(-1),
  };
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    // A menu keeps only Up, Down and Enter, none of which is the replay's.
    const taken = target.matches(event.key === " " ? "button, #search" : "#search");
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key](event.shiftKey ? 10_000 : 1000);
  });
  // A clicked button gives up the focus, so that the space bar plays and does not press it again.
  document.addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}

/** @param {Player} player */
export function connectControls(player) {
  const buttons = {
    play: () => player.play(!player.playing),
    restart: () => player.seek(0),
    follow: () => player.toggleFollowing(),
    "show-solid": () => player.showSolid(true),
    "show-plan": () => player.showSolid(false),
    "reset-view": () => player.showWholeMap(),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id, HTMLElement).addEventListener("click", action);
  player.scrub.addEventListener("input", () => player.seek(Math.round(1000 * player.scrub.valueAsNumber)));
  player.trail.addEventListener("input", () => player.redraw());
  player.teamMenu.addEventListener("input", () => player.showTeam());

  const stage = byId("stage", HTMLElement);
  let pressed = { x: 0, y: 0 };
  stage.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, y }), { capture: true });
  stage.addEventListener("click", (event) => {
    if (Math.hypot(event.x - pressed.x, event.y - pressed.y) <= clickPixels) player.selectAt(event);
  });
  connectKeys(player);
}
