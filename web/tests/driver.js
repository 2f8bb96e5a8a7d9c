import { boundsOfColour, chooseOption, poll, reachControl } from './probes.js';
import { PATIENCE_MILLISECONDS } from './programs.js';

/** @import { Browser, KeyInput, Page, Viewport } from 'puppeteer-core' */

/** Firefox 140 sets a screen's size, but not its orientation. @param {Error} error */
function allowUnturnedScreen(error) {
    if (!error.message.includes('unknown command emulation.setScreenOrientationOverride'))
        throw error;
}

/** Drives a page as its user would: by labels, text and pixels. */
export class Driver {
    /** Uncaught errors, and what the console was told, such as a breach of the security policy. @type {string[]} */
    errors = [];
    hasTouch = false;
    #visits = 0;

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
        if (viewport) await page.setViewport(viewport).catch(allowUnturnedScreen);
        return Object.assign(new Driver(page), { hasTouch: Boolean(viewport?.hasTouch) });
    }

    /** As a newcomer, of whom the browser remembers nothing. @param {string} url */
    async open(url) {
        if (this.page.url().startsWith('file:'))
            await this.page.evaluate(() => localStorage.clear());
        await this.visit(url);
    }

    /** The query makes the browser load it, even if only the fragment is new. @param {string} url */
    async visit(url) {
        await this.page.goto(Object.assign(new URL(url), { search: ++this.#visits }).href);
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

    /**
     * Waits until a function that runs in the page gives an answer.
     * @template {[] | unknown[]} Values @template T
     * @param {(...values: Values) => T} ask @param {Values} values
     * @param {() => Promise<string> | string} describeFailure
     * @returns {Promise<NonNullable<Exclude<Awaited<T>, false>>>}
     */
    async until(ask, values, describeFailure = () => `never true: ${ask} of ${values}`) {
        const call = `() => (${ask})(...${JSON.stringify(values)})`;
        const answer = await this.page.evaluate(`(${poll})(${call}, ${PATIENCE_MILLISECONDS})`);
        if (!answer) throw new Error(await describeFailure());
        return /** @type {any} */ (answer);
    }

    /** @param {string} name its label, or its text @param {boolean} takesFocus */
    #reach(name, takesFocus) {
        return this.until(reachControl, [name, takesFocus], () => `there is no '${name}'`);
    }

    /** By the keys, which cannot miss a button that the last change is about to move. @param {string} name */
    async press(name) {
        await this.#reach(name, true);
        await this.page.keyboard.press('Enter');
        await this.page.evaluate(
            () =>
                document.activeElement instanceof HTMLButtonElement &&
                document.getElementById('canvas')?.focus({ preventScroll: true }),
        );
    }

    /** With the mouse, or on a touch screen with a finger. @param {string} name @param {number} count */
    async click(name, count = 1) {
        await this.point(await this.#reach(name, false), count);
    }

    /** @param {[number, number]} place @param {number} count */
    point([x, y], count = 1) {
        const { page } = this;
        return this.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y, { count });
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
        await this.#reach(name, true);
        await this.page.keyboard.type(text);
    }

    /** @param {string} name of a menu @param {string} label */
    async choose(name, label) {
        await this.#reach(name, true);
        await this.page.evaluate(chooseOption, label);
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
        return this.until(
            (css, wanted) => Boolean(document.querySelector(css)?.checkVisibility()) === wanted,
            [selector, isShown],
            () => `${selector} is ${isShown ? 'not' : 'still'} shown`,
        );
    }

    /** Waits until an element has exactly this text, or matches. @param {string} id @param {string | RegExp} wanted */
    waitForText(id, wanted) {
        return this.until(
            (name, source, isExact) => {
                const text = document.getElementById(name)?.textContent ?? '';
                return isExact ? text === source : new RegExp(source).test(text);
            },
            [id, wanted instanceof RegExp ? wanted.source : wanted, typeof wanted === 'string'],
            async () =>
                `#${id} reads '${await this.text(id)}', not '${wanted}'; notice: '${await this.text('notice-text')}'`,
        );
    }

    /** Waits until the address is a link to what is shown, and gives it. */
    async settledAddress() {
        const link = await this.copy('link');
        await this.until((wanted) => location.href === wanted, [link]);
        return link;
    }

    /** Waits until what has been done so far is on the canvas. */
    async nextFrame() {
        await this.#copiedAfter(() => this.keys('Control+c')); /* the worker answers in order */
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
    copiedBy(name) {
        return this.#copiedAfter(() => this.press(name));
    }

    /** @param {() => Promise<void>} act */
    async #copiedAfter(act) {
        await this.page.evaluate(() => navigator.clipboard.writeText('nothing'));
        await act();
        return this.until(async () => {
            /* Firefox refuses a read that a write overtakes. */
            const text = await navigator.clipboard.readText().catch(() => '');
            return text !== 'nothing' && text;
        }, []);
    }

    /** @param {'RLE' | 'link'} what */
    copy(what) {
        return this.copiedBy(`Copy ${what}`);
    }

    /** The bounding box, in the page, of the canvas's pixels of a theme colour. @param {string} name @param {number} leastWidth */
    findColour(name, leastWidth = 0) {
        return this.until(
            boundsOfColour,
            [`--${name}`, leastWidth],
            () => `nothing on the canvas has the colour '${name}' and a width of ${leastWidth}`,
        );
    }

    /** Where the map shows the middle of a blue box. @param {{dx: number, dy: number}} shift */
    async placeOnMap({ dx, dy }) {
        await this.waitFor('#map');
        const red = await this.page.$eval('#map-red', (box) =>
            box.getBoundingClientRect().toJSON(),
        );
        const size = red.width / 9;
        return /** @type {[number, number]} */ ([
            red.x + (dx + 4.5) * size,
            red.y + (dy + 4.5) * size,
        ]);
    }

    /** Where the cells are in a TNB puzzle at its start, told from its letters, which are 16 wide from 10,1. */
    async cellPositions() {
        const letters = await this.findColour('cell');
        const size = letters.width / 16;
        /** @type {(x: number, y: number) => [number, number]} */
        return (x, y) => [letters.x + (x - 9.5) * size, letters.y + (y - 0.5) * size];
    }
}
