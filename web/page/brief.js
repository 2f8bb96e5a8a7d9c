/* What stands above a puzzle: its goal, and for the challenge what is known. */
import { button, countOf, element, onClick, setText } from './dom.js';
import { describeScore } from './scores.js';

/** @import { Challenge } from './challenge.js' */
/** @import { Importer } from './importer.js' */
/** @import { Session } from './session.js' */

/** @type {Record<string, string>} */
const GOALS = {
    transport: 'the plane must hold exactly those cells, in the blue box, and nothing else.',
    vanish: 'the plane must be empty.',
    match:
        'the live cells must be exactly the target. Cells with a thin outline may have either ' +
        'state.',
};

/** @param {string} puzzle in its canonical form */
function describeGoal(puzzle) {
    const { goal, generation, symmetry } = Object.fromEntries(
        [...puzzle.matchAll(/^(\w+): (.*)/gm)].map((match) => match.slice(1)),
    );
    return [
        `Draw cells in the red box${symmetry ? `, with the symmetry ${symmetry}` : ''}.`,
        generation ? `At generation ${generation}, and no sooner,` : 'At some generation',
        GOALS[goal],
        `Fewer cells win${generation ? '' : ', then fewer generations'}.`,
    ].join(' ');
}

/** A headline, and the rest. @param {NonNullable<ReturnType<Challenge['locate']>>} place */
function describeKnown({ reading, isMoved, known }) {
    const moved = `This is the reconstruction ${reading.name}, with its blue box moved.`;
    if (known) return [`Best known: ${describeScore(known)}.`, isMoved ? moved : ''];
    if (isMoved) return ['No answer is known.', moved];
    const { max_population: cells, excluded_generations: generation } = reading.bounds;
    return [
        'No answer is known.',
        `One would need over ${cells} cells and ${generation} generations. ` +
            `The picture is lost, and this is a reconstruction: ${reading.name}.`,
    ];
}

/** @param {Session} session @param {Importer} importer @param {Challenge} challenge */
function setUpReadings(session, importer, challenge) {
    onClick('readings-open', () => {
        const current = challenge.locate(session.snapshot.puzzle)?.reading;
        const choices = challenge.readings.map((reading) => {
            const choice = document.createElement('button');
            const goals = document.createElement('small');
            goals.textContent = countOf(reading.destinations.length, 'reachable goal');
            choice.append(reading.description, goals);
            choice.ariaLabel = reading.description;
            choice.ariaCurrent = String(reading === current);
            choice.addEventListener('click', () => importer.openPuzzle(reading.puzzle));
            return choice;
        });
        element('readings-list').replaceChildren(...choices);
        element('readings', HTMLDialogElement).showModal();
    });
}

/** @param {Session} session @param {Importer} importer @param {Challenge} challenge */
export function showBrief(session, importer, challenge) {
    setUpReadings(session, importer, challenge);
    onClick('reveal', () => {
        const { puzzle } = session.snapshot;
        const rows = challenge.locate(puzzle)?.known?.answer;
        if (puzzle && rows)
            importer.open(() => session.tasks.call('answered', puzzle, rows.join('\n')), 'given');
    });
    session.on('open', () => {
        const { puzzle } = session.snapshot;
        const place = challenge.locate(puzzle);
        const [headline, rest] = place ? describeKnown(place) : ['', ''];
        element('brief').hidden = puzzle === null;
        element('known').hidden = !place;
        button('reveal').hidden = !place?.known;
        button('map-open').hidden = !place?.reading.destinations.length;
        setText('goal', puzzle === null ? '' : describeGoal(puzzle));
        setText('known-headline', headline);
        setText('known-text', rest);
    });
}
