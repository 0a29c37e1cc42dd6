import { element, setText } from "./dom.js";
import { statusWords } from "./status_words.js";

/** A network's three status lines, in plain words. Each has the line that a panel gets as its tooltip. */
export class StatusPanel {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.lines = ["Stocks", "Radar", "Doing"].map((label) => element("div", { "data-label": label }));
    parent.append(element("div", { class: "status" }, ...this.lines));
  }

  /** @param {readonly string[]} lines */
  show(lines) {
    statusWords(lines).forEach((text, i) => {
      setText(this.lines[i], text);
      this.lines[i].title = lines[i] ?? "";
    });
  }
}
