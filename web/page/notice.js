/* The message over the canvas, and the sign that a slow change is running. */
import { button, element, formatNumber, onClick, setText } from './dom.js';

/** @import { Session } from './session.js' */
/** @typedef {{label: string, run: () => void}} Action */

const INFO_MILLISECONDS = 4000;
const OFFER_MILLISECONDS = 10000;

let timer = 0;
/** @type {Action | undefined} */
let offered;

/** An `info` goes by itself. @param {'info' | 'warning' | 'error'} kind @param {string} text @param {Action} [action] */
export function notify(kind, text, action) {
    clearTimeout(timer);
    element('notice').className = kind;
    element('notice').hidden = false;
    setText('notice-text', text);
    setText('notice-action', action?.label ?? '');
    button('notice-action').hidden = !action;
    offered = action;
    if (kind === 'info')
        timer = setTimeout(dismiss, action ? OFFER_MILLISECONDS : INFO_MILLISECONDS);
}

/** One change may have several warnings, and none hides another. @param {string} text @param {Action} [action] */
export function addWarning(text, action) {
    const { hidden, className } = element('notice');
    const before = element('notice-text').textContent;
    if (hidden || className !== 'warning') notify('warning', text, action);
    else if (!before.includes(text)) notify('warning', `${before}\n${text}`, action ?? offered);
}

function dismiss() {
    element('notice').hidden = true;
    setText('notice-text', '');
}

/** @param {Session} session */
export function showNotices(session) {
    onClick('notice-close', dismiss);
    onClick('notice-action', () => {
        dismiss();
        offered?.run();
    });
    onClick('cancel', () => session.cancel());
    session.on('edit', dismiss);
    element('jump').addEventListener('submit', dismiss);
    session.on('error', () => notify('error', session.failure));
    session.on('busy', () => {
        const { isBusy, reached } = session;
        element('busy').hidden = !isBusy;
        setText(
            'busy-text',
            reached === null ? 'Working…' : `At generation ${formatNumber(reached)}…`,
        );
    });
}
