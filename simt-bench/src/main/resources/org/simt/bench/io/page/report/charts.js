const whole = new Intl.NumberFormat("en", {maximumFractionDigits: 0}).format;
const percent = share => share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
const themeColor = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const plotArea = {left: 12, right: 24, top: 32, bottom: 28, containLabel: true};

/** A number of three digits with its metric prefix, to go before a unit. */
function prefixed(value) {
  const power = Math.max(0, Math.min(5, Math.floor(Math.log10(value) / 3 + 1e-9)));
  return `${Number((value / 1000 ** power).toPrecision(3))} ${["", "k", "M", "G", "T", "P"][power]}`;
}

/** One roof and one dot for each level of memory. With no traffic, the dot is at the right edge. */
function rooflineChart({levels, seconds}, roof) {
  const rate = roof.count / seconds;
  const used = levels.filter(level => level.bytes > 0);
  const marks = [...used.map(level => roof.count / level.bytes), ...levels.map(level => roof.peak / level.peak)];
  const decade = (value, round) => 10 ** round(Math.log10(value));
  const left = decade(Math.min(...marks) / 5, Math.floor);
  const right = decade(Math.max(...marks) * 5, Math.ceil);
  const series = levels.flatMap((level, index) => {
    const name = `${level.name}, ${prefixed(level.peak)}B/s`;
    const intensity = level.bytes > 0 ? roof.count / level.bytes : right;
    const place = level.bytes > 0 ? `${Number(intensity.toPrecision(3))} ${roof.unit} a byte of` : "no traffic in";
    const corners = [[left, left * level.peak], [roof.peak / level.peak, roof.peak], [right, roof.peak]];
    return [
      {name, type: "line", color: palette[index], data: corners, showSymbol: false, silent: true, z: 3 - index},
      {
        name, type: "scatter", color: palette[index], data: [[intensity, rate]], symbolSize: 13 + 5 * index, z: 5 - index,
        itemStyle: {opacity: 1},
        label: {
          show: true, position: index ? "top" : "bottom", align: index || !level.bytes ? "right" : "left", color: "inherit",
          formatter: level.bytes > 0 ? `this kernel, by ${level.name} bytes` : `no ${level.name} traffic`,
        },
        tooltip: {formatter: () => `${prefixed(rate)}${roof.unit}/s\n${place} ${level.name}`},
      },
    ];
  });
  return {
    grid: plotArea,
    legend: {top: 4, right: 12, icon: "circle"},
    xAxis: {type: "log", min: left, max: right, ...axisName(`${roof.unit === "op" ? "operations" : "instructions"} a byte`)},
    yAxis: {
      type: "log",
      min: decade(Math.min(rate / 2, left * levels[0].peak), Math.floor),
      max: decade(roof.peak * 1.1, Math.ceil),
      axisLabel: {formatter: value => `${prefixed(value)}${roof.unit}/s`},
    },
    series,
  };
}

function showRoofline(section, roofline) {
  const roofs = roofline.roofs.filter(roof => roof.count > 0);
  const menu = section.querySelector("select");
  roofs.forEach(roof => menu.add(new Option(roof.name)));
  menu.onchange = () => {
    const roof = roofs[menu.selectedIndex];
    const rate = roof.count / roofline.seconds;
    section.querySelector(".verdict").textContent =
        `${prefixed(rate)}${roof.unit}/s, ${percent(rate / roof.peak)} of the peak of ${prefixed(roof.peak)}${roof.unit}/s`;
    drawChart(section.querySelector(".chart"), rooflineChart(roofline, roof));
  };
  if (roofs.length) menu.onchange();
}

function showOccupancy(section, {curves, warps, slots}) {
  const charts = curves.map(() => append(section.querySelector(".curves"), "div", "chart"));
  curves.forEach(({axis, current, points}, index) => {
    const most = Math.max(current, points.at(-1)[0]);
    const inKib = axis.includes("bytes");
    const interval = 2 ** Math.ceil(Math.log2(most / 4));
    drawChart(charts[index], {
      grid: plotArea,
      tooltip: {formatter: ({value: [at, resident]}) => `${whole(at)} ${axis}\n${resident} warps, ${percent(resident / slots)}`},
      xAxis: {
        max: most, interval, splitLine: {show: false}, ...axisName(axis),
        axisLabel: {hideOverlap: true, formatter: value => inKib && value ? `${whole(value / 1024)} KiB` : whole(value)},
      },
      yAxis: {max: slots, interval: slots / 4, name: "warps an SM", nameTextStyle: {align: "left"}},
      series: [
        {type: "line", step: "start", data: points, symbolSize: 8, itemStyle: {opacity: 0}, areaStyle: {opacity: 0.12}},
        {type: "scatter", data: [[current, warps]], symbolSize: 12, itemStyle: {opacity: 1}, z: 3},
      ],
    });
  });
}

function showBalance(section, {cycles, active, blocks, instructions}) {
  const describe = sm =>
      `SM ${sm}\n${whole(active[sm])} cycles\n${whole(blocks[sm])} blocks\n${whole(instructions[sm])} warp instructions`;
  drawChart(section.querySelector(".chart"), {
    grid: plotArea,
    tooltip: {trigger: "axis", formatter: ([bar]) => describe(bar.dataIndex)},
    xAxis: {type: "category", data: [...active.keys()], axisTick: {show: false}, ...axisName("SM")},
    yAxis: {max: cycles, name: `active cycles, of the launch's ${whole(cycles)}`, nameTextStyle: {align: "left"}, axisLabel: {showMaxLabel: false}},
    series: [{type: "bar", data: active, barMaxWidth: 48}],
  });
}
