/* Shortcuts, which press the buttons, and drawing with the keys. */
import { element, isTyping, setText } from './dom.js';

/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Stage } from './stage.js' */

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
    ' ': 'play',
    '.': 'step',
    ',': 'back',
    r: 'reset',
    f: 'fit',
    '+': 'zoom-in',
    '=': 'zoom-in',
    '-': 'zoom-out',
    d: 'tool-draw',
    e: 'tool-erase',
    m: 'tool-pan',
    escape: 'cancel',
    'ctrl z': 'undo',
    'ctrl shift z': 'redo',
    'ctrl y': 'redo',
};

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** On a layout without Latin letters, such as the Russian one, the key's place counts. @param {KeyboardEvent} event */
function chordOf(event) {
    const place = { Period: '.', Comma: ',' }[event.code] ?? event.code.replace('Key', '');
    const key = (/^[ -~]+$/.test(event.key) ? event.key : place).toLowerCase();
    if (event.ctrlKey || event.metaKey) return `ctrl ${event.shiftKey ? 'shift ' : ''}${key}`;
    return key;
}

/** @param {KeyboardEvent} event */
function takeShortcut(event) {
    const id = SHORTCUTS[chordOf(event)];
    const pressesFocus =
        event.key === ' ' &&
        event.target instanceof Element &&
        event.target.matches('button, summary');
    if (!id || event.altKey || pressesFocus || (isTyping(event) && id !== 'cancel')) return;
    if (id !== 'cancel') event.preventDefault();
    element(id).click();
}

/** @param {Session} session @param {Stage} stage @param {Player} player */
export function listenToKeys(session, stage, player) {
    const { view } = stage;

    async function tell() {
        const cell = stage.cursor;
        const isAlive = cell && (await session.board.call('isAlive', cell));
        if (cell) setText('spoken', `${cell.x}, ${cell.y}: ${isAlive ? 'alive' : 'dead'}`);
    }

    /** The first key shows the cursor: in the red box, or the middle of the view. @param {[number, number]} direction */
    function moveCursor([dx, dy]) {
        const { cursor, marks } = stage;
        const first = marks?.red.box ?? view.cellAt(view.width / 2, view.height / 2);
        const cell = cursor
            ? { x: cursor.x + BigInt(dx), y: cursor.y + BigInt(dy) }
            : { x: first.x, y: first.y };
        view.reveal(cell);
        stage.point(cell);
        stage.refresh();
        tell();
    }

    /** @param {boolean} isErasing */
    function draw(isErasing) {
        const cell = stage.cursor;
        if (!cell) return moveCursor([0, 0]);
        if (!stage.mayEdit(cell)) return setText('spoken', 'This cell cannot be changed.');
        player.pause();
        session.change(() => session.draw([cell], { isFirst: true, isErasing })).then(tell);
    }

    addEventListener('keydown', takeShortcut);
    stage.canvas.addEventListener('blur', () => stage.point(null));
    stage.canvas.addEventListener('keydown', (event) => {
        const arrow = ARROWS[event.key];
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (arrow && event.shiftKey)
            stage.pan((-arrow[0] * view.width) / 8, (-arrow[1] * view.height) / 8);
        else if (arrow) moveCursor(arrow);
        else if (event.key === 'Enter') draw(false);
        else if (event.key === 'Delete' || event.key === 'Backspace') draw(true);
        else return;
        event.preventDefault();
    });
}
