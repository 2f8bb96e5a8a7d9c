/* Shortcuts, which press the buttons, and drawing with the keys. */
import { element, focusCanvas, isTyping, setText } from './dom.js';
import { notify } from './notice.js';

/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Display } from './display.js' */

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
function shortcutName(event) {
    const place = { Period: '.', Comma: ',' }[event.code] ?? event.code.replace('Key', '');
    const key = (/^[ -~]+$/.test(event.key) ? event.key : place).toLowerCase();
    if (event.ctrlKey || event.metaKey) return `ctrl ${event.shiftKey ? 'shift ' : ''}${key}`;
    return key;
}

/** @param {KeyboardEvent} event */
function handleShortcut(event) {
    const id = SHORTCUTS[shortcutName(event)];
    const pressesFocus =
        event.key === ' ' &&
        event.target instanceof Element &&
        event.target.matches('button, summary, select');
    if (!id || event.altKey || pressesFocus || (isTyping(event) && id !== 'cancel')) return;
    if (id !== 'cancel') event.preventDefault();
    element(id).click();
}

/** A button that the mouse has pressed must not keep the focus, or Space would press it again. @param {MouseEvent} event */
function handBackFocus({ target, detail }) {
    if (detail > 0 && target instanceof Element && target.closest('button, summary')) focusCanvas();
}

/** @param {Session} session @param {Display} display @param {Player} player */
export function listenToKeys(session, display, player) {
    const { view } = display;

    async function announceCell() {
        const cell = display.cursor;
        if (!cell) return;
        const state = await session.simulation.call('stateAt', cell);
        const name = ['dead', 'alive'][state] ?? `state ${state}`;
        setText('announcement', `${cell.x}, ${cell.y}: ${name}`);
    }

    /** The first key shows the cursor: in the red box, or the middle of the view. @param {[number, number]} direction */
    function moveCursor([dx, dy]) {
        const { cursor, regions } = display;
        const first = regions?.red.box ?? view.cellAt(view.width / 2, view.height / 2);
        const cell = cursor
            ? { x: cursor.x + BigInt(dx), y: cursor.y + BigInt(dy) }
            : { x: first.x, y: first.y };
        view.reveal(cell);
        display.setCursor(cell);
        display.refresh();
        announceCell();
    }

    /** @param {boolean} isErasing */
    function draw(isErasing) {
        const cell = display.cursor;
        if (!cell) return moveCursor([0, 0]);
        const obstacle = display.obstacleAt(cell);
        if (obstacle) return notify('info', obstacle);
        player.pause();
        session.change(() => session.draw([cell], { isFirst: true, isErasing })).then(announceCell);
    }

    addEventListener('keydown', handleShortcut);
    addEventListener('click', handBackFocus, { capture: true });
    display.canvas.addEventListener('blur', () => display.setCursor(null));
    display.canvas.addEventListener('keydown', (event) => {
        const arrow = ARROWS[event.key];
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (arrow && event.shiftKey)
            display.pan((-arrow[0] * view.width) / 8, (-arrow[1] * view.height) / 8);
        else if (arrow) moveCursor(arrow);
        else if (event.key === 'Enter') draw(false);
        else if (event.key === 'Delete' || event.key === 'Backspace') draw(true);
        else return;
        event.preventDefault();
    });
}
