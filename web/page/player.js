/* Playing, stepping and jumping. */
import { button, element, onClick, onSubmit, setText } from './dom.js';

/** @import { Session } from './session.js' */

/** In generations a second, for each place of the slider. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 3000, 6000, 12000, 30000, 60000];

export class Player {
    #session;
    #slider = element('speed', HTMLInputElement);
    #isPlaying = false;
    #isStepping = false;
    /** The generations that are due, and the time until which they were counted. */
    #due = 0;
    #countedUntil = 0;
    #frameRequest = 0;
    /** What was typed for the jump that is under way. @type {string | null} */
    #jumpingTo = null;

    /** Playing pauses here. @type {bigint | null} */
    stop = null;
    onPause = () => {};

    /** @param {Session} session */
    constructor(session) {
        this.#session = session;
        onClick('play', () => (this.#isPlaying ? this.pause() : this.#play()));
        onClick('step', () => this.go(() => session.summary.generation + 1n));
        onClick('back', () => this.go(() => this.#previous()));
        onClick('reset', () => this.go(() => session.firstGeneration));
        onSubmit('jump', () => this.#jump());
        this.#slider.max = String(SPEEDS.length - 1);
        this.#slider.addEventListener('input', () => this.#showSpeed());
        this.#showSpeed();
        session.on('edit', () => this.pause());
        session.on('move', () => {
            const isFirst = session.summary.generation === session.firstGeneration;
            for (const id of ['back', 'reset']) button(id).ariaDisabled = String(isFirst);
        });
    }

    get isPlaying() {
        return this.#isPlaying;
    }

    pause() {
        if (!this.#isPlaying) return;
        if (this.#isStepping) this.#session.cancel();
        cancelAnimationFrame(this.#frameRequest);
        this.#setPlaying(false);
        this.onPause();
    }

    /** The generation is chosen once the changes before are done. @param {() => bigint | Promise<bigint>} choose */
    go(choose) {
        this.pause();
        return this.#session.change(async () => this.#session.seek(await choose()));
    }

    #previous() {
        const { summary, firstGeneration } = this.#session;
        return summary.generation > firstGeneration ? summary.generation - 1n : firstGeneration;
    }

    /** The page writes 1,000, so it reads that too. A double click is one jump. */
    async #jump() {
        const typed = element('jump-to', HTMLInputElement).value.trim();
        const text = /^\d{1,3}([,\s]\d{3})+$/.test(typed) ? typed.replace(/\D/g, '') : typed;
        if (text === this.#jumpingTo) return;
        this.#jumpingTo = text;
        await this.go(() => this.#session.tasks.call('count', text));
        if (text === this.#jumpingTo) this.#jumpingTo = null;
    }

    #play() {
        this.#setPlaying(true);
        this.#due = 1;
        this.#countedUntil = performance.now();
        this.#frameRequest = requestAnimationFrame((time) => this.#advance(time));
    }

    /** A pattern that cannot keep up plays more slowly, and not in ever longer steps. @param {number} time */
    async #advance(time) {
        this.#frameRequest = requestAnimationFrame((next) => this.#advance(next));
        const speed = SPEEDS[this.#slider.valueAsNumber];
        const elapsed = (speed * Math.max(0, time - this.#countedUntil)) / 1000;
        this.#due = Math.min(this.#due + elapsed, 1 + speed / 30);
        this.#countedUntil = time;
        /* Rounding keeps a speed that matches the screen's from just missing a frame. */
        const count = Math.round(this.#due - 0.25);
        if (count < 1 || this.#isStepping) return;
        this.#due -= count;
        this.#isStepping = true;
        const isDone = await this.#session.change(() => this.#step(BigInt(count)));
        this.#isStepping = false;
        if (!isDone || this.#session.summary.generation === this.stop) this.pause();
    }

    /** @param {bigint} count */
    async #step(count) {
        const now = this.#session.summary.generation;
        const stops = this.stop !== null && now < this.stop && this.stop < now + count;
        if (this.#isPlaying)
            await this.#session.seek(stops ? /** @type {bigint} */ (this.stop) : now + count);
    }

    /** @param {boolean} isPlaying */
    #setPlaying(isPlaying) {
        this.#isPlaying = isPlaying;
        button('play').classList.toggle('playing', isPlaying);
        setText('play-label', isPlaying ? 'Pause' : 'Play');
    }

    #showSpeed() {
        const speed = SPEEDS[this.#slider.valueAsNumber].toLocaleString('en-US');
        setText('speed-value', `${speed}/s`);
        this.#slider.ariaValueText = `${speed} generations a second`;
    }
}
