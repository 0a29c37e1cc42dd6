// Keeps the page in touch with the battle, and knows when it is not.
import { Refusal, fetchEnd, fetchState, postLines } from "./api.js";

/** @typedef {import("./api.js").State} State */
/**
 * A line, or a function that makes one once the state shows all that was sent before it.
 * @typedef {string | (() => string)} Line
 */
/**
 * @typedef {object} Listener
 * @property {(state: State) => void} show
 * @property {(tone: string, text: string) => void} showLink The tone is good only while orders can be given.
 * @property {(text: string) => void} showTrouble
 */

const pollMilliseconds = 80;
const retryMilliseconds = 1000;
const restPerWork = 4;
const hungSeconds = 2;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export class Connection {
  /** @type {State | undefined} */
  #state;
  #lastMessage = 0;
  /** States are asked for one at a time, so that they arrive in order. */
  #asking = Promise.resolve(true);
  /** @type {Line[]} */
  #outbox = [];
  #sending = false;
  /** Lines have been sent since the last state was asked for. */
  #behind = false;

  /**
   * @param {string} battle
   * @param {Listener} listener
   */
  constructor(battle, listener) {
    this.battle = battle;
    this.listener = listener;
  }

  /** It goes on asking after the end, for a new battle may take the same port. */
  async run() {
    this.#awaitEnd();
    for (;;) {
      const start = performance.now();
      const playing = (await this.#refresh()) && !this.#state?.ended;
      // A large battle is asked for less often, so that the page leaves the processor to it.
      const rest = Math.max(pollMilliseconds, restPerWork * (performance.now() - start));
      await sleep(Math.min(playing ? rest : Infinity, retryMilliseconds));
    }
  }

  /**
   * Sends one request at a time, so that lines arrive in order.
   * @param {Line} line
   */
  async send(line) {
    this.#outbox.push(line);
    if (this.#sending) return;
    this.#sending = true;
    while (this.#outbox.length > 0) {
      if (typeof this.#outbox[0] !== "string") await (this.#behind ? this.#refresh() : this.#asking);
      const next = this.#outbox.findIndex((later, i) => i === 50 || (i > 0 && typeof later !== "string"));
      const batch = this.#outbox.splice(0, next < 0 ? Infinity : next);
      const refusals = await postLines(batch.map((made) => (typeof made === "string" ? made : made()))).then(
        (reasons) => reasons.map((reason) => `Refused: ${reason}`),
        () => ["The battle did not answer, so it may not have your last order"],
      );
      this.#behind = true;
      for (const refusal of refusals) this.listener.showTrouble(refusal);
    }
    this.#sending = false;
  }

  /** A tab in the background may not get to ask for a minute, so one request waits for the end. */
  async #awaitEnd() {
    while (!this.#state?.ended) {
      const last = await fetchEnd().catch(() => undefined);
      if (last) return this.#take(last);
      await sleep(2 * retryMilliseconds);
    }
  }

  /** Resolves to whether the battle answered. */
  #refresh() {
    this.#asking = this.#asking.then(async () => {
      this.#behind = false;
      const alarm = setTimeout(() => this.#lose(), 1000 * hungSeconds);
      const state = await fetchState(this.#state?.next, this.#lastMessage)
        .catch((error) => this.#lose(error));
      clearTimeout(alarm);
      if (state) this.#take(state);
      return Boolean(state);
    });
    return this.#asking;
  }

  /** @param {unknown} [error] */
  #lose(error) {
    if (error instanceof Refusal) this.listener.showLink("bad", error.message);
    else if (!this.#state?.ended) this.listener.showLink("bad", "No answer from the battle");
  }

  /** @param {State} state */
  #take(state) {
    if (state.battle !== this.battle) return location.reload();
    if (this.#state?.ended) return;
    state.messages = state.messages.filter(({ number }) => number > this.#lastMessage);
    this.#lastMessage = state.messages.at(-1)?.number ?? this.#lastMessage;
    this.#state = state;
    if (state.ended || state.result !== "playing") this.listener.showLink("warn", "The battle is over");
    else if (state.silence > hungSeconds) this.listener.showLink("bad", "The battle has stopped responding");
    else this.listener.showLink("good", "Connected");
    this.listener.show(state);
  }
}
