// A logger's whole message, as a stack of parts for each design. The figures are those of the tables
// beside the charts, whose columns are the design, its parts, the total and the bytes.
'use strict';

function messagePlot(table) {
  const [title, ...columns] = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
  const parts = columns.slice(0, -2);
  const lines = [...table.tBodies[0].rows].map((line) => [...line.cells]);
  const timeIn = (cell) => Number(cell.dataset.value ?? 0);
  const datasets = parts.map((label, index) =>
    ({label, data: lines.map((cells) => timeIn(cells[1 + index])), backgroundColor: colour(index)}));
  // The whole's range goes with the last of the stack.
  datasets.at(-1).ranges = lines.map((cells) => cells.at(-2).dataset.bounds.split(' ').map(Number));
  return barPlot({
    labels: lines.map((cells) => cells[0].textContent),
    datasets,
    totals: lines.map((cells) => timeIn(cells.at(-2))),
    title: `time for ${title.toLowerCase()}`,
    text: (time) => costText(time, 'ns'),
  });
}

class MessageView {
  // `drawPlot` puts a plot in an element, under the name of its source.
  constructor(card, drawPlot) {
    this.card = card;
    this.drawPlot = drawPlot;
    this.charts = [];
    card.addEventListener('toggle', () => this.draw());
  }

  draw() {
    const {evidence, label} = this.card.dataset;
    const source = {run: {evidence}, label, isChip: evidence !== 'estimated'};
    const figures = this.card.querySelector('.figures');
    for (const chart of this.charts) chart.destroy();
    figures.replaceChildren();
    const tables = this.card.open ? [...this.card.querySelectorAll('table')] : [];
    this.charts = tables.map((table) => this.drawPlot(figures, messagePlot(table), source));
    // Each was laid out before its neighbour came.
    for (const chart of this.charts) chart.resize();
  }
}
