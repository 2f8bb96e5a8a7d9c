/* What the driver runs inside the page. Each is sent as text, so none can call another. */

/**
 * Asks again until there is an answer, which costs far less here than from outside.
 * @param {() => unknown} ask @param {number} patience in milliseconds
 */
export async function poll(ask, patience) {
    for (const start = Date.now(); Date.now() - start < patience;) {
        const answer = await ask();
        if (answer) return answer;
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return null;
}

/**
 * Scrolls to the visible control that has this label or text, and gives its middle.
 * @param {string} name @param {boolean} takesFocus
 */
export function reachControl(name, takesFocus) {
    const scope = document.querySelector('dialog[open]') ?? document;
    const control = [...scope.querySelectorAll('button, input, select, textarea, summary')].find(
        (each) =>
            (each.ariaLabel ?? each.textContent).trim().replace(/\s+/g, ' ') === name &&
            each.checkVisibility(),
    );
    if (!(control instanceof HTMLElement)) return null;
    control.scrollIntoView({ block: 'nearest' });
    if (takesFocus) control.focus();
    if (takesFocus && control instanceof HTMLInputElement) control.select();
    const { x, y, width, height } = control.getBoundingClientRect();
    return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
}

/** In the menu that has the focus. @param {string} label */
export function chooseOption(label) {
    const menu = /** @type {HTMLSelectElement} */ (document.activeElement);
    const option = [...menu.options].find(({ text }) => text === label);
    if (!option) throw new Error(`'${menu.ariaLabel}' has no '${label}'`);
    option.selected = true;
    for (const type of ['input', 'change']) menu.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {string} variable @param {number} leastWidth */
export function boundsOfColour(variable, leastWidth) {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas'));
    const colour = getComputedStyle(canvas).getPropertyValue(variable).trim();
    const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const [wanted] = new Uint32Array(new Uint8Array([...bytes, 255]).buffer);
    const image = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(image?.data.buffer ?? []);
    let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
    for (let i = pixels.indexOf(wanted); i >= 0; i = pixels.indexOf(wanted, i + 1)) {
        left = Math.min(left, i % canvas.width);
        right = Math.max(right, (i % canvas.width) + 1);
        bottom = Math.floor(i / canvas.width) + 1;
        top = Math.min(top, bottom - 1);
    }
    if (right < 0) return null;
    const { x, y } = canvas.getBoundingClientRect();
    const [dx, dy, width, height] = [left, top, right - left, bottom - top].map(
        (length) => length / devicePixelRatio,
    );
    return width < leastWidth ? null : { x: x + dx, y: y + dy, width, height };
}
