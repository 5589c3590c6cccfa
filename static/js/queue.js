// A person's queue of cards. Answers take effect here at once and reach the server behind.
import { Outbox } from "./outbox.js";

const MOST_ACTIONS = 200;
const RECENT = 10;
const POLL_MS = 10_000;
const LONGEST_RETRY_MS = 8_000;

export class Queue {
  cards = [];
  state = { status: "loading" };
  /** "online", "offline" or "signed-out". */
  connection = "online";
  refusal = "";
  /** For each task, the last action that this browser knows of. */
  #last = new Map();
  #sending = false;
  #timer;
  #failures = 0;
  #oneByOne = false;

  constructor({ endpoint, member, prefetch }, onChange) {
    Object.assign(this, { endpoint, member, prefetch, onChange });
    this.prefix = `lexiwright:${member}:${endpoint}`;
    this.outbox = new Outbox(this.prefix);
    this.outbox.all().forEach((action) => this.#last.set(action.task, action));
    this.outbox.onAddedElsewhere((action) => {
      this.#last.set(action.task, action);
      onChange();
    });
    addEventListener("online", () => this.sync());
    document.addEventListener("visibilitychange", () => document.hidden || this.sync());
  }

  isDone(card) {
    const last = this.#last.get(card.task);
    return Boolean(last) && last.turn >= card.turn && last.verb !== "undo";
  }

  get waiting() {
    return this.cards.filter((card) => !this.isDone(card));
  }

  /** Cards with their answers, the latest first. Shared by tabs, and kept over reloads. */
  get recent() {
    return JSON.parse(localStorage.getItem(`${this.prefix}:recent`)) ?? [];
  }

  /** Returns the card as it stands after the action. */
  act(card, verb, details = {}) {
    const turn = Math.max(card.turn, (this.#last.get(card.task)?.turn ?? -1) + 1);
    const action = { task: card.task, turn, verb, ...details };
    this.outbox.add(action);
    this.#last.set(card.task, action);
    const after = { ...card, turn: turn + 1, answer: verb === "undo" ? card.answer : action };
    const others = this.recent.filter(({ task }) => task !== card.task);
    const isFinal = card.practice || card.qualification;
    const recent = verb === "undo" || isFinal ? others : [after, ...others].slice(0, RECENT);
    this.#keepRecent(recent);
    this.refusal = "";
    queueMicrotask(() => this.sync());
    return after;
  }

  #keepRecent(recent) {
    try {
      localStorage.setItem(`${this.prefix}:recent`, JSON.stringify(recent));
    } catch {
      // Without storage there is no list of recent answers, and nothing worse.
    }
  }

  async sync() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    const sent = await this.#send(this.outbox.all().slice(0, this.#oneByOne ? 1 : MOST_ACTIONS));
    this.#sending = false;
    this.#failures = sent ? 0 : this.#failures + 1;
    this.onChange();
    if (!sent) this.#syncIn(Math.min(250 * 2 ** this.#failures, LONGEST_RETRY_MS));
    else if (this.outbox.all().length) this.sync();
    else if (!this.waiting.length) this.#syncIn(POLL_MS);
  }

  #syncIn(milliseconds) {
    // A forgotten tab should not take terms that nobody will answer.
    const wanted = () => !document.hidden || this.outbox.all().length;
    this.#timer = setTimeout(() => wanted() && this.sync(), milliseconds);
  }

  async #send(actions) {
    try {
      const response = await fetch(this.endpoint, {
        method: "POST",
        headers: {
          "Content-Type": "application/json",
          "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
        },
        body: JSON.stringify({ member: this.member, prefetch: this.prefetch, actions }),
        signal: AbortSignal.timeout(20_000),
      });
      if (response.ok) this.#accept(await response.json(), actions);
      else if (response.status === 400 && actions.length) this.#refuse(await response.json(), actions);
      else {
        this.connection = [401, 403, 404].includes(response.status) ? "signed-out" : "offline";
        return false;
      }
      this.connection = "online";
      return true;
    } catch {
      this.connection = "offline";
      return false;
    }
  }

  #accept({ cards, results, ...state }, actions) {
    actions.forEach((action) => this.outbox.remove(action));
    Object.assign(this, { cards, state });
    const dropped = actions.filter((_, at) => results[at] === "unknown").map(({ task }) => task);
    if (dropped.length) {
      this.refusal = "An answer was not saved, because its term is no longer yours to answer.";
      this.#keepRecent(this.recent.filter(({ task }) => !dropped.includes(task)));
      dropped.forEach((task) => this.#last.delete(task));
    }
    this.#oneByOne &&= this.outbox.all().length > 0;
  }

  // One unacceptable action must not hold up the others for ever.
  #refuse(reply, actions) {
    this.#oneByOne = true;
    if (actions.length > 1) return;
    this.outbox.remove(actions[0]);
    this.#last.delete(actions[0].task);
    this.refusal = reply.detail ?? "The server refused an answer, so its term will come again.";
  }
}
