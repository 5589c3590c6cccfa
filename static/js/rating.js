import { signed } from "./scores.js";
import { $, Screen, showPassage } from "./screen.js";
import { Slider } from "./slider.js";

const slider = new Slider($("slider"), (tenths) => ($("submit").disabled = tenths === null));

function submit() {
  if (slider.tenths !== null) screen.send("answer", { value: slider.tenths / 10 });
}

const screen = new Screen({
  show({ phrase, answer }) {
    showPassage($("phrase"), phrase);
    slider.set(answer?.verb === "answer" ? Math.round(answer.value * 10) : null);
  },
  label: signed,
  onKey(key) {
    if (key === "enter") submit();
    else if (key === "s") screen.send("skip");
    else return slider.press(key);
    return true;
  },
});
screen.onClick("submit", submit);
screen.onClick("skip", () => screen.send("skip"));
