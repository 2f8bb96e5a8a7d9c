/* Copying the cells, or a link to them. */
import { element, formatNumber, isTyping, onClick } from './dom.js';
import { makeFragment } from './link.js';
import { notify } from './notice.js';

/** @import { Action } from './notice.js' */
/** @import { Session } from './session.js' */

/**
 * Where the browser denies the clipboard, the text is shown to be copied by hand.
 * @param {string} text @param {string} what @param {Action} [instead]
 */
async function copy(text, what, instead) {
    try {
        await navigator.clipboard.writeText(text);
        notify('info', `${what} copied`, instead);
    } catch {
        const field = element('export-text', HTMLTextAreaElement);
        field.value = text;
        element('export', HTMLDialogElement).showModal();
        field.select();
    }
}

/** RLE can be vastly longer than macrocell, so the worker that can be cancelled writes it. @param {Session} session */
async function copyShown({ simulation, tasks }) {
    await copy(await tasks.call('toRle', await simulation.call('writePresent')), 'RLE');
}

/** What `puzzle verify` takes is the first generation, whichever is shown. @param {Session} session */
async function copyAnswer(session) {
    const { tasks, snapshot, summary } = session;
    const instead = {
        label: `Copy generation ${formatNumber(summary.generation)} instead`,
        run: () => session.look(() => copyShown(session)),
    };
    const rle = await tasks.call('toRle', snapshot.cells);
    await copy(rle, 'The answer was', summary.generation > 0n ? instead : undefined);
}

/** @param {Session} session */
export function setUpCopying(session) {
    const copyRle = () => session.look(() => (session.layout ? copyAnswer : copyShown)(session));
    onClick('copy-rle', copyRle);
    addEventListener('copy', (event) => isTyping(event) || String(getSelection()) || copyRle());
    onClick('copy-link', async () => {
        const fragment = await makeFragment(session.present);
        if (fragment) copy(`${location.href.split('#')[0]}#${fragment}`, 'Link');
        else notify('error', 'the pattern is too large for a link; copy it as RLE instead');
    });
}
