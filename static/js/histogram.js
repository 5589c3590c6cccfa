// How many ratings stand at each of the 21 points from −1 to 1.
import { signClass, signed } from "./scores.js";

const STEP = 20;
const HEIGHT = 70;
const TOP = 16;

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

export function drawHistogram(holder, counts) {
  const base = TOP + HEIGHT;
  const spoken = counts.flatMap((n, at) => (n ? `${n} at ${signed((at - 10) / 10)}` : []));
  const svg = shape("svg", {
    viewBox: `0 0 ${counts.length * STEP} ${base + 18}`,
    role: "img",
    "aria-label": `Ratings: ${spoken.join(", ")}`,
  });
  counts.forEach((count, at) => {
    const [score, x] = [(at - 10) / 10, (at + 0.5) * STEP];
    const height = (HEIGHT * count) / Math.max(...counts);
    if (count) {
      svg.append(
        shape("rect", { x: x - 8, y: base - height, width: 16, height, class: signClass(score) }),
        shape("text", { x, y: base - height - 4 }, count),
      );
    }
    if (at % 5 === 0) svg.append(shape("text", { x, y: base + 14 }, signed(score)));
  });
  svg.append(shape("line", { x1: 0, x2: counts.length * STEP, y1: base, y2: base }));
  holder.replaceChildren(svg);
}

for (const holder of document.querySelectorAll("[data-ratings]")) {
  drawHistogram(holder, JSON.parse(holder.dataset.ratings));
}
