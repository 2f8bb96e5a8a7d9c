/* The page's elements, and numbers as people read them. */

/**
 * @template {typeof Element} [Kind=typeof HTMLElement]
 * @param {string} id @param {Kind} [kind]
 */
export function element(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks its #${id}`);
    return /** @type {InstanceType<Kind>} */ (found);
}

/** @param {string} id */
export function button(id) {
    return element(id, HTMLButtonElement);
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
    button(id).addEventListener('click', action);
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
    element(id, HTMLFormElement).addEventListener('submit', (event) => {
        event.preventDefault();
        action();
    });
}

/**
 * A closed menu would take a letter or an arrow for a choice, and so replace the board. Here it must
 * be opened first, and it hands the keys back to the canvas afterwards.
 * @param {string} id @param {(value: string) => unknown} action
 */
export function onChoose(id, action) {
    const menu = element(id, HTMLSelectElement);
    menu.addEventListener('keydown', (event) => {
        const isMove = /^(Arrow|Page|Home|End)/.test(event.key);
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (isMove || /^\S$/u.test(event.key)) event.preventDefault();
        if (isMove) menu.showPicker?.();
    });
    menu.addEventListener('change', () => {
        focusCanvas();
        action(menu.value);
    });
}

export function focusCanvas() {
    element('canvas').focus({ preventScroll: true });
}

/** The only way in which text reaches the page, so none of it can be markup. @param {string} id @param {string} text */
export function setText(id, text) {
    const target = element(id);
    if (target.textContent !== text) target.textContent = text;
}

/** Whether a key or a paste belongs to a field or a dialog. @param {Event} event */
export function isTyping({ target }) {
    const fields = 'input:not([type=range], [type=radio]), textarea, dialog[open]';
    return target instanceof Element && target.closest(fields) !== null;
}

/** Exact up to so many digits, and marked as cut short beyond. @param {bigint | number} number */
export function formatNumber(number, maxDigits = 12) {
    const digits = String(number);
    if (digits.length <= maxDigits) return number.toLocaleString('en-US');
    return `${digits[0]}.${digits.slice(1, 4)}…e${digits.length - 1}`;
}

/** @param {bigint | number} count @param {string} noun */
export function countOf(count, noun) {
    return `${formatNumber(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;
}
