// The page's behaviour: the theme, the filter, sorting, and drawing the other scripts' views.
// A result file's text reaches the page only as text nodes and on canvases.
'use strict';

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const filterBox = document.querySelector('#filter');
const pickers = all('.pickers select');
const sources = all('script[type="application/json"]').map((script) => {
  const {run, results} = JSON.parse(script.textContent);
  const {label, chip, voidTimes} = script.dataset;
  const rows = results.filter((row) => row.status === 'ok');
  const failures = results.filter((row) => row.status === 'failed');
  return {label, run, rows, failures, isChip: chip !== undefined, hasVoidTimes: voidTimes !== undefined};
});

// Every word must be there, in any order and letter case. A * parts words too, so a glob works.
function passesFilter(text) {
  const lower = text.toLowerCase();
  return filterBox.value.toLowerCase().split(/[\s*]+/).every((word) => lower.includes(word));
}

function filterText() {
  for (const line of all('.scroller tbody tr, .overview tbody tr')) {
    // A message's designs are there to be compared, so they come and go together.
    if (line.closest('.message')) continue;
    line.hidden = !passesFilter([...line.cells].map((cell) => cell.textContent).join(' '));
  }
  for (const card of all('#findings .card, .decision, .message')) {
    const rows = all('.ground', card).map((ground) => ground.dataset.rows);
    card.hidden = !passesFilter(`${card.textContent} ${rows.join(' ')}`);
  }
}

function sortBy(heading) {
  const direction = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', direction > 0 ? 'ascending' : 'descending');

  const collator = new Intl.Collator('en', {numeric: true});
  const byText = (a, b) => direction * collator.compare(a.textContent, b.textContent);
  // A line with no figure goes last either way.
  const byValue = ({dataset: a}, {dataset: b}) =>
    ('value' in b) - ('value' in a) || direction * (a.value - b.value) || 0;
  const compare = heading.classList.contains('figure') ? byValue : byText;
  const column = heading.cellIndex;
  const body = heading.closest('table').tBodies[0];
  const lines = [...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column]));
  for (const line of lines) body.append(line);
}

// Lets a narrow screen break an id between its parts, and never inside a number.
function allowBreaks(element) {
  const parts = element.textContent.split(/(?<=[./,])/);
  element.replaceChildren(...parts.flatMap((part) => [part, document.createElement('wbr')]));
}

function drawPlot(parent, {config, height}, source) {
  const figure = parent.appendChild(document.createElement('figure'));
  figure.style.height = `${height}px`;
  const canvas = figure.appendChild(document.createElement('canvas'));
  const {evidence} = source.run;
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', `A chart of ${evidence} figures. The tables hold them too.`);
  // On the canvas, so that a copied picture still names its evidence.
  const text = `${evidence}${source.isChip ? '' : ': not measured on a chip'}`;
  config.options.plugins.title = {display: true, text, align: 'start', padding: 0};
  config.options.plugins.subtitle =
    {display: true, text: source.label, align: 'start', padding: {bottom: 10}};
  return new Chart(canvas, config);
}

// Plots of like figures get one scale, so that they compare by eye.
function shareScale(views) {
  const scales = views.filter((view) => view.plots[0].valueAxis);
  if (unique(scales.map((view) => `${view.source.run.evidence} ${view.unit}`)).length > 1) return;
  for (const {plots: [plot]} of scales) {
    plot.config.options.scales[plot.valueAxis].suggestedMax =
      most(scales.map((view) => view.plots[0].peak));
  }
}

class Panel {
  constructor(kind) {
    this.kind = kind;
    this.chosen = kind.preferred;
    this.charts = [];
    const template = document.querySelector('#panel');
    this.card = template.parentElement.appendChild(template.content.firstElementChild.cloneNode(true));
    this.card.id = kind.id;
    this.card.querySelector('h3').textContent = kind.title;
    this.card.querySelector('.lead').textContent = kind.lead;
    this.menu = this.card.querySelector('select');
    this.menu.setAttribute('aria-label', kind.title);
    this.menu.addEventListener('change', () => {
      this.chosen = this.menu.value;
      this.draw();
    });
  }

