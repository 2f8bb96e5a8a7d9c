/* The generation, the population, and its chart. */
import { element, formatNumber, setText } from './dom.js';

/** @import { Sample } from '../common/types.js' */
/** @import { Session } from './session.js' */

/** The chart's viewBox is this wide and high. */
const SCALE = 1000n;

/** Drawing the chart at every frame would cost as much as drawing the cells. */
const CHART_MILLISECONDS = 100;

/** @param {string} id @param {bigint} number */
function showNumber(id, number) {
    setText(id, formatNumber(number, 9));
    element(id).title = String(number);
}

/** @param {Sample[]} samples */
function showChart(samples) {
    const first = samples[0].generation;
    const last = samples[samples.length - 1].generation;
    const peak = samples.reduce(
        (most, { population }) => (population > most ? population : most),
        0n,
    );
    const points = samples.map(({ generation, population }) => {
        const x = ((generation - first) * SCALE) / (last - first || 1n);
        return `${x},${SCALE - (population * SCALE) / (peak || 1n)}`;
    });
    const line = samples.length > 1 ? `M${points.join(' ')}` : '';
    element('chart-line', SVGElement).setAttribute('d', line);
    element('chart-area', SVGElement).setAttribute('d', line && `${line}V${SCALE}H0z`);
    element('chart').classList.toggle('blank', !line);
    setText('chart-first', formatNumber(first, 7));
    setText('chart-last', formatNumber(last, 7));
    setText('chart-peak', `highest seen ${formatNumber(peak, 7)}`);
}

/** @param {Session} session */
export function showStatistics(session) {
    let isChartDue = false;
    session.on('move', () => {
        showNumber('generation', session.summary.generation);
        showNumber('population', session.summary.population);
        if (isChartDue) return;
        isChartDue = true;
        setTimeout(() => {
            isChartDue = false;
            showChart(session.populations.samples);
        }, CHART_MILLISECONDS);
    });
}
