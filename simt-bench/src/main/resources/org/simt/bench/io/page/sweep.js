const MOST_CHARTS = 100;
const compact = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 4}).format;
const frame = {
  grid: {left: 12, right: 20, top: 52, bottom: 30, containLabel: true},
  legend: {type: "scroll", top: 6, pageTextStyle: {color: "#8a8f98"}, pageIconColor: "#8a8f98", pageIconInactiveColor: "#8884"},
  tooltip: {trigger: "axis"},
};
const distinct = values => [...new Set(values)];
const valuesOn = axis => distinct(data.rows.map(row => row.at[axis]));
const varied = data.axes.map((name, axis) => axis).filter(axis => valuesOn(axis).length > 1);

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    groups.has(key) ? groups.get(key).push(row) : groups.set(key, [row]);
  }
  return groups;
}

function addPanel(parent, title, note) {
  const panel = append(parent, "section", "panel");
  append(panel, "h3", "", title);
  append(panel, "div", "muted", note);
  return append(panel, "div", "chart");
}

/** A series for each combination of the other axes: lines over numbers, bars over names. */
function resultChart(rows, metric, axis) {
  const categories = valuesOn(axis);
  const numeric = categories.length > 1 && categories.every(value => value !== "" && !isNaN(value));
  if (numeric) categories.sort((a, b) => a - b);
  const others = varied.filter(other => other !== axis && data.axes[other] !== "workload");
  const nameOf = row => others.map(other => isNaN(row.at[other]) ? row.at[other] : `${data.axes[other]}=${row.at[other]}`);
  const series = [...groupBy(rows, row => nameOf(row).join(", "))].map(([name, members]) => ({
    name,
    type: numeric ? "line" : "bar",
    barMaxWidth: 48,
    symbolSize: 7,
    connectNulls: true,
    data: categories.map(category => {
      const value = members.find(row => row.at[axis] === category)?.values[metric];
      return value ? Number(value) : null;
    }),
  }));
  return {
    ...frame,
    xAxis: {type: "category", data: categories, axisTick: {alignWithLabel: true}, ...axisName(data.axes[axis])},
    yAxis: {axisLabel: {formatter: compact}},
    series,
  };
}

function drawResults() {
  const metric = Number(document.getElementById("metric").value);
  const axis = Number(document.getElementById("axis").value);
  const parent = document.getElementById("results");
  parent.querySelectorAll(".chart").forEach(chart => echarts.dispose(chart));
  parent.replaceChildren();
  const titleOf = row => row.at[0] === row.launch ? row.launch : `${row.at[0]}: ${row.launch}`;
  const charts = [...groupBy(data.rows, titleOf)];
  for (const [title, rows] of charts.slice(0, MOST_CHARTS)) {
    drawChart(addPanel(parent, title, data.metrics[metric]), resultChart(rows, metric, axis));
  }
  if (charts.length > MOST_CHARTS) {
    append(parent, "p", "muted", `${charts.length - MOST_CHARTS} more launches are in results.csv.`);
  }
}

function drawScaling(curve) {
  const {count: most, speedUp, efficiency} = curve.points.at(-1);
  const f = curve.serialFraction;
  const unit = data.over === "sms" ? "SMs" : "GPUs";
  const line = (name, law, type, color) => ({
    name,
    type: "line",
    color,
    showSymbol: false,
    itemStyle: {opacity: 0},
    lineStyle: {type, width: 1.5},
    data: Array.from({length: most}, (_, i) => [i + 1, Number(law(i + 1).toFixed(2))]),
  });
  const title = Object.entries(curve.axes).map(([axis, value]) => isNaN(value) ? value : `${axis}=${value}`);
  const note = `Speed-up ${speedUp.toFixed(2)} on ${most} ${unit}, efficiency ${(100 * efficiency).toFixed(0)}%; `
      + `serial fraction ${(100 * f).toFixed(1)}% by ${curve.law}'s law`;
  drawChart(addPanel(document.getElementById("scaling"), title.join(", ") + " scaling", note), {
    ...frame,
    xAxis: {max: most, interval: 2 ** Math.max(0, Math.ceil(Math.log2(most / 8))), splitLine: {show: false}, ...axisName(unit)},
    yAxis: {name: "speed-up", nameGap: 10},
    series: [
      {name: "simulated", type: "scatter", symbolSize: 10, z: 3, color: palette[0],
        data: curve.points.map(point => [point.count, Number(point.speedUp.toFixed(2))])},
      line("Amdahl", n => 1 / (f + (1 - f) / n), curve.law === "Amdahl" ? "solid" : "dashed", palette[1]),
      line("Gustafson", n => n - f * (n - 1), curve.law === "Amdahl" ? "dashed" : "solid", palette[2]),
      line("ideal", n => n, "dotted", palette[7]),
    ],
  });
}

function fillMenu(id, names, indices, chosen) {
  const menu = document.getElementById(id);
  indices.forEach(index => menu.add(new Option(names[index], index, false, index === chosen)));
  menu.addEventListener("change", drawResults);
}

const offered = varied.filter(axis => axis > 0);
const longest = offered.reduce((best, axis) => valuesOn(axis).length >= valuesOn(best).length ? axis : best, offered[0]);
fillMenu("metric", data.metrics, [...data.metrics.keys()], 0);
fillMenu("axis", data.axes, offered.length ? offered : [1], longest);
data.curves.slice(0, MOST_CHARTS).forEach(drawScaling);
drawResults();
