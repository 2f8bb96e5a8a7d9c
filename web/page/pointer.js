/* The mouse, pen and fingers on the canvas. One pointer draws or pans; two fingers pan and zoom. */
import { element } from './dom.js';
import { notify } from './notice.js';

/** @import { Cell } from '../common/types.js' */
/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Display } from './display.js' */
/** @typedef {{x: number, y: number}} Pixel */

/** A finger draws only once it has moved this far or is lifted, since a second one may be coming. */
const TOUCH_THRESHOLD = 10;

/** The cells after `from` on a straight line to `to`. @param {Cell} from @param {Cell} to */
function line(from, to) {
    const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
    const steps = Math.max(Math.abs(dx), Math.abs(dy));
    return Array.from({ length: steps }, (_, i) => ({
        x: from.x + BigInt(Math.round((dx * (i + 1)) / steps)),
        y: from.y + BigInt(Math.round((dy * (i + 1)) / steps)),
    }));
}

/** @param {string} tool */
function isChosen(tool) {
    return element(`tool-${tool}`, HTMLInputElement).checked;
}

export class Pointer {
    #session;
    #display;
    #player;
    /** Where each pointer that is down last counted. @type {Map<number, Pixel>} */
    #down = new Map();
    /** Null while the pointers pan. @type {{last: Cell, isBegun: boolean} | null} */
    #stroke = null;
    /** Where a pointer went down to draw, but could not. If it does not pan, it is told why. @type {Pixel | null} */
    #refused = null;
    #hasOfferedZoom = false;

    /** @param {Session} session @param {Display} display @param {Player} player */
    constructor(session, display, player) {
        this.#session = session;
        this.#display = display;
        this.#player = player;
        const { canvas } = display;
        canvas.addEventListener('pointerdown', (event) => this.#press(event));
        canvas.addEventListener('pointermove', (event) => this.#move(event));
        canvas.addEventListener('pointerup', (event) => this.#release(event));
        canvas.addEventListener('pointercancel', (event) => this.#release(event));
        canvas.addEventListener('pointerleave', () => display.setCursor(null));
        canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
        canvas.addEventListener('contextmenu', (event) => event.preventDefault());
        session.on('open', () => {
            this.#stroke = null;
            this.#hasOfferedZoom = false;
        });
    }

    /** @param {MouseEvent} event @returns {Pixel} */
    #pixel(event) {
        const { left, top } = this.#display.canvas.getBoundingClientRect();
        const { ratio } = this.#display.view;
        return { x: (event.clientX - left) * ratio, y: (event.clientY - top) * ratio };
    }

    /** @param {Pixel} pixel */
    #drawableAt({ x, y }) {
        const cell = this.#display.view.cellAt(x, y);
        return !isChosen('pan') && !this.#display.obstacleAt(cell) ? cell : null;
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const pixel = this.#pixel(event);
        this.#display.canvas.setPointerCapture(event.pointerId);
        this.#down.set(event.pointerId, pixel);
        const wouldDraw = this.#down.size === 1 && event.button === 0 && !isChosen('pan');
        const cell = wouldDraw && this.#drawableAt(pixel);
        this.#refused = wouldDraw && !cell ? pixel : null;
        this.#stroke = cell ? { last: cell, isBegun: false } : null;
        if (event.pointerType !== 'touch') this.#drawTo(pixel);
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const pixel = this.#pixel(event);
        const before = this.#down.get(event.pointerId);
        if (event.pointerType !== 'touch') this.#hover(pixel);
        if (!before) return;
        if (this.#stroke && !this.#stroke.isBegun && this.#isNear(pixel, before)) return;
        if (this.#refused && !this.#isNear(pixel, this.#refused)) this.#refused = null;
        this.#down.set(event.pointerId, pixel);
        if (this.#stroke) this.#drawTo(pixel);
        else this.#drag(before, pixel);
    }

    /** @param {PointerEvent} event */
    #release(event) {
        const pixel = this.#down.get(event.pointerId);
        if (pixel && event.type === 'pointerup') this.#drawTo(pixel);
        if (this.#stroke && event.pointerType === 'touch') this.#offerZoom();
        if (this.#refused && event.type === 'pointerup') this.#explain(this.#refused);
        this.#down.delete(event.pointerId);
        this.#stroke = this.#refused = null;
    }

    /** Once for a puzzle. It waits for the stroke, which would dismiss it. */
    #offerZoom() {
        if (this.#hasOfferedZoom || !this.#display.isCramped) return;
        this.#hasOfferedZoom = true;
        const zoom = { label: 'Zoom to the red box', run: () => this.#display.fitRedBox() };
        this.#session.change(async () => notify('info', 'Too small?', zoom));
    }

    /** @param {Pixel} one @param {Pixel} other */
    #isNear(one, other) {
        return (
            Math.hypot(one.x - other.x, one.y - other.y) <
            TOUCH_THRESHOLD * this.#display.view.ratio
        );
    }

    /** @param {Pixel} pixel */
    #explain({ x, y }) {
        const obstacle = this.#display.obstacleAt(this.#display.view.cellAt(x, y));
        if (obstacle) notify('info', obstacle);
    }

    /** @param {Pixel} pixel */
    #hover(pixel) {
        const cell = this.#drawableAt(pixel);
        this.#display.canvas.style.cursor = cell ? 'crosshair' : 'grab';
        this.#display.setCursor(cell);
    }

    /** @param {Pixel} pixel */
    #drawTo({ x, y }) {
        const stroke = this.#stroke;
        if (!stroke || this.#display.view.level > 0) return;
        const cell = this.#display.view.cellAt(x, y);
        const isFirst = !stroke.isBegun;
        const cells = [...(isFirst ? [stroke.last] : []), ...line(stroke.last, cell)];
        const allowed = cells.filter((each) => !this.#display.obstacleAt(each));
        const isErasing = isChosen('erase');
        this.#stroke = { last: cell, isBegun: true };
        this.#player.pause();
        if (allowed.length)
            this.#session.change(() => this.#session.draw(allowed, { isFirst, isErasing }));
    }

    /** Two fingers move the point between them. @param {Pixel} from @param {Pixel} to */
    #drag(from, to) {
        const other = [...this.#down.values()].find((pixel) => pixel !== to);
        const share = other ? 0.5 : 1;
        this.#display.pan(share * (to.x - from.x), share * (to.y - from.y));
        if (!other) return;
        const [before, after] = [from, to].map(
            ({ x, y }) => Math.hypot(x - other.x, y - other.y) + 1,
        );
        this.#display.zoom(after / before, (to.x + other.x) / 2, (to.y + other.y) / 2);
    }

    /** A touchpad's pinch comes as a wheel with Ctrl, in smaller steps. @param {WheelEvent} event */
    #wheel(event) {
        event.preventDefault();
        if (this.#stroke) return;
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        const doublings = Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 60 : 250)));
        const { x, y } = this.#pixel(event);
        this.#display.zoom(2 ** doublings, x, y);
    }
}
