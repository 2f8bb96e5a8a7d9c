/* Calls into libmoore. wasm/exports.c is the other side. */
import { decode, encode } from '../common/bytes.js';

export class Failure extends Error {
    /** @param {string} place such as ":3:1" @param {string} message */
    constructor(place, message) {
        super(message);
        this.place = place;
    }
}

/** @type {Record<string, (...numbers: number[]) => number>} */
let functions;
/** @type {WebAssembly.Memory} */
let memory;

/** What the running call has produced. */
let outcome = newOutcome();

function newOutcome() {
    return {
        handle: 0,
        parts: /** @type {Uint8Array[]} */ ([]),
        failure: /** @type {Failure | null} */ (null),
    };
}

/** @param {number} address */
function textAt(address) {
    const bytes = new Uint8Array(memory.buffer, address);
    return decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @type {Record<string, (...numbers: number[]) => void>} */
const page = {
    output(address, size) {
        outcome.parts.push(new Uint8Array(memory.buffer, address, size).slice());
    },
    fail(line, column, message) {
        outcome.failure = new Failure(line ? `:${line}:${column}` : '', textAt(message));
    },
};

/** The library needs a clock and an empty environment. The C library links in a little more. */
const wasi = new Proxy(
    /** @type {Record<string | symbol, Function>} */ ({
        /** @param {number} _clock @param {bigint} _precision @param {number} address */
        clock_time_get(_clock, _precision, address) {
            const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
            new DataView(memory.buffer).setBigUint64(address, nanoseconds, true);
            return 0;
        },
        /** @param {number[]} addresses */
        environ_sizes_get(...addresses) {
            for (const address of addresses) new DataView(memory.buffer).setUint32(address, 0);
            return 0;
        },
    }),
    {
        get: (known, name) =>
            known[name] ??
            (() => {
                throw new WebAssembly.RuntimeError(`${String(name)} was called`);
            }),
    },
);

/** @param {WebAssembly.Module} library */
export async function startLibrary(library) {
    const imports = { page, wasi_snapshot_preview1: wasi };
    const { exports } = await WebAssembly.instantiate(library, imports);
    functions = /** @type {typeof functions} */ (exports);
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    functions._initialize();
}

/** Copies bytes into the library's memory, with a NUL after them. @param {Uint8Array} bytes */
function copyIn(bytes) {
    const address = functions.allocate(bytes.length + 1);
    if (outcome.failure) throw outcome.failure;
    const copy = new Uint8Array(memory.buffer, address, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return address;
}

/**
 * Calls a function of exports.c, and throws its failure. A bigint passes as decimal text.
 * @param {string} name
 * @param {(number | bigint | string | Uint8Array)[]} values
 */
export function call(name, values) {
    outcome = newOutcome();
    /** @type {number[]} */
    const copies = [];
    try {
        const numbers = values.map((value) => {
            if (typeof value === 'number') return value;
            copies.push(copyIn(value instanceof Uint8Array ? value : encode(String(value))));
            return copies[copies.length - 1];
        });
        outcome.handle = functions[name](...numbers);
    } finally {
        copies.forEach((address) => functions.release(address));
    }
    if (outcome.failure) throw outcome.failure;
    return outcome;
}

/** The same, for a function that outputs text. @type {(...given: Parameters<call>) => string[]} */
export const callForTexts = (name, values) => call(name, values).parts.map(decode);
