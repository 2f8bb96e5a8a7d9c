/* Text, base64url and gzip, all from the browser. */

const MAX_UNPACKED = 2 ** 28;

/** @param {string} text */
export function encode(text) {
    return new TextEncoder().encode(text);
}

/** @param {Uint8Array} bytes */
export function decode(bytes) {
    return new TextDecoder().decode(bytes);
}

/** @param {Uint8Array[]} chunks */
export function concatenate(chunks) {
    const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    let size = 0;
    for (const chunk of chunks) {
        whole.set(chunk, size);
        size += chunk.length;
    }
    return whole;
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
    const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
    return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @param {string} text */
export function fromBase64(text) {
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

/** @param {string} text */
export async function pack(text) {
    const packed = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'));
    return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** @param {Uint8Array} bytes @param {number} at */
function startsGzip(bytes, at) {
    return bytes[at] === 0x1f && bytes[at + 1] === 0x8b;
}

/**
 * A fault that shows only once all the bytes are taken means that more were due.
 * @param {Uint8Array} bytes @param {number} room
 */
async function unpackMember(bytes, room) {
    const { readable, writable } = new DecompressionStream('gzip');
    const reader = readable.getReader();
    const writer = writable.getWriter();
    const isTaken = writer.write(bytes.slice()).then(
        () => true,
        () => false,
    );
    writer.close().catch(() => {});
    const chunks = [];
    try {
        for (let read; room >= 0 && !(read = await reader.read()).done; room -= read.value.length)
            chunks.push(read.value);
    } catch (error) {
        if (await isTaken) throw new Error('the gzip data ends early, as after a broken download');
        const cause = /** @type {Error} */ (error).message.replace(/^.*: |\.$/g, '');
        throw new Error(`the gzip data is damaged: ${cause}`);
    }
    if (room < 0) throw new Error('the gzip data holds more than 256M, which is the limit here');
    return concatenate(chunks);
}

/**
 * Where the gzip file at `start` may end: before another one, or among the zeros of any padding.
 * @param {Uint8Array} bytes @param {number} start
 */
function* possibleEnds(bytes, start) {
    const TRAILER_SIZE = 8;
    let end = bytes.length;
    while (bytes[end - 1] === 0) end--;
    for (let at = start + 1; at < end; at++)
        if (startsGzip(bytes, at) && bytes[at + 2] === 8) yield at;
    for (let at = end; at < bytes.length && at <= end + TRAILER_SIZE + 1; at++) yield at;
    yield bytes.length;
}

/**
 * Undoes gzip, if the bytes are gzip. Browsers take neither joined files nor padding, as gzip does.
 * @param {Uint8Array} bytes
 */
export async function unpack(bytes) {
    if (!startsGzip(bytes, 0)) return bytes;
    const members = [];
    for (let start = 0, room = MAX_UNPACKED; startsGzip(bytes, start);) {
        let member, failure;
        for (const end of possibleEnds(bytes, start)) {
            member = await unpackMember(bytes.subarray(start, end), room).catch((error) => {
                failure = error;
            });
            if (!member) continue;
            start = end;
            break;
        }
        if (!member) throw failure;
        members.push(member);
        room -= member.length;
    }
    return concatenate(members);
}
