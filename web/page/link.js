/* The URL fragment, which is a stored format: see docs/web.md. It comes from anyone. */
import { fromBase64, gzip, toBase64 } from '../common/bytes.js';

/** @import { Snapshot } from '../common/types.js' */

const VERSION = '1';

/** Every browser takes a URL of this length. */
export const MAX_FRAGMENT = 500000;

/** @param {Snapshot} snapshot @param {bigint | null} generation */
export async function writeFragment({ puzzle, cells }, generation) {
    const fields = new URLSearchParams({ v: VERSION });
    if (generation !== null) fields.set('gen', String(generation));
    if (puzzle !== null) fields.set('puzzle', toBase64(await gzip(puzzle)));
    fields.set('cells', toBase64(await gzip(cells)));
    return String(fields);
}

/** @param {string} fragment without its # */
export function readFragment(fragment) {
    const fields = new URLSearchParams(fragment);
    const version = fields.get('v');
    if (version === null)
        throw new Error("the link: it is not one of this page's; expected it to start with #v=1");
    if (version !== VERSION)
        throw new Error(
            `the link: its format is version ${version.slice(0, 20)}; this page reads version ${VERSION}`,
        );
    const [puzzle, cells] = ['puzzle', 'cells'].map((name) => {
        const text = fields.get(name);
        try {
            return text === null ? null : fromBase64(text);
        } catch {
            throw new Error(`the link: '${name}' is damaged or cut short; expected base64`);
        }
    });
    if (!puzzle && !cells) throw new Error('the link: it holds neither a puzzle nor cells');
    return { puzzle, cells, generation: fields.get('gen') };
}

/** The fragment of a link to any copy of this page, or null for other text. @param {string} text */
export function fragmentIn(text) {
    return /^\s*\S*#(v=\S*)\s*$/.exec(text)?.[1] ?? null;
}
