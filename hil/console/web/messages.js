// The list of messages, newest first. The battle keeps them, so a page that is reloaded gets them again.
import { byId, element } from "../../../analysis/web/shared/dom.js";
import { timeWords } from "./widgets.js";

const mostMessages = 500;

/** @param {import("./api.js").Message[]} messages The new ones. */
export function showMessages(messages) {
  const log = byId("log", HTMLElement);
  for (const { time, kind, tone, text } of messages) {
    const cells = [element("time", {}, timeWords(time)), element("div", { class: tone }, text)];
    log.prepend(element("div", { class: "entry", "data-kind": kind }, ...cells));
  }
  while (log.children.length > mostMessages) log.lastElementChild?.remove();
}
