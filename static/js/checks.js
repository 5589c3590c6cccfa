// The phrases that an author has in hand, and their dealings with the server.
// Requests go one after another, so an undo never overtakes what it undoes.
import { request } from "./requests.js";

const BATCH = 20;
const FEW = 8;
const MOST_PUT_OFF = 4000;
const RETRY_MS = 2000;

export class Checks {
  /** The first is on the screen. */
  cards = [];
  putOff = [];
  /** What can be undone, oldest first: `{card, phrase, canUndo}`, or `{card}` if it was put off. */
  history = [];
  progress = null;
  notice = "";
  trouble = "";
  isExhausted = false;
  #unsaved = new Set();
  #isFetching = false;
  #line = Promise.resolve();

  constructor(addresses, onChange) {
    Object.assign(this, { addresses, onChange });
  }

  get unsaved() {
    return this.#unsaved.size;
  }

  /** Gives the figures as they will be once everything is saved. */
  get figures() {
    const figures = { ...this.progress };
    for (const { card } of this.#unsaved) count(figures, card, 1);
    return figures;
  }

  fetchMore() {
    if (this.#isFetching || this.cards.length > FEW) return;
    this.#isFetching = true;
    this.#inTurn(async () => {
      const pending = [...this.#unsaved].map(({ card }) => card);
      const without = [...this.cards, ...pending, ...this.putOff.slice(-MOST_PUT_OFF)].map(({ id }) => id);
      const { reply, ok } = await this.#request("POST", this.addresses.cards, { most: BATCH, without });
      this.#isFetching = false;
      if (!ok) return void (this.notice = reasonIn(reply));
      const inHand = new Set(this.cards.map(({ id }) => id));
      this.cards.push(...reply.cards.filter(({ id }) => !inHand.has(id)));
      this.progress = reply.progress;
      this.isExhausted = !reply.cards.length;
    });
  }

  /** Moves on at once. If the server refuses, the card comes back with the reason. */
  accept(phrase, rateAgain) {
    const step = { card: this.cards.shift(), phrase };
    this.history.push(step);
    this.#unsaved.add(step);
    this.#inTurn(async () => {
      const refusal = await this.#save(step, rateAgain);
      if (!refusal) return;
      this.history = this.history.filter((each) => each !== step);
      this.notice = `Not saved. ${refusal.reason}`;
      // The card on the screen never changes under someone's hands.
      if (refusal.card) this.cards.splice(1, 0, refusal.card);
    });
    this.fetchMore();
  }

  /** Waits for the server, which alone knows whether a typed phrase will do. Gives its refusal. */
  write(phrase, rateAgain) {
    const step = { card: this.cards[0], phrase };
    this.#unsaved.add(step);
    return this.#inTurn(async () => {
      const refusal = await this.#save(step, rateAgain);
      this.cards = this.cards.filter((card) => card !== step.card);
      if (!refusal) this.history.push(step);
      else if (refusal.card) this.cards.unshift(refusal.card);
      else this.notice = `Not saved. ${refusal.reason}`;
      this.fetchMore();
      return refusal;
    });
  }

  async #save(step, rateAgain) {
    const { card, phrase } = step;
    const body = { version: card.version, phrase, rate_again: rateAgain };
    const { reply, ok } = await this.#request("PUT", this.#addressOf(card), body);
    this.#unsaved.delete(step);
    if (!ok) return { reason: reasonIn(reply), card: "card" in reply ? reply.card : card };
    step.canUndo = reply.can_undo;
    step.isFinal = rateAgain;
    step.saved = reply.card;
    count(this.progress, card, 1);
    return null;
  }

  later() {
    const card = this.cards.shift();
    this.putOff.push(card);
    this.history.push({ card });
    this.fetchMore();
  }

  takeUpAgain() {
    this.putOff = [];
    this.history = this.history.filter(({ phrase }) => phrase);
    this.isExhausted = false;
    this.fetchMore();
  }

  undo() {
    const step = this.history.pop();
    return this.#inTurn(async () => {
      const card = await this.#undone(step);
      if (card) this.cards = [card, ...this.cards.filter(({ id }) => id !== card.id)];
    });
  }

  async #undone({ card, phrase, canUndo, isFinal, saved }) {
    if (!phrase) {
      this.putOff = this.putOff.filter((each) => each !== card);
      return card;
    }
    if (!saved) return null;
    if (canUndo) {
      const { reply, ok } = await this.#request("DELETE", this.#addressOf(card));
      if (ok) {
        count(this.progress, card, -1);
        return reply.card;
      }
      this.notice = `Not undone. ${reasonIn(reply)}`;
    } else {
      const why = isFinal ? "Its ratings were set aside" : "Another author had accepted this phrase too";
      this.notice = `Not undone. ${why}, but you can choose another phrase for “${card.term}”.`;
    }
    return saved;
  }

  #addressOf({ id }) {
    return this.addresses.check.replace(/\/0\/(?=[^/]+\/$)/, `/${id}/`);
  }

  #inTurn(work) {
    this.#line = this.#line.then(work).finally(() => this.onChange());
    return this.#line;
  }

  /** Tries until the server answers. Repeating an acceptance is harmless. */
  async #request(method, address, body) {
    for (;;) {
      const { response, reply } = await request(method, address, body);
      this.trouble = troubleWith(response, reply);
      if (!this.trouble) return { reply, ok: response.ok };
      this.onChange();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function count(figures, card, by) {
  if (card.is_checked) return;
  const [first] = card.phrases;
  figures.checked += by;
  figures.waiting = Math.max(0, figures.waiting - by);
  if (!first?.is_present || first.doubts.length) figures.doubtful = Math.max(0, figures.doubtful - by);
}

function troubleWith(response, reply) {
  if (!response) return "The server cannot be reached.";
  if ([401, 403].includes(response.status)) return "You are signed out. Sign in again in another tab.";
  if (response.status === 429) return "The server asks for a pause.";
  return reply && response.status < 500 ? "" : "The server has a fault.";
}

const reasonIn = (reply) => reply.detail ?? Object.values(reply).flat().join(" ");
