/* The message over the canvas, and the sign that a slow change is running. */
import { button, element, formatNumber, onClick, setText } from './dom.js';

/** @import { Session } from './session.js' */
/** @typedef {{label: string, run: () => void}} Action */

const BRIEF_MILLISECONDS = 2500;

let timer = 0;

/** A message that is `done` goes by itself. @param {'done' | 'warning' | 'error'} kind @param {string} text @param {Action} [action] */
export function notify(kind, text, action) {
    clearTimeout(timer);
    element('notice').className = kind;
    element('notice').hidden = false;
    setText('notice-text', text);
    setText('notice-action', action?.label ?? '');
    button('notice-action').hidden = !action;
    button('notice-action').onclick = action?.run ?? null;
    if (kind === 'done') timer = setTimeout(dismiss, BRIEF_MILLISECONDS);
}

function dismiss() {
    element('notice').hidden = true;
    setText('notice-text', '');
}

/** @param {Session} session */
export function showNotices(session) {
    onClick('notice-close', dismiss);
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
