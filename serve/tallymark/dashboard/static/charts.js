// Draws each <canvas data-chart> with Chart.js, in the colours of dashboard.css.
"use strict";

const DAY = 86_400_000;
const dayLabel = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const count = (value) => value.toLocaleString("en-US");
const dollars = (value) =>
  value === null ? "—" : value.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 });

function options(ticks, scales, label) {
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    plugins: {
      legend: { display: false },
      tooltip: { displayColors: false, filter: (item) => item.datasetIndex === 0, callbacks: { label } },
    },
    scales: {
      x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 28 } },
      y: { min: 0, border: { display: false }, grid: { color: colour("line") }, ticks, ...scales.y },
      ...(scales.n && { n: scales.n }),
    },
  };
}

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
        const name = String(release).slice(0, 24);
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
    const { buckets, min_n } = trend;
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
      y: { min: -25, max: 100 },
      n: { axis: "y", position: "right", display: false, min: 0, max: 7 * Math.max(1, ...sizes) },
    };
    return {
      data: { labels: buckets.map((each) => dayLabel.format(new Date(each.start))), datasets: [line, bars] },
      options: {
        ...options({ stepSize: 25, callback: (value) => (value < 0 ? "n" : `${value}%`) }, scales, label),
        layout: { padding: { top: 24 } },
      },
      plugins: [releaseMarkers(trend)],
    };
  },

  spend(days) {
    const label = ({ dataIndex }) => {
      const each = days[dataIndex];
      return [dollars(each.cost_usd), `${count(each.calls)} calls, ${count(each.unpriced_calls)} unpriced`];
    };
    return {
      type: "bar",
      data: {
        labels: days.map((each) => dayLabel.format(new Date(each.day))),
        datasets: [{ data: days.map((each) => each.cost_usd), backgroundColor: colour("accent"), borderRadius: 2 }],
      },
      options: options({ maxTicksLimit: 6, callback: dollars }, {}, label),
    };
  },
};

function draw() {
  Chart.defaults.color = colour("quiet");
  Chart.defaults.borderColor = colour("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const canvas of document.querySelectorAll("canvas[data-chart]")) {
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, charts[canvas.dataset.chart](JSON.parse(canvas.dataset.values)));
  }
}

draw();
for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", draw);
