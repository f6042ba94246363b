// Draws each <canvas data-chart> with Chart.js, in the colours of dashboard.css.
"use strict";

const DAY = 86_400_000;
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const count = (value) => value.toLocaleString("en-US");
const withUnit = (unit) => (value) =>
  unit === "$"
    ? value.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 })
    : count(value) + unit;
// Names often differ only at their end, so it is the middle that goes.
const shortened = (name, most) => (name.length > most ? `${name.slice(0, most / 2 - 1)}…${name.slice(-most / 2)}` : name);

function releaseMarkers({ releases, buckets, bucket }) {
  const first = Date.parse(buckets[0].start);
  const length = buckets.length * (bucket === "week" ? 7 : 1) * DAY;
  return {
    id: "releases",
    beforeDatasetsDraw({ ctx, chartArea: area }) {
      ctx.save();
      ctx.font = `600 11px ${Chart.defaults.font.family}`;
      ctx.strokeStyle = ctx.fillStyle = colour("quiet");
      ctx.setLineDash([3, 4]);
      // Newest first, so that where labels crowd, the latest release keeps its own.
      let room = area.right + 8;
      for (const { release, first_session } of [...releases].reverse()) {
        const x = area.left + (area.width * (Date.parse(first_session) - first)) / length;
        ctx.beginPath();
        ctx.moveTo(x, area.top - 6);
        ctx.lineTo(x, area.bottom);
        ctx.stroke();
        const name = shortened(String(release), 24);
        const text = typeof release === "number" && area.width > 500 && releases.length < 8 ? `Release ${name}` : name;
        const width = ctx.measureText(text).width;
        const left = Math.max(0, Math.min(x - width / 2, area.right - width));
        if (left + width + 6 < room) {
          ctx.fillText(text, left, area.top - 11);
          room = left;
        }
      }
      ctx.restore();
    },
  };
}

const charts = {
  trend(trend) {
    const { buckets, min_n, zone } = trend;
    const dayLabel = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: zone });
    const sizes = buckets.map((each) => each.measurable_checks);
    const isThin = (index) => sizes[index] < min_n;
    const label = ({ dataIndex }) => {
      const each = buckets[dataIndex];
      const rate = each.pass_rate === null ? "—" : `${each.pass_rate}%`;
      return [
        `Pass rate ${rate}, n = ${count(each.measurable_checks)}${isThin(dataIndex) ? ", thin" : ""}`,
        `Sessions: ${count(each.followed)} followed, ${count(each.partial)} partial, ${count(each.deviated)} deviated`,
      ];
    };
    const line = {
      type: "line",
      data: buckets.map((each) => each.pass_rate),
      clip: false,
      borderColor: colour("accent"),
      borderWidth: 2,
      pointRadius: sizes.map((_, index) => (isThin(index) ? 4 : 2.5)),
      pointBackgroundColor: sizes.map((_, index) => colour(isThin(index) ? "card" : "accent")),
      segment: { borderDash: (part) => (isThin(part.p0DataIndex) || isThin(part.p1DataIndex) ? [4, 4] : undefined) },
    };
    const bars = { type: "bar", data: sizes, yAxisID: "n", backgroundColor: colour("bar"), borderRadius: 2 };
    // The bars have a strip of their own below 0%, so that they are not read against the percentages.
    const scales = {
      x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 28 } },
      y: { min: -25, max: 100, border: { display: false }, ticks: { stepSize: 25, callback: (value) => (value < 0 ? "n" : `${value}%`) } },
      n: { axis: "y", position: "right", display: false, min: 0, max: 7 * Math.max(1, ...sizes) },
    };
    return {
      data: { labels: buckets.map((each) => dayLabel.format(new Date(each.start))), datasets: [line, bars] },
      options: {
        scales,
        interaction: { mode: "index", intersect: false },
        plugins: {
          legend: { display: false },
          tooltip: { displayColors: false, filter: (item) => item.datasetIndex === 0, callbacks: { label } },
        },
        layout: { padding: { top: 24 } },
      },
      plugins: [releaseMarkers(trend)],
    };
  },

  breakdown({ is_time, unit, labels, series }, canvas) {
    const isLine = is_time && (series.length > 1 || unit === "%" || unit === " ms");
    const datasets = series.map(({ name, points, is_prior }, index) => {
      const ink = colour(is_prior ? "edge" : `series-${index + 1}`);
      return {
        label: shortened(name, 40),
        data: points.map((point) => point.value),
        borderColor: ink,
        backgroundColor: isLine ? ink : points.map((point) => (point.thin ? "transparent" : ink)),
        pointBackgroundColor: points.map((point) => (point.thin ? colour("card") : ink)),
        borderWidth: isLine ? 2 : 1,
        borderRadius: 2,
        maxBarThickness: is_time ? 60 : 18,
        // A zero has a sliver of a bar, and no value has none.
        minBarLength: 3,
        clip: false,
      };
    });
    const label = ({ datasetIndex, dataIndex }) => {
      const { name, points } = series[datasetIndex];
      return `${name}: ${points[dataIndex].text}${points[dataIndex].thin ? ", thin" : ""}`;
    };
    const figures = { beginAtZero: true, border: { display: false }, ticks: { maxTicksLimit: 6, callback: withUnit(unit) } };
    const callback = (index) => shortened(labels[index], innerWidth < 700 ? 22 : 48);
    const places = { grid: { display: false }, ticks: { maxRotation: 0, autoSkip: is_time, autoSkipPadding: 28, callback } };
    if (!is_time) canvas.parentElement.style.height = `${70 + labels.length * (12 + 10 * series.length)}px`;
    return {
      type: isLine ? "line" : "bar",
      data: { labels, datasets },
      options: {
        indexAxis: is_time ? "x" : "y",
        interaction: { mode: "index", axis: is_time ? "x" : "y", intersect: false },
        plugins: {
          legend: { display: series.length > 1 || series[0].name !== "This window", align: "start", labels: { boxWidth: 12, generateLabels } },
          tooltip: { callbacks: { label } },
        },
        scales: is_time ? { x: places, y: figures } : { x: figures, y: places },
      },
    };
  },
};

// A series whose first bar is hollow keeps its colour in the legend.
const generateLabels = (chart) =>
  Chart.defaults.plugins.legend.labels.generateLabels(chart).map((item) => ({ ...item, fillStyle: item.strokeStyle }));

function draw() {
  Chart.defaults.animation = Chart.defaults.maintainAspectRatio = false;
  Chart.defaults.color = colour("quiet");
  Chart.defaults.borderColor = colour("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const canvas of document.querySelectorAll("canvas[data-chart]")) {
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, charts[canvas.dataset.chart](JSON.parse(canvas.dataset.values), canvas));
  }
}

draw();
for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", draw);
