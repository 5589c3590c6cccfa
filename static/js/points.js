// Points at the periods of a chart, by mouse or keyboard. The chart itself is a plain image.

for (const region of document.querySelectorAll("[data-points]")) {
  const [plot, pointer, chart] = [".plot", ".pointer", ".chart"].map((s) => region.querySelector(s));
  let loading, current;
  // A phone shows a chart of another layout, whose points lie elsewhere.
  const address = () => region.dataset.points + new URL(chart.currentSrc || chart.src).search;
  const points = () => (loading ??= fetch(address()).then((reply) => reply.json()));
  chart.addEventListener("load", () => (loading = undefined));

  const show = (point) => {
    current = point;
    pointer.style.left = `${100 * point.x}%`;
    pointer.classList.toggle("leftward", point.x > 0.55);
    pointer.hidden = false;
    pointer.firstElementChild.textContent = [point.period, ...point.values, ...(point.events ?? [])].join("\n");
  };
  const showNearest = async ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const distance = (point) => Math.abs(point.x - (clientX - left) / width);
    show((await points()).reduce((best, point) => (distance(point) < distance(best) ? point : best)));
  };
  const explain = () => {
    if (current && region.dataset.explains) location = region.dataset.explains + current.period;
  };

  plot.addEventListener("pointermove", showNearest);
  plot.addEventListener("click", (event) => showNearest(event).then(explain));
  plot.addEventListener("pointerleave", () => points().then(() => (pointer.hidden = true)));
  region.addEventListener("blur", () => (pointer.hidden = true));
  region.addEventListener("keydown", async (event) => {
    if (event.key === "Enter") return explain();
    const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -12, PageDown: 12, Home: -Infinity, End: Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = await points();
    const from = current ? all.findIndex((point) => point.period === current.period) : all.length;
    show(all[Math.min(all.length - 1, Math.max(0, from + step))]);
    pointer.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
