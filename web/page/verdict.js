/* The judge's ruling on the answer that is drawn. It has a worker of its own. */
import { button, element, formatNumber, onClick, setText } from './dom.js';
import { Cancelled, WorkerClient } from './client.js';

/** @import { Ruling } from '../common/types.js' */
/** @import { Player } from './player.js' */
/** @import { Program } from './client.js' */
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
    const cells = `${formatNumber(population)} cell${population === 1n ? '' : 's'}`;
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

/** @param {Session} session @param {Player} player @param {Program} program */
export function showVerdicts(session, player, program) {
    const judge = new WorkerClient(program);
    /** @type {Promise<unknown>} */
    let running = Promise.resolve();
    let latest = 0;

    /** @param {string} puzzle @param {string} cells @param {() => boolean} isWanted */
    async function runJudge(puzzle, cells, isWanted) {
        try {
            const ruling = await judge.call('judge', puzzle, cells);
            if (!isWanted()) return;
            showRuling(ruling);
            player.stop = ruling.verdict === 'valid' ? ruling.generation : null;
        } catch (error) {
            if (error instanceof Cancelled || !isWanted()) return;
            show('undecided', 'Undecided', /** @type {Error} */ (error).message, '');
        }
        button('win').hidden = player.stop === null;
        element('verdict').ariaBusy = 'false';
    }

    onClick('win', () => player.go(() => player.stop ?? session.summary.generation));
    session.on('edit', async () => {
        const { puzzle, cells } = session.snapshot;
        const request = ++latest;
        const isWanted = () => request === latest;
        player.stop = null;
        button('win').hidden = true;
        element('verdict').ariaBusy = 'true';
        if (puzzle === null) return judge.cancel();

        const delay = new Promise((resolve) => setTimeout(resolve, DELAY_MILLISECONDS));
        delay.then(() => {
            if (element('verdict').ariaBusy === 'true') show('pending', 'Judging…', '', '');
        });
        await Promise.race([running, delay]);
        if (!isWanted()) return;
        judge.cancel();
        running = runJudge(puzzle, cells, isWanted);
    });
}
