// Appended to a report, it uses the page as a reader would. It tells the frame around the page what
// it saw, a "name=value" to a line.
'use strict';

addEventListener('load', () => {
  const seen = [];
  const see = (name, value) => seen.push(`${name}=${value}`);
  const find = (selector) => document.querySelector(selector);
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((item) => item.offsetParent);
  const chartOf = (canvas) => Chart.getChart(canvas);
  const isPainted = (canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  const brightness = () => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]);
  const operate = (control, value, event) => {
    control.value = value;
    control.dispatchEvent(new Event(event));
  };

  function lookAtLayout() {
    see('sections', visible('section').map((section) => section.id));
    see('overflow', document.documentElement.scrollWidth - document.documentElement.clientWidth);
    see('title', document.title);
    see('hidden of the answer', Math.max(0, ...visible('#answer .card').map((card) => card.scrollWidth - card.clientWidth)));
    see('lines of a figure', new Set(visible('.overview tbody tr:first-child td.figure').map((cell) => cell.getBoundingClientRect().top)).size);
    see('requests', performance.getEntriesByType('resource').length);
    see('injected', Boolean(window.injected) || find('img') !== null);
    see('last case', visible('#rows td:first-child').at(-1)?.textContent.slice(0, 5));
    see('findings with no evidence', [...document.querySelectorAll('.finding')].filter((item) => !item.querySelector('.badge').textContent).length);
  }

  function lookAtCharts() {
    for (const panel of visible('.panel')) {
      see(panel.id, visible(`#${panel.id} canvas`).filter(isPainted)
        .map((canvas) => chartOf(canvas).options.plugins.title.text.split(':')[0]));
    }
    const [throughput] = visible('#throughput canvas');
    see('first point', throughput && JSON.stringify(chartOf(throughput).data.datasets[0].data[0]));
    for (const id of ['block-size', 'clock']) {
      const [canvas] = visible(`#${id} canvas`);
      see(`${id} series`, canvas && chartOf(canvas).data.datasets
        .map((set) => `${set.label} ${set.data.map(({x, y}) => `${x}:${Math.round(y)}`).join(' ')}`));
    }
    see('message', visible('.message canvas').filter(isPainted).map((canvas) =>
      chartOf(canvas).data.datasets.map((set) => `${set.label} ${Math.round(set.data[0] / 1000)}`).join(' ')));
    const [stack] = visible('#handshakes canvas');
    see('first stack', stack && chartOf(stack).data.datasets.map((set) => `${set.label} ${set.data[0]}`));
    for (const menu of visible('.panel select')) {
      for (const name of [...menu.options].map((option) => option.value)) operate(menu, name, 'change');
    }
  }

  function lookAtCosts() {
    [...document.querySelectorAll('td.linked')].at(-1)?.click();
    see('account of', find('#costs select')?.value.slice(0, 20));
    see('accounts', visible('.accounts .card').length);
    see('costliest', find('.accounts td')?.textContent.slice(0, 20));
    see('iram', find('.iram')?.textContent);
  }

  function sortAndFilter() {
    const table = find('#rows table') ?? find('#published table');
    const median = table.querySelector('th.figure');
    const firstCase = () => table.tBodies[0].rows[0].cells[0].textContent;
    median.click();
    see('cheapest', firstCase());
    median.click();
    see('dearest', firstCase());

    operate(find('#filter'), 'P256 tls13*full', 'input');
    see('filtered rows', visible('#rows td:first-child').map((cell) => cell.textContent));
    see('filtered panels', visible('.panel').map((panel) => panel.id));
    operate(find('#filter'), 'no such thing', 'input');
    see('left by a vain filter', visible('.decision, #findings .card, .panel, tbody tr').length);
  }

  try {
    lookAtLayout();
    lookAtCharts();
    lookAtCosts();
    see('dark', brightness() < 128);
    find('#theme').click();
    see('dark after the switch', brightness() < 128);
    sortAndFilter();
  } catch (error) {
    window.errors.push(error.stack);
  }
  see('errors', window.errors);
  parent.postMessage(seen.join('\n'), '*');
});
