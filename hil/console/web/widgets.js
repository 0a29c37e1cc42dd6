// Lists that are updated in place, so that a click or an open menu survives each new state.
import { byId, element, setText } from "../../../analysis/web/shared/dom.js";
import { clock } from "../../../analysis/web/shared/format.js";

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/** @param {Element} toggle */
export const isPressed = (toggle) => toggle.getAttribute("aria-pressed") === "true";

/** @type {(toggle: Element, pressed: boolean) => void} */
export const setPressed = (toggle, pressed) => toggle.setAttribute("aria-pressed", String(pressed));

/**
 * Gives a parent exactly `count` children, and returns them.
 * @template {Element} Child
 * @param {Element} parent
 * @param {number} count
 * @param {(index: number) => Child} make
 */
export function children(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return /** @type {Child[]} */ ([...parent.children]);
}

/**
 * @param {HTMLElement} body
 * @param {(string | number)[][]} rows
 */
export function fillTable(body, rows) {
  const made = children(body, rows.length, (i) => element("tr", {}, ...rows[i].map(() => element("td"))));
  made.forEach((row, i) => rows[i].forEach((value, column) => setText(row.cells[column], String(value))));
  return made;
}

/**
 * @param {HTMLSelectElement} menu
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen] By default the choice stays, if it is still there.
 */
export function fillMenu(menu, choices, chosen = menu.value) {
  children(menu, choices.length, () => element("option")).forEach((option, i) => {
    if (option.value !== choices[i][0] || !option.hasAttribute("value")) option.value = choices[i][0];
    setText(option, choices[i][1]);
  });
  const index = Math.max(choices.findIndex(([value]) => value === chosen), 0);
  if (menu.selectedIndex !== index) menu.selectedIndex = index;
}

/** @type {(id: string, text: string) => void} */
export const write = (id, text) => setText(byId(id, HTMLElement), text);

/** @type {(id: string, shown: boolean) => void} */
export const reveal = (id, shown) => void (byId(id, HTMLElement).hidden = !shown);

/**
 * Disables a control that cannot work, and gives the reason as its tooltip.
 * @param {HTMLButtonElement | HTMLInputElement} control
 * @param {string | false | undefined} reason
 */
export function disable(control, reason) {
  control.disabled = Boolean(reason);
  control.dataset.tip ??= control.title;
  control.title = reason || control.dataset.tip;
}

/**
 * Seconds of battle, such as "1:07.5".
 * @param {number} seconds
 */
export const timeWords = (seconds) => clock(Math.round(1000 * seconds));