  rowsOf({hasVoidTimes, rows}) {
    const isMeaningful = (row) => this.kind.needsNoClock || !hasVoidTimes || row.unit !== 'ns';
    return rows.filter((row) => this.kind.groupOf(row) !== null && isMeaningful(row) &&
      (this.kind.needs?.(row, rows) ?? true) &&
      passesFilter(`${row.id} ${row.variant ?? ''} ${row.provider}`));
  }

  draw() {
    const {groupOf, plots} = this.kind;
    const shown = unique(pickers.map((picker) => sources[picker.value])).filter(Boolean);
    const groups = unique(shown.flatMap((source) => this.rowsOf(source)).map(groupOf));
    const group = groups.includes(this.chosen) ? this.chosen : groups[0];
    this.menu.replaceChildren(...groups.map((name) => new Option(name, name, false, name === group)));
    this.card.hidden = groups.length === 0;

    const views = shown
      .map((source) => ({source, rows: this.rowsOf(source).filter((row) => groupOf(row) === group)}))
      .filter((view) => view.rows.length > 0);
    const peers = views.flatMap((view) => view.rows);
    for (const view of views) {
      view.unit = view.rows[0].unit;
      const rows = view.rows.filter((row) => row.unit === view.unit);
      view.plots = plots(rows, group, view.unit, peers, view.source.failures);
    }
    shareScale(views);

    const figures = this.card.querySelector('.figures');
    for (const chart of this.charts) chart.destroy();
    figures.replaceChildren();
    this.charts =
      views.flatMap((view) => view.plots.map((plot) => drawPlot(figures, plot, view.source)));
    // Each was laid out before its neighbour came.
    for (const chart of this.charts) chart.resize();
  }
}

const panels = [...STORAGE_PANELS, ...PANELS].map((kind) => new Panel(kind));
const costs = all('#costs').map((section) => new CostsView(section, sources, passesFilter));
const messages = all('.message').map((card) => new MessageView(card, drawPlot));
const drawPanels = () => [...panels, ...costs, ...messages].forEach((panel) => panel.draw());

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  const style = getComputedStyle(document.body);
  Chart.defaults.color = style.getPropertyValue('--faint');
  Chart.defaults.borderColor = style.getPropertyValue('--rule');
  Chart.defaults.font.family = style.fontFamily;
  drawPanels();
}

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.font.size = innerWidth < 500 ? 10 : 12;
Chart.defaults.plugins.legend.position = 'bottom';
Chart.defaults.plugins.legend.labels.boxWidth = 12;

for (const picker of pickers) {
  picker.append(...sources.map((source, index) => new Option(source.label, index)));
  picker.addEventListener('change', drawPanels);
}
if (sources.length > 1) {
  // Among sources that are not the reader's own runs, the fullest make the best charts.
  const runs = all('.run').length;
  const rank = (index) => (index < runs ? index : runs + 1 / (1 + sources[index].rows.length));
  const order = [...sources.keys()].sort((a, b) => rank(a) - rank(b));
  pickers.forEach((picker, place) => { picker.value = order[place]; });
  document.querySelector('.pickers').hidden = false;
}
all('.scroller td:first-child, code').forEach(allowBreaks);
for (const heading of all('.scroller th')) heading.addEventListener('click', () => sortBy(heading));
for (const view of costs) view.linkFrom(all('#side-by-side td:first-child, #rows td:first-child'));
filterBox.addEventListener('input', () => {
  for (const run of all('.run')) run.open ||= filterBox.value !== '';
  filterText();
  drawPanels();
});

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.addEventListener('change', () => setTheme(prefersDark.matches));
document.querySelector('#theme').addEventListener('click', () =>
  setTheme(document.documentElement.dataset.theme !== 'dark'));
setTheme(prefersDark.matches);
