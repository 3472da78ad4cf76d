"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** Colours that stay distinct for colour-blind readers, on light and on dark. */
const palette = ["#3b8ed0", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c6bd8", "#8a8f98"];

/** Appends an element. Its text is never read as markup. */
function append(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), {className, textContent: text}));
}

const axisName = name => ({name, nameLocation: "middle", nameGap: 26});

/** What each chart's element shows. */
const chartOptions = new WeakMap();

/** Draws an ECharts option that follows the element's size and the colour scheme. */
function drawChart(element, option) {
  const draw = () => {
    const shown = chartOptions.get(element);
    echarts.dispose(element);
    echarts.init(element, darkScheme.matches ? "dark" : null, {renderer: "svg"}).setOption({
      animation: false,
      backgroundColor: "transparent",
      color: palette,
      ...shown,
      // A rich-text tooltip is drawn, not parsed as HTML, so a user's label stays text.
      tooltip: {renderMode: "richText", confine: true, ...shown.tooltip},
    });
  };
  if (!chartOptions.has(element)) {
    // A chart cannot be laid out while it is hidden, so it is drawn anew when it gets a size.
    const redraw = () => element.clientWidth && draw();
    darkScheme.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(element);
  }
  chartOptions.set(element, option);
  draw();
}
