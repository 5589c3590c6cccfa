// A person's queue of cards. Answers take effect here at once and reach the server behind.
import { Outbox } from "./outbox.js";
import { agrees, asAction, explain } from "./receipts.js";
import { request } from "./requests.js";
import * as storage from "./storage.js";

const MOST_ACTIONS = 200;
const RECENT = 10;
const POLL_MS = 10_000;
const LONGEST_RETRY_MS = 8_000;

export class Queue {
  cards = [];
  state = { status: "loading" };
  /** "online", "offline", "server-error", "signed-out" or "archived". */
  connection = "online";
  /** By task, what did not go as the person meant. It stays until it is read, or they try again. */
  notices = new Map();
  /** Changes that would reopen a released term, held back until `decide` is called. */
  questions = [];
  /** For each task, the last action that this browser knows of. */
  #last = new Map();
  #acted = new Map();
  #corrected = [];
  #sending = false;
  #timer;
  #failures = 0;
  #oneByOne = false;

  /** `onChange(tasks)` is told of the tasks whose cards turned out not to be as stored. */
  constructor({ endpoint, member, prefetch }, onChange, label = String) {
    Object.assign(this, { endpoint, member, prefetch, onChange, label });
    this.prefix = `lexiwright:${member}:${endpoint}`;
    this.outbox = new Outbox(this.prefix);
    this.outbox.all().forEach((action) => this.#last.set(action.task, action));
    this.recent.forEach((card) => this.#acted.set(card.task, card));
    this.outbox.onAddedElsewhere((action) => {
      this.#last.set(action.task, action);
      onChange();
    });
    this.outbox.onEmptiedElsewhere(() => (document.hidden ? onChange() : this.sync()));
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
    return JSON.parse(storage.read(`${this.prefix}:recent`)) ?? [];
  }

  set recent(cards) {
    storage.write(`${this.prefix}:recent`, JSON.stringify(cards));
  }

  /** Returns the card as it stands after the action. */
  act(card, verb, details = {}) {
    const turn = Math.max(card.turn, (this.#last.get(card.task)?.turn ?? -1) + 1);
    const action = { task: card.task, turn, verb, asks_first: true, ...details };
    this.outbox.add(action);
    this.#last.set(card.task, action);
    this.notices.delete(card.task);
    const after = { ...card, turn: turn + 1, answer: verb === "undo" ? card.answer : action };
    this.#acted.set(card.task, after);
    this.#setRecent(card.task, verb === "undo" ? null : after);
    queueMicrotask(() => this.sync());
    return after;
  }

  #setRecent(task, card) {
    const others = this.recent.filter((each) => each.task !== task);
    this.recent = card && !isFinal(card) ? [card, ...others].slice(0, RECENT) : others;
  }

  nameOf(task) {
    return this.#acted.has(task) ? `“${this.#acted.get(task).term}”` : "a term";
  }

  decide(goesAhead) {
    for (const { actions, receipt } of this.questions.splice(0)) {
      if (goesAhead) actions.forEach((action) => this.outbox.add({ ...action, asks_first: false }));
      else this.#correct(receipt, "would_reopen");
    }
    this.onChange(this.#corrected.splice(0));
    this.sync();
  }

  async sync() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    const sent = await this.#send(this.outbox.all().slice(0, this.#oneByOne ? 1 : MOST_ACTIONS));
    this.#sending = false;
    this.#failures = sent ? 0 : this.#failures + 1;
    this.onChange(this.#corrected.splice(0));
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
    // The person has just come to the page, or is idle. Another device may have changed these.
    const recall = actions.length ? [] : this.recent.map(({ task }) => task);
    const body = { member: this.member, prefetch: this.prefetch, actions, recall };
    const { response, reply } = await request("POST", this.endpoint, body);
    if (response?.ok && reply?.stored) this.#accept(reply, actions);
    else if (reply?.is_archived) {
      // Its answers are kept, since the study may be brought back.
      this.#corrected.push(...[...this.cards.splice(0), ...this.recent].map(({ task }) => task));
      this.connection = "archived";
      return false;
    } else if (reply && response.status === 400 && actions.length) this.#refuse(reply, actions);
    else {
      this.connection = troubleWith(response);
      return false;
    }
    this.connection = "online";
    return true;
  }

  #accept({ cards, results, stored, ...state }, actions) {
    actions.forEach((action) => this.outbox.remove(action));
    Object.assign(this, { cards, state });
    for (const receipt of stored) {
      const isOwn = ({ task }) => task === receipt.task;
      const own = actions.filter(isOwn);
      const told = results.filter((_, at) => isOwn(actions[at]));
      if (!own.length) this.#refreshRecent(receipt);
      else if (told.includes("would_reopen")) {
        const later = this.outbox.all().filter(isOwn);
        later.forEach((action) => this.outbox.remove(action));
        const unsaved = own.slice(told.indexOf("would_reopen"));
        this.questions.push({ receipt, actions: [...unsaved, ...later] });
      } else this.#check(receipt, own.at(-1), told.at(-1));
    }
    actions.forEach(({ task }, at) => {
      if (results[at] !== "unknown" || stored.some((receipt) => receipt.task === task)) return;
      this.#correct({ task, turn: 0, state: "unanswered" }, "unknown");
    });
    this.#oneByOne &&= this.outbox.all().length > 0;
  }

  #refreshRecent(receipt) {
    const { task, turn } = receipt;
    const card = this.recent.find((each) => each.task === task);
    // An action of this browser's that is still on its way is newer than the receipt.
    if (!card || card.turn > turn) return;
    const answer = asAction(receipt);
    this.#last.set(task, answer);
    const now = isListed(receipt) ? [{ ...card, turn, answer }] : [];
    this.recent = this.recent.flatMap((each) => (each.task === task ? now : [each]));
  }

  #check(receipt, action, result) {
    const { task } = receipt;
    // The person has gone on since, and that action will get its own receipt.
    if (this.#last.get(task)?.turn > action.turn) return;
    // A qualification's cards are all outdated once it is marked, which is no news.
    if (isFinal(this.#acted.get(task) ?? {})) return;
    if (!agrees(action, receipt)) return this.#correct(receipt, result);
    this.#last.set(task, { ...action, turn: receipt.turn - 1 });
    if (receipt.is_pay_owed) {
      this.notices.set(task, "A late rating is saved, but the budget had no room. Its pay is owed to you.");
    }
  }

  #correct(receipt, result) {
    const { task, turn } = receipt;
    const [card, answer] = [this.#acted.get(task), asAction(receipt)];
    this.#last.set(task, answer);
    this.#setRecent(task, card && isListed(receipt) ? { ...card, turn, answer } : null);
    this.#corrected.push(task);
    this.notices.set(task, explain(this.nameOf(task), result, receipt, this.label));
  }

  // One unacceptable action must not hold up the others for ever.
  #refuse(reply, actions) {
    this.#oneByOne = true;
    if (actions.length > 1) return;
    const [{ task }] = actions;
    this.outbox.remove(actions[0]);
    this.#last.delete(task);
    this.#setRecent(task, null);
    this.notices.set(task, `The server refused your answer on ${this.nameOf(task)}. ${reply.detail ?? ""}`);
  }
}

function isListed({ state }) {
  return state === "answered" || state === "skipped";
}

function isFinal({ practice, qualification }) {
  return Boolean(practice || qualification);
}

function troubleWith(response) {
  if (!response) return "offline";
  return [401, 403, 404].includes(response.status) ? "signed-out" : "server-error";
}
