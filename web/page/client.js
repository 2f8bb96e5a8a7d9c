/* Calls from the page to a worker. It starts when it is first called, and again after it is stopped. */

/** @import { Calls } from '../worker/main.js' */
/** @typedef {{script: string, library: WebAssembly.Module}} Program the script is the worker's URL */

export class Cancelled extends Error {}

export class WorkerClient {
    /** @type {Worker | null} */
    #worker = null;
    /** @type {{resolve: (result: any) => void, reject: (error: Error) => void}[]} */
    #waiting = [];
    #program;

    /** @type {(error: Error) => void} */
    onCrash = () => {};

    /** @param {Program} program */
    constructor(program) {
        this.#program = program;
    }

    get isRunning() {
        return this.#worker !== null;
    }

    /**
     * @template {keyof Calls} Name
     * @param {Name} name @param {Parameters<Calls[Name]>} values
     * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
     */
    call(name, ...values) {
        this.#worker ??= this.#start();
        this.#worker.postMessage({ name, values });
        return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    }

    /** Ends the calls that are running. A page from disk has no gentler way, such as shared memory. */
    cancel() {
        if (this.#waiting.length) this.#stop(new Cancelled());
    }

    #start() {
        const worker = new Worker(this.#program.script);
        worker.onerror = (event) =>
            this.#crash(event.message ?? 'the browser would not start a worker');
        worker.onmessage = ({ data }) => {
            if (worker !== this.#worker) return;
            if ('crash' in data) this.#crash(data.crash);
            else if ('failure' in data) this.#waiting.shift()?.reject(new Error(data.failure));
            else this.#waiting.shift()?.resolve(data.result);
        };
        worker.postMessage(this.#program.library);
        return worker;
    }

    /** @param {string} cause */
    #crash(cause) {
        const error = new Error(cause);
        this.#stop(error);
        this.onCrash(error);
    }

    /** @param {Error} error */
    #stop(error) {
        this.#worker?.terminate();
        this.#worker = null;
        for (const { reject } of this.#waiting.splice(0)) reject(error);
    }
}
