// What the screening, rating and review screens share: one card at a time, undo and keys.
import { $, element, hitsUnseenCard, onSingleClick, returnFocusTo, showStatus, watch } from "./frame.js";
import { Queue } from "./queue.js";

export class Screen {
  card = null;
  #shownAt = 0;
  #hasAnswered = false;
  /** The answer of a card that was called back from the recent ones. */
  #isRevising = false;

  /**
   * `show(card)` draws a card, `label(value)` words an answer, and `onKey(key, event)` says whether
   * it used the key. `onRender(queue)` runs after every change.
   */
  constructor({ show, label, onKey, onRender }) {
    Object.assign(this, { show, label, onRender });
    this.queue = new Queue($("work").dataset, (tasks) => this.render(tasks), label);
    onSingleClick($("undo"), () => this.undo());
    $("cancel")?.addEventListener("click", () => this.#closeForm());
    $("leave-as-is").addEventListener("click", () => this.#turnTo(null));
    watch(this.queue);
    returnFocusTo(() => $("prompt"));
    document.addEventListener("keydown", (event) => this.#press(event, onKey));
    this.queue.sync();
  }

  #press(event, onKey) {
    const key = event.key.toLowerCase();
    if ($("reopening").open) return;
    const isTyping = event.target.matches("textarea, select, input:not([type=range], [type=checkbox], [readonly])");
    const isActivating = ["enter", " "].includes(key) && event.target.matches("a, button, summary");
    // A held key would answer terms that nobody has read.
    const mayRepeat = key.startsWith("arrow") || key === "tab" || (isTyping && key !== "enter");
    if (event.repeat && !mayRepeat) return event.preventDefault();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    // Letters that are meant for a reason go to it, even if its field has lost the focus.
    if (this.#openForm) {
      if (key === "escape") this.#closeForm();
      else if (isPlain && !isActivating && (key.length === 1 || key === "enter")) this.ask(this.#openForm);
      return;
    }
    if (isTyping || isActivating || !isPlain || !$("use-keys").checked) return;
    if (key === "u") this.undo();
    else if (key === "escape" && this.#isRevising) this.#turnTo(null);
    else if (!this.card || !onKey(key, event)) return;
    event.preventDefault();
  }

  get #openForm() {
    return $("stage").querySelector("form:not([hidden])");
  }

  /** Shows a form that asks for words about the card. The keys rest until it is closed. */
  ask(form) {
    form.hidden = false;
    form.querySelector("input").focus();
  }

  #closeForm() {
    this.#openForm.hidden = true;
    $("prompt").focus({ preventScroll: true });
  }

  /** A button that acts on the card. */
  onClick(id, act) {
    $(id).addEventListener("click", (event) => hitsUnseenCard(event, this.#shownAt) || act());
  }

  send(verb, details = {}) {
    if (!this.card) return;
    const milliseconds = Math.min(Math.round(performance.now() - this.#shownAt), 86_400_000);
    this.queue.act(this.card, verb, { ...details, milliseconds });
    // Left open above the term, they push the controls off a small screen.
    if (!this.#hasAnswered && $("stage").getBoundingClientRect().bottom + scrollY > innerHeight) {
      $("instructions").open = false;
    }
    this.#hasAnswered = true;
    this.#turnTo(null);
  }

  undo() {
    const [last] = this.queue.recent;
    if (last) this.#turnTo(this.queue.act(last, "undo"));
  }

  #turnTo(card, isRevising = false) {
    this.#isRevising = isRevising;
    this.#setCard(card);
    this.render();
    (this.card ? $("prompt") : $("idle")).focus({ preventScroll: !isRevising });
  }

  #setCard(card) {
    this.card = card;
    this.#shownAt = performance.now();
    if (this.#openForm) this.#openForm.hidden = true;
    if (card) this.show(card);
  }

  render(corrected = []) {
    const { queue } = this;
    // The card on screen never changes under someone's hands, unless it was answered elsewhere.
    if (!this.card || queue.isDone(this.card) || corrected.includes(this.card.task)) {
      this.#isRevising = false;
      this.#setCard(queue.waiting[0] ?? null);
    }
    showStatus(queue, Boolean(this.card));
    $("revising").hidden = !this.#isRevising;
    this.#renderRecent();
    this.onRender?.(queue);
  }

  #renderRecent() {
    const { recent } = this.queue;
    $("recent-card").hidden = !recent.length;
    // Redrawing an unchanged list would take the focus from someone who is tabbing through it.
    const shown = JSON.stringify(recent.map(({ task, turn, answer }) => [task, turn, answer]));
    if ($("recent").dataset.shown === shown) return;
    $("recent").dataset.shown = shown;
    $("recent").replaceChildren(
      ...recent.map((card) => {
        const answer = card.answer.verb === "answer" ? this.label(card.answer.value) : "skipped";
        const button = element("button", {
          className: "small",
          textContent: `${card.term.replace(/^(.{40}).{5,}$/u, "$1…")}: ${answer}`,
          onclick: () => this.#turnTo(card, true),
        });
        const item = element("li");
        item.append(button);
        return item;
      }),
    );
  }
}
