import { setTimeout as sleep } from 'node:timers/promises';
import { PATIENCE_MILLISECONDS } from './programs.js';

/** @import { Browser, ElementHandle, KeyInput, Page, Viewport } from 'puppeteer-core' */

/**
 * Asks again until there is an answer.
 * @template T @param {() => Promise<T> | T} ask @param {() => Promise<string> | string} describeFailure
 * @returns {Promise<NonNullable<Exclude<T, false>>>}
 */
export async function until(ask, describeFailure = () => `never true: ${ask}`) {
    for (const start = Date.now(); Date.now() - start < PATIENCE_MILLISECONDS; await sleep(15)) {
        const answer = await ask();
        if (answer) return /** @type {any} */ (answer);
    }
    throw new Error(await describeFailure());
}

/** Runs in the page. @param {string} name */
function visibleControl(name) {
    const scope = document.querySelector('dialog[open]') ?? document;
    const control = [...scope.querySelectorAll('button, input, select, textarea, summary')].find(
        (each) =>
            (each.ariaLabel ?? each.textContent).trim().replace(/\s+/g, ' ') === name &&
            each.checkVisibility(),
    );
    control?.scrollIntoView({ block: 'nearest' });
    return control;
}

/** Runs in the page. @param {string} variable */
function boundsOfColour(variable) {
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
    return { x: x + dx, y: y + dy, width, height };
}

