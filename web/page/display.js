/* Keeps the canvas in step with the session and the view. */
import { boxHas } from '../common/boxes.js';
import { element } from './dom.js';
import { notify } from './notice.js';
import { Renderer } from './renderer.js';
import { Region } from './regions.js';
import { View } from './view.js';

/** @import { Cell, Frame, Nearest } from '../common/types.js' */
/** @import { PuzzleRegions } from './renderer.js' */
/** @import { Session } from './session.js' */

/** In width and height together. On a larger grid, a pattern could shrink out of sight. */
const LARGEST_FITTED_GRID = 512n;

/** In CSS pixels, the smallest cell that a finger hits with ease. */
const FINGER_PIXELS = 14;

export class Display {
    canvas = element('canvas', HTMLCanvasElement);
    view = new View();
    /** @type {PuzzleRegions | null} */
    regions = null;
    /** The cell under the mouse, or the one that the keys have chosen. @type {Cell | null} */
    cursor = null;
    /** Its cells are marked while its generation is shown. @type {Nearest | null} */
    nearest = null;

    #session;
    #renderer = new Renderer(this.canvas, this.view);
    /** @type {Frame | null} */
    #frame = null;
    /** A puzzle's first generation. */
    #first = new Path2D();
    #isStale = false;
    #isFetching = false;
    #isPaintDue = false;

    /** @param {Session} session */
    constructor(session) {
        this.#session = session;
        session.on('open', () => this.#open());
        session.on('opened', () => this.fit());
        session.on('edit', async () => {
            if (this.regions)
                this.#first = new Region(await session.simulation.call('firstRuns')).area;
        });
        session.on('move', () => this.#fetch());
        new ResizeObserver(() => this.#measure()).observe(this.canvas);
        addEventListener('resize', () => this.#measure()); /* the pixel ratio may change alone */
        this.#measure();
    }

    /** Why a cell cannot be changed, or null if it can. @param {Cell} cell */
    obstacleAt(cell) {
        const { grid } = this.#session.summary;
        if (this.view.level > 0) return 'The cells are smaller than pixels here. Zoom in to draw.';
        if (this.regions && !this.regions.red.has(cell))
            return 'Only the cells in the red box can be changed.';
        return grid && !boxHas(grid, cell) ? 'This is outside the rule’s bounded grid.' : null;
    }

    fit() {
        const { regions } = this;
        const boxes = regions ? [regions.red.box, regions.goal.box, regions.either.box] : [];
        const { box, grid } = this.#session.summary;
        if (grid && grid.width + grid.height <= LARGEST_FITTED_GRID) boxes.push(grid);
        this.view.fit([box, ...boxes]);
        this.refresh();
    }

    /** Whether the cells are too small for a finger, and the red box has room to grow by half. */
    get isCramped() {
        const { size, ratio, width, height } = this.view;
        const red = this.regions?.red.box;
        if (!red || size >= FINGER_PIXELS * ratio) return false;
        return 2 * size * Number(red.width) < width && 2.4 * size * Number(red.height) < height;
    }

    fitRedBox() {
        if (this.regions) this.view.fit([this.regions.red.box]);
        this.refresh();
    }

    /** @param {number} factor @param {number} [x] @param {number} [y] */
    zoom(factor, x, y) {
        this.view.zoom(factor, x, y);
        this.refresh();
    }

    /** Zooms in on the middle, but keeps the red box in view if it was. */
    zoomIn() {
        const { view } = this;
        const red = this.regions?.red.box;
        const corners = red ? [{ x: red.x + red.width - 1n, y: red.y + red.height - 1n }, red] : [];
        const isShown = corners.every((corner) => view.shows(corner));
        view.zoom(2);
        if (isShown) corners.forEach((corner) => view.reveal(corner));
        this.refresh();
    }

    /** @param {number} dx @param {number} dy */
    pan(dx, dy) {
        this.view.pan(dx, dy);
        this.refresh();
    }

    /** @param {Cell | null} cell */
    setCursor(cell) {
        this.cursor = cell;
        this.#repaint();
    }

    /** @param {Nearest | null} nearest */
    setNearest(nearest) {
        this.nearest = nearest;
        this.#repaint();
    }

    /** Brings all the marked cells into view, if they are not. */
    showMarks() {
        const { extra = [], missing = [] } = this.nearest ?? {};
        if (![...extra, ...missing].every((cell) => this.view.shows(cell))) this.fit();
    }

    recolour() {
        this.#renderer.readColours();
        this.#repaint();
    }

    /** Paints what there is at once, and again when the cells now in view have come. */
    refresh() {
        this.#repaint();
        this.#fetch();
    }

    async #fetch() {
        this.#isStale = true;
        if (this.#isFetching || !this.#session.isOpen) return;
        this.#isFetching = true;
        try {
            while (this.#isStale) {
                this.#isStale = false;
                this.#frame = await this.#session.simulation.call('frame', this.view.viewport);
                this.#repaint();
            }
        } catch (error) {
            notify('error', /** @type {Error} */ (error).message);
        } finally {
            this.#isFetching = false;
        }
    }

    #open() {
        const { layout, snapshot } = this.#session;
        this.regions = layout && {
            red: new Region(layout.red),
            goal: new Region(layout.goal),
            either: new Region(layout.either),
            isTransport: Boolean(snapshot.puzzle?.startsWith('goal: transport')),
        };
        this.cursor = this.#frame = null;
        /* The other listeners go first, since a puzzle's text takes room from the canvas. */
        queueMicrotask(() => {
            this.#measure();
            this.fit();
        });
    }

    #measure() {
        const { width, height, top } = this.canvas.getBoundingClientRect();
        const covered = element('tools').getBoundingClientRect().bottom - top;
        this.view.margin = Math.max(0, covered) * devicePixelRatio;
        const [across, down] = [width, height].map((side) =>
            Math.max(1, Math.round(side * devicePixelRatio)),
        );
        this.view.resize(across, down, devicePixelRatio);
        this.refresh();
    }

    #repaint() {
        if (this.#isPaintDue) return;
        this.#isPaintDue = true;
        requestAnimationFrame(() => {
            this.#isPaintDue = false;
            const { grid } = this.#session.summary;
            if (this.#frame)
                this.#renderer.paint(this.#frame, {
                    regions: this.regions,
                    first: this.#first,
                    grid,
                    nearest: this.nearest,
                    cursor: this.cursor,
                });
        });
    }
}
