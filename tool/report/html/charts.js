// The panels of charts. Each sorts rows into groups, of which the reader picks one, and turns a
// group's rows into plots: a Chart.js configuration, a height, and the axis that holds the values.
'use strict';

const PALETTE = ['#3b7dd8', '#e8833a', '#2fa876', '#d6504f', '#9468d1', '#1fa9bd', '#c9a227',
                 '#d667ab', '#7f9c2e', '#a1714f'];
const NEUTRAL = '#8a94a1';
const WAITING = '#8a94a155';

const colour = (index) => PALETTE[index % PALETTE.length];
const unique = (items) => [...new Set(items)];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const most = (numbers) => numbers.reduce((best, number) => Math.max(best, number), -Infinity);
const familyOf = (row) => row.id.match(/^[^./]*(\.[^./]*)?/)[0];
const sizeOf = (row) => row.bytes;

function scaled(value, units) {
  if (value === 0) return '0';
  let step = 0;
  for (; value >= 999.5 && step + 1 < units.length; ++step) value /= 1000;
  return `${Number(value.toPrecision(3))} ${units[step]}`.trim();
}
const costText = (cost, unit) =>
  scaled(cost, unit === 'ns' ? ['ns', 'µs', 'ms', 's'] : ['', 'k', 'M', 'G']);
