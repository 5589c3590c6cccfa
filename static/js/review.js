import { drawHistogram } from "./histogram.js";
import { signed } from "./scores.js";
import { $, showPassage } from "./frame.js";
import { Screen } from "./screen.js";

const KEYS = { k: "keep", f: "flag" };
const decide = (value) => screen.send("answer", { value, note: $("note").value });

const screen = new Screen({
  show({ term, phrase, median, ratings, contexts, answer }) {
    $("word").textContent = term;
    showPassage($("phrase"), phrase);
    $("median").textContent = signed(median);
    drawHistogram($("ratings"), ratings);
    $("contexts").replaceChildren(...contexts.map((c) => showPassage(document.createElement("li"), c)));
    $("no-contexts").hidden = contexts.length > 0;
    $("note").value = answer?.note ?? "";
  },
  label: (value) => value,
  onKey(key) {
    if (key in KEYS) decide(KEYS[key]);
    return key in KEYS;
  },
});
screen.onClick("keep", () => decide("keep"));
screen.onClick("flag", () => decide("flag"));
