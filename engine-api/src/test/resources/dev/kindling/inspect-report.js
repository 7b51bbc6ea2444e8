// Replaces a report with what the browser made of it, as one fact on each line.
const all = selector => [...document.querySelectorAll(selector)];
const area = element => element.getBoundingClientRect();
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const anyOverlap = elements =>
    elements.map(area).some((one, i, areas) => areas.slice(0, i).some(other => overlap(one, other)));
const count = selector => all(selector).filter(element => area(element).width > 0).length;

const facts = {
    boxes: count('.box'),
    boxesOverlap: anyOverlap(all('.frame')),
    linesCollide: all('.box > g').some(line => anyOverlap([...line.querySelectorAll('text')])),
    textIsLegible: all('svg text').every(text => !text.textContent || area(text).height >= 9),
    pageScrollsSideways: document.documentElement.scrollWidth > innerWidth,
    fewElements: all('*').length < 10000,
    failedMarks: count('path.failed'),
    spillsMarked: count('rect.spill') > 0,
    bottlenecks: count('#bottleneck'),
    plans: all('.plan pre').length,
    deadLinks: all('a').filter(link => !document.querySelector(link.getAttribute('href'))).length,
    foreignElements: all('img, iframe, link, script:not(#inspector)').length,
    markupIsText: all('.plan pre').some(plan => plan.textContent.includes('<img src=x onerror=alert(1)>&amp;')),
};
document.documentElement.textContent = Object.entries(facts).map(([name, value]) => `\n${name}=${value};`).join('');
