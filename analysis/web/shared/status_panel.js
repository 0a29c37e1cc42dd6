import { element, setText } from "./dom.js";

/** A network's three status lines. */
export class StatusPanel {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.lines = [element("div"), element("div"), element("div")];
    parent.append(element("div", { class: "status" }, ...this.lines));
  }

  /** @param {readonly string[]} lines */
  show(lines) {
    this.lines.forEach((line, i) => setText(line, lines[i] ?? ""));
  }
}