/** Drives a page as its user would: by labels, text and pixels. */
export class Driver {
    /** Uncaught errors, and what the console was told, such as a breach of the security policy. @type {string[]} */
    errors = [];

    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        page.setDefaultTimeout(PATIENCE_MILLISECONDS);
        page.on('pageerror', (error) => this.errors.push(String(error)));
        page.on(
            'console',
            (message) => message.type() === 'error' && this.errors.push(message.text()),
        );
    }

    /** @param {Browser} browser @param {Viewport} [viewport] */
    static async create(browser, viewport) {
        const page = await browser.newPage();
        if (viewport) await page.setViewport(viewport);
        return new Driver(page);
    }

    /** As a newcomer, of whom the browser remembers nothing. @param {string} url */
    async open(url) {
        if (this.page.url().startsWith('file:'))
            await this.page.evaluate(() => localStorage.clear());
        await this.visit(url);
    }

    /** @param {string} url */
    async visit(url) {
        await this.page.goto('about:blank');
        await this.page.goto(url);
        await this.waitFor('body[aria-busy=false]');
    }

    async reload() {
        await this.page.reload();
        await this.waitFor('body[aria-busy=false]');
    }

    /** @param {number} entries through the browser's history; -1 is Back */
    go(entries) {
        return this.page.evaluate((count) => history.go(count), entries);
    }

    /** @param {string} name its label, or its text */
    async control(name) {
        const found = await until(
            async () => (await this.page.evaluateHandle(visibleControl, name)).asElement(),
            () => `there is no '${name}'`,
        );
        return /** @type {ElementHandle<HTMLInputElement>} */ (found);
    }

    /** By the keys, which cannot miss a button that the last change is about to move. @param {string} name */
    async press(name) {
        const control = await this.control(name);
        await control.focus();
        await this.page.keyboard.press('Enter');
        await control.evaluate(
            (each) =>
                each.matches(':focus') &&
                document.getElementById('canvas')?.focus({ preventScroll: true }),
        );
    }

    /** With the mouse, or on a touch screen with a finger. @param {string} name @param {number} count */
    async click(name, count = 1) {
        const control = await this.control(name);
        const box = await control.evaluate((each) => each.getBoundingClientRect().toJSON());
        await this.point([box.x + box.width / 2, box.y + box.height / 2], count);
    }

    /** @param {[number, number]} place @param {number} count */
    point([x, y], count = 1) {
        const { page } = this;
        return page.viewport()?.hasTouch
            ? page.touchscreen.tap(x, y)
            : page.mouse.click(x, y, { count });
    }

    /** @param {string[]} strokes such as 'Enter' or 'Control+z' */
    async keys(...strokes) {
        for (const stroke of strokes) {
            const keys = /** @type {KeyInput[]} */ (stroke.split('+'));
            for (const key of keys) await this.page.keyboard.down(key);
            for (const key of keys.reverse()) await this.page.keyboard.up(key);
        }
    }

    /** Replaces a field's text. @param {string} name @param {string} text */
    async type(name, text) {
        await (await this.control(name)).evaluate((field) => (field.focus(), field.select()));
        await this.page.keyboard.type(text);
    }

    /** @param {string} name of a menu @param {string} label */
    async choose(name, label) {
        const menu = await this.control(name);
        const value = await menu.$$eval(
            'option',
            (options, wanted) => options.find(({ text }) => text === wanted)?.value,
            label,
        );
        if (value === undefined) throw new Error(`'${name}' has no '${label}'`);
        await menu.focus();
        await menu.select(value);
    }

    /** @param {string} label */
    pick(label) {
        return this.choose('Open a built-in pattern or puzzle', label);
    }

    /** @param {string} id */
    text(id) {
        return this.page.evaluate((i) => document.getElementById(i)?.textContent ?? '', id);
    }

    /** @param {string} selector */
    shows(selector) {
        return this.page.evaluate((s) => document.querySelector(s)?.checkVisibility(), selector);
    }

    /** @param {string} selector */
    waitFor(selector, isShown = true) {
        return until(
            async () => Boolean(await this.shows(selector)) === isShown,
            () => `${selector} is ${isShown ? 'not' : 'still'} shown`,
        );
    }

    /** Waits until an element has exactly this text, or matches. @param {string} id @param {string | RegExp} wanted */
    waitForText(id, wanted) {
        /** @param {string} text */
        const isWanted = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
        return until(
            async () => isWanted(await this.text(id)),
            async () =>
                `#${id} reads '${await this.text(id)}', not '${wanted}'; notice: '${await this.text('notice-text')}'`,
        );
    }

    /** Waits until the address is a link to what is shown, and gives it. */
    async settledAddress() {
        const link = await this.copy('link');
        await until(async () => (await this.page.evaluate(() => location.href)) === link);
        return link;
    }

    /** Waits until what has been done so far is on the canvas. */
    async nextFrame() {
        await this.copy('RLE'); /* the worker answers in order */
        await this.page.evaluate(
            () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
    }

    /** @param {string} generation */
    async jump(generation) {
        await this.type('Generation to jump to', generation);
        await this.press('Jump');
    }

    /** @param {string} rule */
    async setRule(rule) {
        await this.type('Rule string', rule);
        await this.keys('Enter');
    }

    /** @param {string} text */
    async paste(text) {
        await this.page.evaluate((copied) => {
            document.getElementById('canvas')?.focus();
            return navigator.clipboard.writeText(copied);
        }, text);
        await this.keys('Control+v');
    }

    /** @param {string} name @param {Uint8Array} bytes */
    async drop(name, bytes) {
        await this.page.evaluate(
            ({ fileName, base64 }) => {
                const dataTransfer = new DataTransfer();
                const content = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
                dataTransfer.items.add(new File([content], fileName));
                document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
            },
            { fileName: name, base64: Buffer.from(bytes).toString('base64') },
        );
    }

    /** What pressing a button puts on the clipboard. @param {string} name */
    async copiedBy(name) {
        await this.page.evaluate(() => navigator.clipboard.writeText('nothing'));
        await this.press(name);
        return until(async () => {
            /* Firefox refuses a read that a write overtakes. */
            const text = await this.page.evaluate(() =>
                navigator.clipboard.readText().catch(() => ''),
            );
            return text !== 'nothing' && text;
        });
    }

    /** @param {'RLE' | 'link'} what */
    copy(what) {
        return this.copiedBy(`Copy ${what}`);
    }

    /** The bounding box, in the page, of the canvas's pixels of a theme colour. @param {string} name */
    findColour(name) {
        return until(
            () => this.page.evaluate(boundsOfColour, `--${name}`),
            () => `nothing on the canvas has the colour '${name}'`,
        );
    }

    /** Where the cells are in a TNB puzzle at its start, told from its letters, which are 16 wide from 10,1. */
    async cellPositions() {
        const letters = await this.findColour('cell');
        const size = letters.width / 16;
        /** @type {(x: number, y: number) => [number, number]} */
        return (x, y) => [letters.x + (x - 9.5) * size, letters.y + (y - 0.5) * size];
    }
}
