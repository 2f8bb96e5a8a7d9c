/* The title, and a pattern's notes. */
import { describeShift } from './challenge.js';
import { element, setText } from './dom.js';

/** @import { Challenge } from './challenge.js' */
/** @import { Session } from './session.js' */

const MAX_NOTES = 20000;

/** @param {Session} session @param {Challenge} challenge */
function titleOf({ snapshot, notes }, challenge) {
    if (snapshot.puzzle === null) return notes.name || snapshot.name || 'Untitled pattern';
    const place = challenge.locate(snapshot.puzzle);
    if (!place) return 'A Life puzzle';
    return place.isMoved ? `TNB: ${describeShift(place.shift)}` : 'The TNB challenge';
}

/** @param {Session} session @param {Challenge} challenge */
export function showAbout(session, challenge) {
    session.on('open edit', () => {
        const title = titleOf(session, challenge);
        const text = session.notes.comments.trimEnd();
        document.title = `${title} · moore`;
        setText('title', title);
        setText('notes', text.length > MAX_NOTES ? `${text.slice(0, MAX_NOTES)}…` : text);
        setText('credit', session.notes.author);
        element('about').hidden = !text && !session.notes.author;
    });
}
