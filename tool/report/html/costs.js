// Where one case's time goes, on each run that tells. It is drawn on demand, since every row of an
// estimate has such an account. A function's name reaches the page only as a text node.
'use strict';

const CAUSE_COLOURS = {
  multiplying: colour(0), cache_misses: colour(3), accelerators: colour(2), heap: colour(1),
  network: colour(4), flash: colour(6), other: NEUTRAL, waiting: WAITING,
};

const shareText = (part, whole) => `${(100 * part / whole).toFixed(1)} %`;

function addElement(parent, tag, text = '') {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function drawCauses(card, {costs = {}, median}) {
  for (const [cause, time] of Object.entries(costs).sort(([, a], [, b]) => b - a)) {
    const background = Object.hasOwn(CAUSE_COLOURS, cause) ? CAUSE_COLOURS[cause] : colour(5);
    Object.assign(addElement(card.querySelector('.shares'), 'i').style, {background, flex: time / median});
    const item = addElement(card.querySelector('.legend'), 'li');
    addElement(item, 'i').style.background = background;
    item.append(`${cause.replaceAll('_', ' ')} ${shareText(time, median)}`);
  }
}

function drawFunctions(card, {functions = [], median, unit}) {
  card.querySelector('table').hidden = functions.length === 0;
  for (const {name, time, iram_saves: saves, bytes} of functions) {
    const line = card.querySelector('tbody').insertRow();
    addElement(line, 'td', name);
    for (const text of [shareText(time, median), costText(time, unit),
                        saves ? costText(saves, unit) : '', bytes ? bytesText(bytes) : '']) {
      addElement(line, 'td', text).className = 'figure';
    }
  }
  const movable = functions.filter((each) => each.iram_saves > 0);
  if (movable.length === 0) return;
  const saved = sum(movable.map((each) => each.iram_saves));
  card.querySelector('.iram').textContent =
    `Moving ${movable.length} of these to IRAM would save about ${costText(saved, unit)} ` +
    `(${shareText(saved, median)}), and take ${bytesText(sum(movable.map((each) => each.bytes ?? 0)))} of it.`;
}

class CostsView {
  constructor(section, sources, passesFilter) {
    this.section = section;
    this.passesFilter = passesFilter;
    this.chosen = 'tls.handshake.tls12.rsa2048.full [mbedtls]';
    this.accounts = sources.flatMap((source) => source.rows
      .filter((row) => (row.costs || row.functions) && row.median > 0)
      .map((row) => ({name: accountName(row), row, source})));
    this.menu = section.querySelector('select');
    this.menu.addEventListener('change', () => {
      this.chosen = this.menu.value;
      this.draw();
    });
  }

  // Each cell names a case, whose provider may be in the next cell or go without saying. A click on it
  // shows that case's account.
  linkFrom(cells) {
    const names = new Map();
    for (const {name} of [...this.accounts].reverse()) names.set(name, name).set(name.replace(/ \[[^[]*$/, ''), name);
    for (const cell of cells.filter((each) => names.has(each.textContent))) {
      cell.classList.add('linked');
      cell.addEventListener('click', () => {
        this.chosen = names.get(`${cell.textContent} [${cell.nextElementSibling.textContent}]`) ??
          names.get(cell.textContent);
        this.draw();
        this.section.scrollIntoView();
      });
    }
  }

  draw() {
    const names = unique(this.accounts.map((account) => account.name)).filter(this.passesFilter);
    const shown = names.includes(this.chosen) ? this.chosen : names[0];
    this.menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === shown)));
    this.section.hidden = names.length === 0;
    const cards = this.accounts.filter((account) => account.name === shown).map(({row, source}) => {
      const card = this.section.querySelector('template').content.firstElementChild.cloneNode(true);
      card.dataset.evidence = card.querySelector('.badge').textContent = source.run.evidence;
      card.querySelector('b').textContent = source.label;
      const text = (cost) => costText(cost, row.unit);
      card.querySelector('.total').textContent = text(row.median) + rangeText(row.range, text);
      drawCauses(card, row);
      drawFunctions(card, row);
      return card;
    });
    this.section.querySelector('.accounts').replaceChildren(...cards);
  }
}
