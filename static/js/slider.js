// The −1 to 1 slider. It has no value until someone gives it one.
import { signClass, signed } from "./scores.js";

export class Slider {
  /** Whole tenths, or null while untouched. */
  tenths = null;
  #typed = "";

  constructor(root, onChange) {
    Object.assign(this, { root, onChange });
    this.input = root.querySelector("input");
    this.output = root.querySelector("output");
    // A click on the middle of an untouched slider moves nothing, so it fires no input event.
    for (const type of ["input", "click"]) {
      this.input.addEventListener(type, () => this.set(Math.round(this.input.value * 10)));
    }
    for (const mark of root.querySelectorAll("button")) {
      mark.addEventListener("click", () => {
        this.set(Number(mark.value));
        this.input.focus({ preventScroll: true });
      });
    }
  }

  set(tenths, typed = "") {
    this.tenths = tenths === null ? null : Math.max(-10, Math.min(10, tenths)) + 0;
    this.#typed = typed;
    const prompt = typed === "-" ? "Minus…" : "Not rated yet";
    const words = this.tenths === null ? prompt : signed(this.tenths / 10);
    this.input.value = (this.tenths ?? 0) / 10;
    this.input.setAttribute("aria-valuetext", words);
    this.output.value = words;
    this.output.className = signClass(this.tenths);
    this.root.classList.toggle("untouched", this.tenths === null);
    this.onChange(this.tenths);
  }

  /** A digit is that many tenths and T is ten of them; `10`, `-0.5` and `1.0` can be typed out too. */
  press(key) {
    const now = this.tenths ?? 0;
    const moves = { arrowleft: now - 1, arrowright: now + 1, home: -10, end: 10, backspace: null };
    const sign = this.#typed.startsWith("-") ? -1 : 1;
    if (key in moves) this.set(moves[key]);
    else if (key === "-") this.set(null, "-");
    else if (key === "+") this.set(null);
    else if (key === "t") this.set(sign * 10);
    else if (/^[0-9.,]$/.test(key)) this.#type(key.replace(",", "."));
    else return false;
    return true;
  }

  #type(key) {
    const sign = this.#typed.startsWith("-") ? "-" : "";
    const longer = this.#typed.slice(sign.length) + key;
    // A second decimal is passed over, and any other digit starts again under the same sign.
    if (/\.\d\d$/.test(longer)) return;
    const typed = /^(\d|10|[01]?\.|0?\.\d|1\.0)$/.test(longer) ? longer : key;
    const tenths = typed.includes(".") ? Math.round(Number(`${typed}0`) * 10) : Number(typed);
    this.set(/\d/.test(typed) ? (sign ? -tenths : tenths) : null, sign + typed);
  }
}
