// The frame around every work screen: its figures, its notices and what it says when idle.
import * as storage from "./storage.js";

const MOST_NOTICES = 3;
const TROUBLES = { offline: "Offline", "server-error": "Server error", "signed-out": "Signed out", archived: "Archived" };

export const $ = (id) => document.getElementById(id);

export const element = (name, properties = {}) => Object.assign(document.createElement(name), properties);

/** Screen readers pronounce by the language, and some scripts run from right to left. */
export const inLanguage = (holder) =>
  Object.assign(holder, { lang: document.body.dataset.language, dir: "auto" });

export function showPassage(holder, [before, term, after]) {
  holder.replaceChildren(before, element("mark", { textContent: term }), after);
  return inLanguage(holder);
}

/** For a button that changes the page: the rest of a double click does nothing, wherever it lands. */
export function onSingleClick(button, act) {
  let isPressed = false;
  const swallow = (event) => {
    isPressed &&= event.detail > 1;
    if (!isPressed) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"]) document.addEventListener(type, swallow, true);
  button.addEventListener("click", (event) => {
    isPressed = true;
    act(event);
  });
}

/** The second click of a double click would hit the card that the first one has just brought. */
export const hitsUnseenCard = ({ detail }, shownAt) => detail === 2 && performance.now() - shownAt < 300;

/** A click must not leave the focus where Enter would repeat it, or where the keys do nothing. */
export function returnFocusTo(findHome) {
  const goHome = ({ detail }) => {
    const isStranded = document.activeElement.matches("body, main, a, summary, button, #use-keys");
    const isAsking = document.querySelector("dialog[open], #stage form:not([hidden])");
    // Moving the focus could undo a selection of words that someone means to copy.
    const isSelecting = document.activeElement.matches("body, main") && !getSelection().isCollapsed;
    if (detail && isStranded && !isAsking && !isSelecting) findHome()?.focus({ preventScroll: true });
  };
  for (const type of ["click", "auxclick"]) document.addEventListener(type, goHome);
}

/** The box "Use these keys" holds for every work screen in this browser. */
export function rememberUseOfKeys() {
  $("use-keys").checked = storage.read("lexiwright:keys") !== "off";
  $("use-keys").addEventListener("change", ({ target }) => {
    storage.write("lexiwright:keys", target.checked ? "on" : "off");
  });
}

export function watch(queue) {
  rememberUseOfKeys();
  $("refusal-read").addEventListener("click", () => {
    queue.notices.clear();
    queue.onChange();
  });
  // Escape leaves the value as it was set when the question opened.
  $("reopening").addEventListener("close", ({ target }) => queue.decide(target.returnValue === "yes"));
  addEventListener("beforeunload", (event) => {
    const isWaiting = queue.connection !== "online" && queue.outbox.all().length;
    if (isWaiting || !queue.outbox.isSafe || queue.questions.length) event.preventDefault();
  });
}

function idleStatus({ state, connection }, unsent) {
  if (connection !== "online") return connection;
  return unsent > 0 || state.status === "working" ? "loading" : state.status;
}

function savingText({ state, connection, outbox, questions }, unsent) {
  const place = outbox.isSafe ? "kept on this device" : "unsent, so keep this page open";
  if (connection !== "online") return `${TROUBLES[connection]}: ${unsent} ${place}`;
  if (state.status === "loading") return "Connecting…";
  if (questions.length) return "Not saved yet";
  return unsent ? "Saving…" : "All saved";
}

function showNotices(queue) {
  const { questions } = queue;
  const notices = [...new Set(queue.notices.values())];
  const unshown = notices.length - MOST_NOTICES;
  const shown = [...notices.slice(-MOST_NOTICES), unshown > 0 ? `There ${unshown === 1 ? "was" : "were"} ${unshown} more.` : ""];
  const text = shown.join(" ").trim();
  $("refusal").hidden = !text;
  // Writing it again would have a screen reader say it again.
  if ($("refusal-text").textContent !== text) $("refusal-text").textContent = text;

  const names = questions.map(({ receipt }) => queue.nameOf(receipt.task));
  $("reopened").textContent = new Intl.ListFormat("en").format(names);
  if (questions.length && !$("reopening").open) {
    $("reopening").returnValue = "";
    $("reopening").showModal();
  }
}

export function showStatus(queue, isBusy) {
  // The study measures something else now, so this page's instructions and scale are wrong.
  const { asks } = $("work").dataset;
  if ((queue.state.dimension ?? asks) !== asks) location.reload();
  const unsent = queue.outbox.all().length;
  const idle = idleStatus(queue, unsent);

  $("stage").hidden = !isBusy;
  $("idle").hidden = isBusy;
  for (const part of $("idle").children) part.hidden = part.dataset.status !== idle;
  $("signed-out").hidden = queue.connection !== "signed-out";
  for (const part of document.querySelectorAll("[data-if-safe]")) {
    part.hidden = part.dataset.ifSafe !== String(queue.outbox.isSafe);
  }
  showNotices(queue);

  $("saving").textContent = savingText(queue, unsent);
  const isSaved = !unsent && !queue.questions.length && queue.connection === "online";
  $("saving").dataset.state = isSaved ? "saved" : "unsaved";
  for (const figure of document.querySelectorAll("[data-figure]")) {
    const value = queue.state[figure.dataset.figure];
    figure.textContent = value?.toLocaleString("en") ?? "–";
    figure.parentElement.hidden = value === null;
  }
}
