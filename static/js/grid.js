// Screening by the page: tick the words that carry sentiment, and the rest get a no.
import { $, element, inLanguage, onSingleClick, returnFocusTo, showPassage, showStatus, watch } from "./frame.js";
import { Queue } from "./queue.js";

// Half of what is held, so that the next page is at hand.
const PAGE = $("work").dataset.prefetch / 2;
// Nobody reads a page this quickly. Saving it untouched would say no to every word.
const LEAST_READING_MS = 1000;
const queue = new Queue($("work").dataset, render);
let page = [];
let lastPage = [];
let unreadUntil = 0;
let lastBox = null;

const presentBox = () => (lastBox?.isConnected ? lastBox : $("grid").querySelector("input"));
const tag = (textContent, className) => element("span", { className, textContent });

function cell(card) {
  const box = element("input", { type: "checkbox", checked: card.answer?.value === "yes" });
  const words = element("span");
  const word = inLanguage(element("strong", { textContent: card.term }));
  if (card.is_degree_word) word.append(" ", tag("degree", "tag warning"));
  if (card.phrase_is_made) word.append(" ", tag("made", "tag"));
  words.append(word, card.phrase ? showPassage(element("small"), card.phrase) : "");
  const label = element("label");
  label.append(box, words);
  return label;
}

function turnTo(cards) {
  page = cards;
  unreadUntil = performance.now() + LEAST_READING_MS;
  $("grid").replaceChildren(...page.map(cell));
  count();
}

function count() {
  const yes = $("grid").querySelectorAll(":checked").length;
  $("save-label").textContent = `Save: ${yes} yes, ${page.length - yes} no`;
}

function render(corrected = []) {
  const isStanding = ({ task }) => !corrected.includes(task);
  // A tick on a word that another tab has answered would not be saved.
  const isOpen = (card) => isStanding(card) && !queue.isDone(card);
  [...$("grid").children].forEach((label, at) => isOpen(page[at]) || label.remove());
  [page, lastPage] = [page.filter(isOpen), lastPage.filter(isStanding)];
  count();
  if (!page.length) turnTo(queue.waiting.slice(0, PAGE));
  showStatus(queue, page.length > 0);
  // The keys work on the box that has the focus.
  if (document.activeElement === document.body) $("grid").querySelector("input")?.focus();
  $("about-degree").hidden = !page.some((card) => card.is_degree_word);
  $("about-made").hidden = !page.some((card) => card.phrase_is_made);
  $("undo-page").hidden = !lastPage.length;
}

function save(event) {
  if (event.repeat || performance.now() < unreadUntil) return;
  const boxes = $("grid").querySelectorAll("input");
  lastPage = page.map((card, at) => queue.act(card, "answer", { value: boxes[at].checked ? "yes" : "no" }));
  render();
  $("grid").querySelector("input")?.focus();
}

onSingleClick($("save"), save);
$("grid").addEventListener("focusin", ({ target }) => (lastBox = target));
$("grid").addEventListener("change", () => {
  unreadUntil = 0;
  count();
});
onSingleClick($("undo-page"), () => {
  turnTo(lastPage.splice(0).map((card) => queue.act(card, "undo")));
  render();
});
document.addEventListener("keydown", (event) => {
  const box = presentBox();
  if (!box || !event.target.matches("#grid input, body, main")) return;
  const cells = [...$("grid").children];
  const across = cells.filter((each) => each.offsetTop === cells[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!$("use-keys").checked || !(step || event.key === "Enter")) return;
  event.preventDefault();
  if (step) cells[cells.indexOf(box.parentElement) + step]?.firstChild.focus();
  else save(event);
});
watch(queue);
returnFocusTo(presentBox);
queue.sync();
