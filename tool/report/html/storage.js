// The panels of what a medium or a bus sustains. They use the parts of charts.js.
'use strict';

const isOfAFile = (row) => row.role === 'storage' && row.parameters?.protocol === 'file';
// The mean, since the median would hide rare stalls.
const sustainedRate = (row, cost = row.mean ?? row.median) => sizeOf(row) * 1e9 / cost;
const hasRate = (row) => row.unit === 'ns' && sizeOf(row) > 0 && (row.mean ?? row.median) > 0;
const rateText = (rate) => (rate > 0 ? `${bytesText(rate)}/s` : '0');
const mhzText = (mhz) => `${Number(mhz.toPrecision(3))} MHz`;

// The variant "sdspi-20mhz" names a bus and the clock that was asked for.
const busOf = (row) => row.variant?.match(/^(.+)-([\d.]+)mhz$/);
const clockOf = (row) => row.counters?.bus_khz / 1000 || Number(row.conditions?.spi_mhz) || Number(busOf(row)[2]);
const writesPerFlush = (row) => Number(row.parameters?.mode?.match(/^flush-every-(\d+)$/)?.[1] ?? 0);
const mannerOf = ({parameters}) => [parameters?.action, parameters?.mode].filter(Boolean).join(', ');

// A line for each name that `seriesOf` gives. `more` are further datasets.
function ratePlot(rows, {seriesOf, xOf, title, text, type, more = []}) {
  const names = unique(rows.map(seriesOf));
  const datasets = names.map((name, index) => {
    const own = rows.filter((row) => seriesOf(row) === name).sort((a, b) => xOf(a) - xOf(b));
    return {
      label: name + (own.some((row) => row.conditions?.differs) ? ' †' : ''),
      data: own.map((row) => ({x: xOf(row), y: sustainedRate(row)})),
      ranges: own.map((row) => row.range?.map((cost) => sustainedRate(row, cost)).reverse()),
      showLine: true,
      borderWidth: 2,
      borderColor: colour(index),
      backgroundColor: colour(index),
    };
  });
  return [linePlot({
    datasets: [...datasets, ...more],
    peak: most(rows.map((row) => sustainedRate(row, row.range?.[0]))),
    x: {title, text, type},
    y: {title: 'sustained rate', text: rateText},
    legend: {usePointStyle: true, boxHeight: 8},
  })];
}

const FLUSH_INTERVALS = 'write, flushed at intervals';

function blockPlots(rows, group) {
  const isOfIntervals = group === FLUSH_INTERVALS;
  return ratePlot(rows, {
    seriesOf: (row) => row.variant ?? '',
    xOf: (row) => sizeOf(row) * (writesPerFlush(row) || 1),
    title: isOfIntervals ? 'bytes between flushes' : 'bytes in each block',
    text: sizeText,
    type: 'logarithmic',
  });
}

// A clock that is fast in a burst may have failed in another case, so the chart shows that too.
function clockPlots(rows, group, unit, peers, failures) {
  const seriesOf = (row) => busOf(row)[1];
  const more = unique(rows.map(seriesOf)).map((bus) => ({
    label: `${bus}: a case failed`,
    data: unique(failures.filter((row) => busOf(row)?.[1] === bus).map(clockOf)).map((x) => ({x, y: 0})),
    pointStyle: 'crossRot', pointRadius: 8, borderWidth: 3, clip: 12, borderColor: colour(3),
  })).filter((set) => set.data.length > 0);
  return ratePlot(rows, {seriesOf, xOf: clockOf, title: "the bus's clock", text: mhzText, type: 'linear', more});
}

// One clock makes no curve.
const isSwept = (row, rows) => rows.some((other) =>
  other.id === row.id && other.variant !== row.variant && busOf(other)?.[1] === busOf(row)[1]);

const STORAGE_PANELS = [{
  id: 'block-size',
  title: 'Rate against block size',
  lead: 'What each medium sustains, with its flushes and stalls. A durable write is flushed at once.',
  preferred: 'write, durable',
  groupOf: (row) => {
    if (!isOfAFile(row) || !hasRate(row)) return null;
    return writesPerFlush(row) > 0 ? FLUSH_INTERVALS : mannerOf(row);
  },
  plots: blockPlots,
}, {
  id: 'clock',
  title: 'Rate against clock',
  lead: 'What a card or a W5500 sustains at each clock of its bus.',
  preferred: 'storage.file.write.sequential/32768',
  groupOf: (row) => (busOf(row) && hasRate(row) ? row.id : null),
  needs: isSwept,
  plots: clockPlots,
}];
