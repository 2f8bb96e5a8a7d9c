/* A worker. Its first message is the library; each later one is a call, and they are answered in order. */
import { simulation, heldObjects } from './simulation.js';
import { tasks } from './tasks.js';
import { freeAllExcept } from './handles.js';
import { startLibrary } from './library.js';

/** @typedef {typeof simulation & typeof tasks} Calls */

/** @type {Record<string, Function>} */
const calls = { ...simulation, ...tasks };

/** A stack overflow is a RangeError, or in Firefox an InternalError. @param {unknown} error */
function isOverflow(error) {
    return /^(RangeError: Maximum call stack|InternalError)/.test(String(error));
}

/** @param {unknown} error */
function explain(error) {
    if (!isOverflow(error)) return `the browser could not go on computing (${error})`;
    return "numbers this large need a deeper stack than the browser's; the command goes up to 2^4000";
}

/** @param {{name: string, values: unknown[]}} request */
async function serve({ name, values }) {
    try {
        const result = await calls[name](...values);
        postMessage({ result }, { transfer: result?.densities ? [result.densities.buffer] : [] });
    } catch (error) {
        /* After a trap or a stack overflow, the library's memory cannot be trusted. */
        if (error instanceof WebAssembly.RuntimeError || isOverflow(error)) throw error;
        postMessage({ failure: /** @type {Error} */ (error).message });
    }
    freeAllExcept(heldObjects());
}

let queue = Promise.resolve();

onmessage = ({ data }) => {
    queue = queue.then(() =>
        data instanceof WebAssembly.Module ? startLibrary(data) : serve(data),
    );
    queue.catch((error) => postMessage({ crash: explain(error) }));
};
