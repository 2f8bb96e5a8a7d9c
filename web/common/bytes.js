/* Text, base64url and gzip, all from the browser. */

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

/** @param {BlobPart} content @param {CompressionStream | DecompressionStream} transform */
async function pipe(content, transform) {
    const stream = new Blob([content]).stream().pipeThrough(transform);
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} text */
export function gzip(text) {
    return pipe(text, new CompressionStream('gzip'));
}

/** For what is built into the page. The library unpacks all else. @param {Uint8Array<ArrayBuffer>} bytes */
export function gunzip(bytes) {
    return pipe(bytes, new DecompressionStream('gzip'));
}
