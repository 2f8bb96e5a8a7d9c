/* The judge's ruling on the answer that is drawn, and the player's best. It has a worker of its own. */
import { Cancelled, WorkerClient } from './client.js';
import { button, countOf, element, formatNumber, onClick, setText } from './dom.js';
import { bestAttempt, compareScores, describeScore, recordAttempt } from './scores.js';

/** @import { Ruling } from '../common/types.js' */
/** @import { Challenge } from './challenge.js' */
/** @import { Program } from './client.js' */
/** @import { Display } from './display.js' */
/** @import { Player } from './player.js' */
/** @import { Score } from './scores.js' */
/** @import { Session } from './session.js' */

/** Most rulings come sooner than this. They are worth no new worker, and no flicker. */
const DELAY_MILLISECONDS = 150;

/** @param {string} verdict @param {string} title @param {string} reason @param {string} score */
function show(verdict, title, reason, score) {
    element('verdict').dataset.verdict = verdict;
    setText('verdict-title', title);
    setText('verdict-reason', reason && `${reason[0].toUpperCase()}${reason.slice(1)}.`);
    setText('verdict-score', score);
}

/** @param {Ruling} ruling */
function showRuling({ verdict, reason, population, generation }) {
    const cells = countOf(population, 'cell');
    if (verdict === 'valid')
        show(verdict, 'Valid', reason, `${cells}, generation ${formatNumber(generation)}`);
    else if (verdict === 'undecided')
        show(
            verdict,
            'Undecided',
            `${reason}. It has not met the goal by generation ${generation}, but may later`,
            cells,
        );
    else if (population === 0n) show('empty', 'Draw in the red box', reason, cells);
    else show(verdict, 'Invalid', reason, cells);
}

/** Null if it was not run, or met the goal but broke another rule. @param {Ruling} ruling @returns {Score | null} */
function scoreOf({ verdict, population, nearest }) {
    const distance = nearest ? nearest.extra.length + nearest.missing.length : 0;
    if (!nearest || (distance === 0 && verdict !== 'valid')) return null;
    return { distance, population: Number(population), generation: Number(nearest.generation) };
}

/** @param {Ruling | null} ruling */
function showDistance(ruling) {
    const distance = ruling && scoreOf(ruling)?.distance;
    button('win').hidden = ruling?.verdict !== 'valid';
    element('nearest').hidden = !distance;
    if (!distance || !ruling.nearest) return;
    const { generation, extra, missing } = ruling.nearest;
    setText(
        'distance',
        `${countOf(distance, 'cell')} off at generation ${formatNumber(generation)}`,
    );
    setText('extra', `${formatNumber(extra.length)} extra`);
    setText('missing', `${formatNumber(missing.length)} missing`);
}

/** @param {string} puzzle @param {string} cells that are drawn @param {Challenge} challenge */
function showBest(puzzle, cells, challenge) {
    const best = bestAttempt(puzzle);
    element('best').hidden = !best;
    if (!best) return;
    button('best-restore').hidden = best.cells === cells;
    const known = challenge.locate(puzzle)?.known;
    const order = known ? compareScores(best, known) : 1;
    const praise = order > 0 ? '' : ` That ${order ? 'beats' : 'equals'} the best known!`;
    setText('best-text', `Your best: ${describeScore(best)}.${praise}`);
}

export class Verdicts {
    #session;
    #display;
    #player;
    #challenge;
    #judge;
    /** @type {Promise<unknown>} */
    #running = Promise.resolve();
    #latestRequest = 0;

    /** @param {Session} session @param {Display} display @param {Player} player @param {Challenge} challenge @param {Program} program */
    constructor(session, display, player, challenge, program) {
        this.#session = session;
        this.#display = display;
        this.#player = player;
        this.#challenge = challenge;
        this.#judge = new WorkerClient(program);
        session.on('edit', () => this.#request());
        for (const id of ['win', 'nearest-jump']) onClick(id, () => this.#jump());
        onClick('best-restore', () => {
            const { puzzle } = session.snapshot;
            const best = puzzle && bestAttempt(puzzle);
            player.pause();
            if (best) session.change(() => session.replace({ puzzle, cells: best.cells }));
        });
    }

    async #jump() {
        const { nearest } = this.#display;
        if (nearest && (await this.#player.go(() => nearest.generation))) this.#display.showMarks();
    }

    async #request() {
        const { puzzle, cells } = this.#session.snapshot;
        const isOwn = this.#session.history.current.origin !== 'given';
        const request = ++this.#latestRequest;
        const isWanted = () => request === this.#latestRequest;
        this.#player.stop = null;
        this.#display.setNearest(null);
        element('verdict').ariaBusy = 'true';
        element('verdict').hidden = puzzle === null;
        if (puzzle === null) return this.#judge.cancel();
        showBest(puzzle, cells, this.#challenge);

        const delay = new Promise((resolve) => setTimeout(resolve, DELAY_MILLISECONDS));
        delay.then(() => {
            if (element('verdict').ariaBusy === 'false') return;
            show('pending', 'Judging…', '', '');
            showDistance(null);
        });
        await Promise.race([this.#running, delay]);
        if (!isWanted()) return;
        this.#judge.cancel();
        this.#running = this.#run(puzzle, cells, isOwn, isWanted);
    }

    /** @param {string} puzzle @param {string} cells @param {boolean} isOwn @param {() => boolean} isWanted */
    async #run(puzzle, cells, isOwn, isWanted) {
        try {
            const ruling = await this.#judge.call('judge', puzzle, cells);
            const score = scoreOf(ruling);
            if (score && isOwn) recordAttempt(puzzle, { ...score, cells });
            if (!isWanted()) return;
            showRuling(ruling);
            showDistance(ruling);
            showBest(puzzle, cells, this.#challenge);
            this.#display.setNearest(ruling.nearest);
            this.#player.stop = ruling.verdict === 'valid' ? ruling.generation : null;
        } catch (error) {
            if (error instanceof Cancelled || !isWanted()) return;
            show('undecided', 'Undecided', /** @type {Error} */ (error).message, '');
            showDistance(null);
        }
        element('verdict').ariaBusy = 'false';
    }
}
