/* The URL fragment, which is a stored format: see docs/web.md. It comes from anyone. */
import { fromBase64, gzip, toBase64 } from '../common/bytes.js';

/** @import { Version } from './undo.js' */

const VERSION = '1';

/** Every browser takes a URL of this length. */
const MAX_FRAGMENT = 500000;

/** Stands in the address for a link that would be longer. */
export const TOO_LARGE = 'too-large';

/** Gives null if it would be too long. @param {Version} version */
export async function makeFragment({ snapshot, generation }) {
    const { puzzle, cells, name } = snapshot;
    if (cells.length > 20 * MAX_FRAGMENT) return null;
    const fields = new URLSearchParams({ v: VERSION });
    if (generation !== null) fields.set('gen', generation);
    if (name) fields.set('name', name);
    if (puzzle !== null) fields.set('puzzle', toBase64(await gzip(puzzle)));
    fields.set('cells', toBase64(await gzip(cells)));
    const fragment = String(fields);
    return fragment.length > MAX_FRAGMENT ? null : fragment;
}

/** @param {string} fragment without its # */
export function readFragment(fragment) {
    if (fragment === TOO_LARGE)
        throw new Error('this address holds no pattern: it was too large for a link');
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
    return { puzzle, cells, name: fields.get('name') ?? undefined, generation: fields.get('gen') };
}

/** The fragment of a link to any copy of this page, or null for other text. @param {string} text */
export function fragmentIn(text) {
    return /^\s*\S*#(v=\S*)\s*$/.exec(text)?.[1] ?? null;
}