const bytesText = (bytes) => scaled(bytes, ['B', 'kB', 'MB', 'GB']);
const sizeText = (bytes) => (bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes} B`);
const costTitle = (unit) => (unit === 'ns' ? 'time' : unit);

// The id less what its group says, with what tells the row from its like. A dagger marks someone
// else's operation that is not quite ours.
function nameOf(row, prefix, rows) {
  const hasRivals = rows.some((other) => other.provider !== row.provider);
  return (row.id.startsWith(`${prefix}.`) ? row.id.slice(prefix.length + 1) : row.id) +
    (row.variant ? ` (${row.variant})` : '') + (hasRivals ? ` [${row.provider}]` : '') +
    (row.conditions?.differs ? ' †' : '');
}

const axis = (title, text, more = {}) => ({
  title: {display: true, text: title},
  ticks: {callback: text, maxTicksLimit: 8, maxRotation: 0},
  ...more,
});

const rangeText = (range, text) => (range ? ` (${range.map(text).join(' to ')})` : '');

// Draws a line across the range of each figure that has one. A dataset lists them as `ranges`.
const whiskers = (valueAxis) => ({
  id: 'whiskers',
  afterDatasetsDraw(chart) {
    const {ctx} = chart;
    ctx.save();
    for (const {data: marks, index} of chart.getSortedVisibleDatasetMetas()) {
      const {ranges = [], borderColor = Chart.defaults.color} = chart.data.datasets[index];
      ctx.strokeStyle = borderColor;
      ctx.beginPath();
      ranges.forEach((range, place) => range?.forEach((value, end) => {
        const {x, y} = {...marks[place], [valueAxis]: chart.scales[valueAxis].getPixelForValue(value)};
        ctx[end ? 'lineTo' : 'moveTo'](x, y);
      }));
      ctx.stroke();
    }
    ctx.restore();
  },
});

// Writes each bar's figure after it and its range, or each stack's total.
const figuresAtEnds = (text, totals) => ({
  id: 'figuresAtEnds',
  afterDatasetsDraw(chart) {
    const {ctx} = chart;
    const shown = chart.getSortedVisibleDatasetMetas();
    ctx.save();
    ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
    ctx.fillStyle = Chart.defaults.color;
    ctx.textBaseline = 'middle';
    for (const {data: bars, index} of totals ? shown.slice(-1) : shown) {
      const {data, ranges} = chart.data.datasets[index];
      (totals ?? data).forEach((value, line) => {
        const end = Math.max(bars[line].x, chart.scales.x.getPixelForValue(ranges?.[line]?.[1] ?? 0));
        if (value !== null) ctx.fillText(text(value), end + 5, bars[line].y);
      });
    }
    ctx.restore();
  },
});

// A line of bars for each label. With `totals`, a line's bars are stacked.
function barPlot({labels, datasets, totals, title, text}) {
  const stacked = totals !== undefined;
  const ends = labels.map((_, line) => (stacked ? sum : most)(datasets.map((set) => set.data[line] ?? 0)));
  const peak = most([...ends, ...datasets.flatMap((set) => set.ranges ?? []).map((range) => range?.[1] ?? 0)]);
  const label = ({dataset, dataIndex, raw}) =>
    `${dataset.label}: ${text(raw)}${stacked ? '' : rangeText(dataset.ranges?.[dataIndex], text)}`;
  return {
    height: 130 + labels.length * (stacked ? 26 : 10 + 15 * datasets.length) + 8 * datasets.length,
    valueAxis: 'x',
    peak,
    config: {
      type: 'bar',
      data: {labels, datasets: datasets.map((set) => ({maxBarThickness: 20, ...set}))},
      plugins: [whiskers('x'), figuresAtEnds(text, totals)],
      options: {
        indexAxis: 'y',
        layout: {padding: {right: 50}},
        scales: {
          x: axis(title, text, {stacked, suggestedMax: peak}),
          y: {stacked, grid: {display: false}, ticks: {autoSkip: false}},
        },
        plugins: {
          legend: {display: datasets.length > 1},
          tooltip: {callbacks: {label}},
        },
      },
    },
  };
}

const accountName = (row) => `${row.id}${row.variant ? ` (${row.variant})` : ''} [${row.provider}]`;

// Points, joined by lines. A dataset with no `ranges` only marks places, and has no figures.
function linePlot({datasets, peak, x, y, legend}) {
  const places = unique(datasets.flatMap((set) => set.data.map((point) => point.x))).sort((a, b) => a - b);
  const span = x.type === 'linear' ? {min: 0, suggestedMax: places.at(-1) * 1.05} : {
    min: places[0] / 1.2, max: places.at(-1) * 1.2,
    afterBuildTicks: (scale) => { scale.ticks = places.map((value) => ({value})); },
  };
  const label = ({dataset, dataIndex, raw}) => `${dataset.label}, ${x.text(raw.x)}` +
    (dataset.ranges ? `: ${y.text(raw.y)}${rangeText(dataset.ranges[dataIndex], y.text)}` : '');
  return {
    height: 360 + 8 * datasets.length,
    valueAxis: 'y',
    peak,
    config: {
      type: 'scatter',
      data: {datasets},
      plugins: [whiskers('y')],
      options: {
        scales: {
          x: axis(x.title, x.text, {type: x.type, ...span}),
          y: axis(y.title, y.text, {beginAtZero: true, suggestedMax: peak}),
        },
        plugins: {legend: {labels: legend}, tooltip: {callbacks: {label}}},
      },
    },
  };
}

function throughputPlots(rows, family, unit) {
  const isTime = unit === 'ns';
  const valueOf = (row, cost = row.median) => (isTime ? sizeOf(row) * 1e9 / cost : cost / sizeOf(row));
  const rangeOf = (row) => row.range?.map((cost) => valueOf(row, cost)).sort((a, b) => a - b);
  const peak = most(rows.map((row) => rangeOf(row)?.[1] ?? valueOf(row)));
  const text = (value) => (isTime && value > 0 ? `${bytesText(value)}/s` : costText(value, unit));
  const lineOf = (row) => nameOf(row, family, rows).replace(`/${sizeOf(row)}`, '');
  const lines = unique(rows.map(lineOf));
  const rowsOn = (line) => rows.filter((row) => lineOf(row) === line).sort((a, b) => sizeOf(a) - sizeOf(b));
  // The two directions of one algorithm share a colour.
  const actionOf = (line) => rowsOn(line)[0].parameters?.action;
  const algorithmOf = (line) => line.replace(`.${actionOf(line)}`, '');
  const algorithms = unique(lines.map(algorithmOf));
  const datasets = lines.map((line) => ({
    label: line,
    data: rowsOn(line).map((row) => ({x: sizeOf(row), y: valueOf(row)})),
    ranges: rowsOn(line).map(rangeOf),
    showLine: true,
    borderWidth: 2,
    borderDash: ['open', 'decrypt', 'decode', 'receive'].includes(actionOf(line)) ? [5, 4] : [],
    borderColor: colour(algorithms.indexOf(algorithmOf(line))),
    backgroundColor: colour(algorithms.indexOf(algorithmOf(line))),
  }));
  return [linePlot({
    datasets,
    peak,
    x: {title: 'bytes in each call', text: sizeText, type: 'logarithmic'},
    y: {title: isTime ? 'throughput' : `${unit} for each byte`, text},
    legend: {boxWidth: 22, boxHeight: 0},
  })];
}

function publicKeyOperation({role, parameters}) {
  if (role === 'key_exchange') return 'key exchange';
  if (role === 'certificate') return 'certificates';
  if (role !== 'public_key') return null;
  return ['verify', 'encrypt'].includes(parameters?.action) ? 'public key: verifying' : 'private key: signing';
}

function publicKeyPlots(unsorted, group, unit) {
  const rows = [...unsorted].sort((a, b) => a.median - b.median);
  const families = unique(rows.map(familyOf)).sort();
  return [barPlot({
    labels: rows.map((row) => nameOf(row, 'crypto', rows)),
    datasets: [{
      label: costTitle(unit),
      data: rows.map((row) => row.median),
      ranges: rows.map((row) => row.range),
      backgroundColor: rows.map((row) => colour(families.indexOf(familyOf(row)))),
    }],
    title: costTitle(unit),
    text: (cost) => costText(cost, unit),
  })];
}

// There are too many handshakes for one chart, so they are parted by version.
function protocolOf(row) {
  const versioned = `${familyOf(row)}.${row.parameters?.version}`;
  return row.role === 'handshake' && row.id.startsWith(`${versioned}.`) ? versioned : familyOf(row);
}

// `peers` are the rows of every run that is shown, so that a state has one colour in all.
function phasePlots(rows, group, unit, peers) {
  const phases = unique(peers.flatMap((row) => Object.keys(row.phases)));
  const share = (phase) => most(peers.map((row) => (row.phases[phase] ?? 0) / row.median));
  const greatest = phases.filter((phase) => phase !== 'waiting' && share(phase) >= 0.02)
    .sort((a, b) => share(b) - share(a)).slice(0, PALETTE.length);
  const rest = phases.filter((phase) => phase !== 'waiting' && !greatest.includes(phase));
  const dataset = (label, parts, backgroundColor) => ({
    label, backgroundColor, data: rows.map((row) => sum(parts.map((part) => row.phases[part] ?? 0))),
  });
  const datasets = [
    ...phases.filter((phase) => greatest.includes(phase))
      .map((phase) => dataset(phase, [phase], colour(greatest.indexOf(phase)))),
    dataset('other states', rest, NEUTRAL),
    dataset('waiting', ['waiting'], WAITING),
  ].filter((set) => sum(set.data) > 0);
  // The whole's range goes with the last of the stack.
  if (datasets.length > 0) datasets.at(-1).ranges = rows.map((row) => row.range);
  return [barPlot({
    labels: rows.map((row) => nameOf(row, group, rows)),
    datasets,
    totals: rows.map((row) => row.median),
    title: costTitle(unit),
    text: (cost) => costText(cost, unit),
  })];
}

function memoryPlots(rows, group) {
  const kinds = {heap_peak: 'peak heap', heap_largest: 'largest block', stack: 'stack'};
  return [barPlot({
    labels: rows.map((row) => nameOf(row, group, rows)),
    datasets: Object.entries(kinds).map(([member, label], index) =>
      ({label, data: rows.map((row) => row[member] ?? null), backgroundColor: colour(index)})),
    title: 'bytes',
    text: (bytes) => bytesText(bytes ?? 0),
  })];
}

function sequencePlot(row, text) {
  const level = (label, value, borderColor) => ({
    label: `${label} ${text(value)}`,
    data: [{x: 1, y: value}, {x: row.samples.length, y: value}],
    showLine: true, pointRadius: 0, borderWidth: 1.5, borderColor, backgroundColor: borderColor,
  });
  const datasets = [
    {label: 'samples', data: row.samples.map((y, index) => ({x: index + 1, y})), backgroundColor: colour(0)},
    level('median', row.median, colour(2)),
  ];
  if (row.p95) datasets.push(level(row.samples.length < 20 ? 'maximum' : 'p95', row.p95, colour(1)));
  return {
    type: 'scatter',
    data: {datasets},
    options: {
      scales: {
        x: {title: {display: true, text: 'in the order taken'}, ticks: {precision: 0}, min: 0},
        y: axis(costTitle(row.unit), text, {beginAtZero: true}),
      },
      plugins: {tooltip: {callbacks: {label: (item) => text(item.raw.y)}}},
    },
  };
}

function histogramPlot(row, text) {
  const sorted = [...row.samples].sort((a, b) => a - b);
  const span = sorted.at(-1) - sorted[0];
  const bins = span > 0 ? Math.ceil(2 * Math.sqrt(sorted.length)) : 1;
  const counts = Array(bins).fill(0);
  for (const sample of sorted) ++counts[Math.min(Math.floor((sample - sorted[0]) / span * bins) || 0, bins - 1)];
  return {
    type: 'bar',
    data: {
      labels: counts.map((_, bin) => text(sorted[0] + (bin + 0.5) * span / bins)),
      datasets: [{label: 'samples', data: counts, backgroundColor: colour(0), categoryPercentage: 1}],
    },
    options: {
      scales: {
        x: {title: {display: true, text: costTitle(row.unit)}, grid: {display: false},
            ticks: {maxRotation: 0, autoSkipPadding: 16}},
        y: {title: {display: true, text: 'samples'}, ticks: {precision: 0}},
      },
      plugins: {legend: {display: false}},
    },
  };
}

function distributionPlots([row]) {
  const text = (cost) => costText(cost, row.unit);
  return [sequencePlot, histogramPlot].map((plot) => ({height: 280, config: plot(row, text)}));
}

// `groupOf` gives null for a row that the panel does not show. `needs` may ask more of a row's run.
const PANELS = [{
  id: 'throughput',
  title: 'Throughput against size',
  lead: 'Medians, or estimates across their ranges. A line that is still steep has a high cost for each call.',
  preferred: 'crypto.aead',
  // A request's time goes to its round trips, not to its bytes. A file's median hides its stalls,
  // and a file system's was taken in RAM.
  groupOf: (row) => (sizeOf(row) > 0 && row.median > 0 && !row.counters?.round_trips && row.role !== 'storage'
    ? familyOf(row) : null),
  plots: throughputPlots,
}, {
  id: 'public-key',
  title: 'Public-key costs',
  lead: 'Medians, or estimates across their ranges. A cold key has just been parsed, as in every handshake.',
  preferred: 'public key: verifying',
  groupOf: publicKeyOperation,
  plots: publicKeyPlots,
}, {
  id: 'handshakes',
  title: 'Handshakes, state by state',
  lead: 'Each state is its own median, so a stack need not add up to the figure at its end.',
  preferred: 'tls.handshake.tls12',
  groupOf: (row) => (row.phases && row.median > 0 ? protocolOf(row) : null),
  plots: phasePlots,
}, {
  id: 'memory',
  title: 'Memory',
  lead: 'What one operation takes beyond its set-up.',
  preferred: 'tls.handshake.tls12',
  needsNoClock: true,
  groupOf: (row) => (row.heap_peak > 0 ? protocolOf(row) : null),
  plots: memoryPlots,
}, {
  id: 'distribution',
  title: "A case's distribution",
  lead: 'Every sample of one case.',
  preferred: 'tls.handshake.tls12.rsa2048.full [mbedtls]',
  groupOf: (row) => (row.samples?.length > 1 ? accountName(row) : null),
  plots: distributionPlots,
}];
