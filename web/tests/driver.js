/** @import { BrowserContextOptions, Page } from 'playwright-core' */

/** Drives a page as its user would: by labels, text and pixels. */
export class Driver {
    /** Uncaught errors, and what the console was told, such as a breach of the security policy. @type {string[]} */
    errors = [];

    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        page.on('pageerror', (error) => this.errors.push(String(error)));
        page.on(
            'console',
            (message) => message.type() === 'error' && this.errors.push(message.text()),
        );
    }

    /** @param {import('playwright-core').Browser} browser @param {BrowserContextOptions} options */
    static async create(browser, options = {}) {
        const permissions = ['clipboard-read', 'clipboard-write'];
        const viewport = { width: 1100, height: 700 };
        const context = await browser.newContext({
            permissions,
            viewport,
            offline: true,
            ...options,
        });
        context.setDefaultTimeout(60000);
        return new Driver(await context.newPage());
    }

    /** @param {string} url */
    async open(url) {
        await this.page.goto('about:blank');
        await this.page.goto(url);
        await this.page.waitForSelector('body[aria-busy=false]');
    }

    /** @param {string} name */
    press(name) {
        return this.page.getByRole('button', { name, exact: true }).click();
    }

    /** @param {string} id */
    text(id) {
        return this.page.locator(`#${id}`).evaluate((element) => element.textContent ?? '');
    }

    /** Waits until an element has exactly this text. @param {string} id @param {string} text */
    async waitForText(id, text) {
        try {
            await this.page.waitForFunction(
                ([i, t]) => document.getElementById(i)?.textContent === t,
                [id, text],
            );
        } catch {
            throw new Error(
                `#${id} reads '${await this.text(id)}', not '${text}'; notice: '${await this.text('notice-text')}'`,
            );
        }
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
        await this.page.getByLabel('Generation to jump to').fill(generation);
        await this.press('Jump');
    }

    /** @param {string} text */
    async paste(text) {
        await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
        await this.page.locator('#canvas').press('ControlOrMeta+v');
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

    /** @param {'RLE' | 'link'} what */
    async copy(what) {
        await this.page.evaluate(() => navigator.clipboard.writeText(''));
        await this.press(`Copy ${what}`);
        for (let tries = 0; tries < 3000; tries++) {
            const text = await this.page.evaluate(() => navigator.clipboard.readText());
            if (text) return text;
            await this.page.waitForTimeout(20);
        }
        throw new Error(`no ${what} was copied`);
    }

    /** The bounding box, in the page, of the canvas's pixels of a theme colour. @param {string} name */
    async findColour(name) {
        const found = await this.page.waitForFunction((variable) => {
            const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas'));
            const colour = getComputedStyle(canvas).getPropertyValue(variable).trim();
            const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
            const [wanted] = new Uint32Array(new Uint8Array([...bytes, 255]).buffer);
            const image = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height);
            let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
            new Uint32Array(image?.data.buffer ?? []).forEach((pixel, i) => {
                if (pixel !== wanted) return;
                const [x, y] = [i % canvas.width, Math.floor(i / canvas.width)];
                [left, top, right, bottom] = [
                    Math.min(left, x),
                    Math.min(top, y),
                    Math.max(right, x + 1),
                    y + 1,
                ];
            });
            const { x, y } = canvas.getBoundingClientRect();
            const unit = devicePixelRatio;
            return (
                right > 0 && {
                    x: x + left / unit,
                    y: y + top / unit,
                    width: (right - left) / unit,
                    height: (bottom - top) / unit,
                }
            );
        }, `--${name}`);
        return /** @type {{x: number, y: number, width: number, height: number}} */ (
            await found.jsonValue()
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
