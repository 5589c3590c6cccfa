import { drawHistogram } from "./histogram.js";
import { signed } from "./scores.js";
import { $, element, showPassage } from "./frame.js";
import { Screen } from "./screen.js";

const keep = () => screen.send("answer", { value: "keep" });
const askWhy = () => screen.ask($("flag-form"));
const KEYS = { k: keep, f: askWhy };

const screen = new Screen({
  show({ term, phrase, median, ratings, contexts, answer }) {
    $("word").textContent = term;
    showPassage($("phrase"), phrase);
    $("median").textContent = signed(median);
    drawHistogram($("ratings"), ratings);
    $("contexts").replaceChildren(...contexts.map((c) => showPassage(element("li"), c)));
    $("no-contexts").hidden = contexts.length > 0;
    $("note").value = answer?.note ?? "";
  },
  label: (value) => value,
  onKey(key) {
    KEYS[key]?.();
    return key in KEYS;
  },
});
screen.onClick("keep", keep);
screen.onClick("flag", askWhy);
$("flag-form").addEventListener("submit", (event) => {
  event.preventDefault();
  screen.send("answer", { value: "flag", note: $("note").value.toWellFormed() });
});
