// Checking phrases: accept the one that is shown, turn to the next, or write one.
import { Checks } from "./checks.js";
import { $, element, hitsUnseenCard, rememberUseOfKeys, returnFocusTo, showPassage } from "./frame.js";

const checks = new Checks($("work").dataset, render);
let card = null;
let place = 0;
let shownAt = 0;
/** The keys rest while the server decides which card comes next. */
let isBusy = false;

const isEditing = () => !$("editor").hidden;

function showCard() {
  $("word").textContent = card.term;
  $("word").href = $("work").dataset.term.replace(/0\/$/, `${card.id}/`);
  const seen = card.count === null ? "" : `seen ${card.count.toLocaleString("en")} time${card.count === 1 ? "" : "s"}`;
  $("facts").textContent = [card.is_concept && "a concept", seen].filter(Boolean).join(", ");
  $("cost").textContent = `This term has been rated. Accepting its phrase is free. ${card.cost_of_change}`;
  $("cost").hidden = !card.cost_of_change;
  $("contexts").replaceChildren(...card.contexts.map((pieces) => showPassage(element("li"), pieces)));
  $("accept").disabled = !card.phrases.length;
  $("next").disabled = card.phrases.length < 2;
  showPhrase();
}

function sourceOf({ is_present, is_made }) {
  if (is_present) return is_made ? "In use, made from a pattern" : "In use";
  return is_made ? "Made, not from the corpus" : "From the corpus";
}

function showPhrase() {
  const choice = card.phrases[place];
  if (choice) showPassage($("phrase"), choice.pieces);
  else $("phrase").textContent = "Write a phrase for this term";
  $("source").textContent = choice ? sourceOf(choice) : "No phrase";
  $("source").classList.toggle("warning", Boolean(choice?.is_made));
  $("place").textContent = card.phrases.length > 1 ? `${place + 1} of ${card.phrases.length}` : "";
  const lines = (choice?.doubts ?? []).map((textContent) => element("li", { textContent }));
  if (choice && !lines.length) lines.push(element("li", { textContent: "The automatic check finds no fault.", className: "clear" }));
  if (!card.phrases[0]?.is_present) {
    lines.push(element("li", { textContent: "It is not rated until you accept a phrase.", className: "soft" }));
  }
  $("doubts").replaceChildren(...lines);
}

function idleStatus() {
  if (!checks.isExhausted || checks.unsaved) return "loading";
  return checks.putOff.length ? "put-off" : "finished";
}

function render() {
  if (card !== (checks.cards[0] ?? null)) {
    const isSameTerm = card?.id === checks.cards[0]?.id;
    [card, place, shownAt] = [checks.cards[0] ?? null, 0, performance.now()];
    if (!isSameTerm) $("editor").hidden = true;
    if (card) showCard();
    $("evidence").hidden = !card?.contexts.length;
    [$("stage").hidden, $("idle").hidden] = [!card, Boolean(card)];
    if (!isEditing()) (card ? $("prompt") : $("idle")).focus({ preventScroll: true });
  }
  for (const each of $("idle").children) each.hidden = each.dataset.status !== idleStatus();
  if (checks.progress) {
    const { figures } = checks;
    for (const name of ["checked", "waiting", "doubtful"]) $(name).textContent = figures[name].toLocaleString("en");
    $("progress").value = figures.checked / (figures.checked + figures.waiting || 1);
  }
  const notice = checks.trouble ? `${checks.trouble} Keep this page open: it tries again by itself.` : checks.notice;
  if ($("notice").textContent !== notice) $("notice").textContent = notice;
  $("notice").hidden = !notice;
  const isSaved = !checks.unsaved && !checks.trouble;
  $("saving").textContent = isSaved ? "All saved" : `${checks.unsaved} unsaved`;
  $("saving").dataset.state = isSaved ? "saved" : "unsaved";
  const last = checks.history.at(-1);
  $("last").textContent = last ? `Last: ${last.phrase ? `accepted “${last.phrase}”` : `put off “${last.card.term}”`}` : "";
  $("undo").disabled = !last;
  $("later").disabled = !card;
}

function confirmCost() {
  $("confirming-text").textContent = card.cost_of_change;
  $("confirming").returnValue = "";
  $("confirming").showModal();
  return new Promise((resolve) => {
    $("confirming").addEventListener("close", ({ target }) => resolve(target.returnValue === "yes"), { once: true });
  });
}

async function whileBusy(work) {
  isBusy = true;
  try {
    return await work();
  } finally {
    isBusy = false;
  }
}

/** A refused card waits behind the present one, and its reason stays until it has been dealt with. */
function moveOn(act) {
  if (!checks.notice.includes(`“${checks.cards[1]?.term}”`)) checks.notice = "";
  act();
  render();
}

async function accept() {
  const choice = card?.phrases[place];
  if (!choice) return;
  const rateAgain = Boolean(card.cost_of_change) && !choice.is_present;
  if (rateAgain && !(await whileBusy(confirmCost))) return;
  moveOn(() => checks.accept(choice.phrase, rateAgain));
}

function turn(by) {
  if (!card?.phrases.length) return;
  place = (place + by + card.phrases.length) % card.phrases.length;
  showPhrase();
}

function edit() {
  if (!card) return;
  $("editor").hidden = false;
  $("typed").value = card.phrases[place]?.phrase ?? `[${card.term}]`;
  $("typed-error").textContent = "";
  $("typed").focus();
}

function closeEditor() {
  $("editor").hidden = true;
  $("prompt").focus({ preventScroll: true });
}

async function saveTyped() {
  const phrase = $("typed").value.toWellFormed().trim();
  const isPresent = card.phrases.some((each) => each.is_present && each.phrase === phrase);
  const rateAgain = Boolean(card.cost_of_change) && !isPresent;
  if (rateAgain && !(await confirmCost())) return;
  checks.notice = "";
  const refusal = await checks.write(phrase, rateAgain);
  $("typed-error").textContent = refusal?.reason ?? "";
}

function undo() {
  if (!checks.history.length) return;
  checks.notice = "";
  whileBusy(() => checks.undo());
}

const next = () => turn(1);
const later = () => card && moveOn(() => checks.later());
const KEYS = { enter: accept, a: accept, n: next, arrowright: next, arrowleft: () => turn(-1), e: edit, s: later, u: undo };

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // A held key would accept phrases that nobody has read.
  if (event.repeat && key === "enter") return event.preventDefault();
  if ($("confirming").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isEditing()) return void (key === "escape" && closeEditor());
  const isActivating = key === "enter" && event.target.matches("a, button, summary");
  if (isActivating || !$("use-keys").checked || !(key in KEYS)) return;
  event.preventDefault();
  if (!event.repeat && !isBusy) KEYS[key]();
});
for (const [id, act] of Object.entries({ accept, next, edit, later, undo, cancel: closeEditor })) {
  $(id).addEventListener("click", (event) => isBusy || hitsUnseenCard(event, shownAt) || act());
}
returnFocusTo(() => $("prompt"));
$("editor").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isBusy) whileBusy(saveTyped);
});
$("again").addEventListener("click", () => moveOn(() => checks.takeUpAgain()));
rememberUseOfKeys();
addEventListener("beforeunload", (event) => checks.unsaved && event.preventDefault());
checks.fetchMore();
