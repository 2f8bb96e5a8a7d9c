/* The title and the notes of what is open. */
import { element, setText } from './dom.js';

/** @import { Builtins } from '../common/types.js' */
/** @import { Session } from './session.js' */

const MAX_NOTES = 20000;

/** @type {Record<string, string>} */
const TASKS = {
    transport:
        'Draw cells in the red box. At some generation the plane must hold exactly those cells, in ' +
        'the blue box, and nothing else.',
    vanish: 'Draw cells in the red box. At some generation the plane must be empty.',
    match:
        'Draw cells in the red box. At some generation the live cells must be exactly the target. ' +
        'Cells with a thin outline may have either state.',
};

/** A puzzle is known by its content, so a link cannot pass another off as the challenge. @param {string} puzzle @param {Builtins} builtins */
function describePuzzle(puzzle, { puzzles }) {
    const name = puzzles.findLast(({ text }) => text === puzzle)?.name;
    const goal = /^goal: (\w+)/.exec(puzzle)?.[1] ?? '';
    return {
        title: name ? 'The TNB challenge' : 'A Life puzzle',
        goal: `${TASKS[goal]} Fewer cells win, then fewer generations.`,
        text: '',
        credit: name ? `The challenge’s picture is lost. This is the reconstruction ${name}.` : '',
    };
}

/** @param {Session} session @param {Builtins} builtins */
export function showAbout(session, builtins) {
    session.on('open edit', () => {
        const { snapshot, notes } = session;
        const { title, goal, text, credit } =
            snapshot.puzzle === null
                ? {
                      title: notes.name || snapshot.name || 'Untitled pattern',
                      goal: '',
                      text: notes.comments.trimEnd(),
                      credit: notes.author,
                  }
                : describePuzzle(snapshot.puzzle, builtins);
        document.title = `${title} · moore`;
        setText('title', title);
        setText('notes', text.length > MAX_NOTES ? `${text.slice(0, MAX_NOTES)}…` : text);
        setText('goal', goal);
        setText('credit', credit);
        element('about').hidden = !text && !credit;
        element('brief').hidden = element('verdict').hidden = snapshot.puzzle === null;
    });
}
