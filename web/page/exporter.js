/* Exporting to the address bar, and the clipboard. */
import { element, isTyping, onClick } from './dom.js';
import { MAX_FRAGMENT, writeFragment } from './link.js';
import { notify } from './notice.js';

/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */

/** Browsers refuse a page that rewrites its address too often. */
const ADDRESS_MILLISECONDS = 300;

/** The link to what is shown, or null if that is too long. @param {Session} session */
async function makeLink({ snapshot, summary, firstGeneration }) {
    if (snapshot.cells.length > 20 * MAX_FRAGMENT) return null;
    const fragment = await writeFragment(
        snapshot,
        summary.generation > firstGeneration ? summary.generation : null,
    );
    return fragment.length > MAX_FRAGMENT ? null : `${location.href.split('#')[0]}#${fragment}`;
}

/** Where the browser denies the clipboard, the text is shown to be copied by hand. @param {string} text @param {string} what */
async function copy(text, what) {
    try {
        await navigator.clipboard.writeText(text);
        notify('done', `${what} copied`);
    } catch {
        const field = element('export-text', HTMLTextAreaElement);
        field.value = text;
        element('export', HTMLDialogElement).showModal();
        field.select();
    }
}

/** @param {Session} session */
export function setUpCopying(session) {
    const copyShown = async () => copy(await session.simulation.call('writeRle'), 'RLE');
    /* A copy waits for the changes before it, but must not end a slow jump. */
    const copyRle = () =>
        session.isJumping
            ? copyShown().catch((error) => notify('error', error.message))
            : session.change(copyShown);
    onClick('copy-rle', copyRle);
    addEventListener('copy', (event) => isTyping(event) || String(getSelection()) || copyRle());
    onClick('copy-link', async () => {
        const link = await makeLink(session);
        if (link) copy(link, 'Link');
        else notify('error', 'the pattern is too large for a link; copy it as RLE instead');
    });
    onClick('export-close', () => element('export', HTMLDialogElement).close());
}

/** Keeps the state in the address from its next change on. @param {Session} session @param {Player} player */
export function syncAddress(session, player) {
    let timer = 0;
    const schedule = () => {
        clearTimeout(timer);
        const mine = (timer = setTimeout(async () => {
            const link = await makeLink(session);
            if (mine === timer) history.replaceState(null, '', link ?? location.href.split('#')[0]);
        }, ADDRESS_MILLISECONDS));
    };
    session.on('move', () => player.isPlaying || schedule());
    player.onPause = schedule;
}
