/* The versions that undo and redo go through. They are plain data, so they can be stored. */

/** @import { Snapshot } from '../common/types.js' */

/**
 * @typedef {object} Version
 * @property {Snapshot} snapshot
 * @property {number} documentId which all edits of one pattern share
 * @property {string | null} generation the one that was shown last; null is the first
 * @property {Origin} origin
 */

/** @typedef {'drawn' | 'imported' | 'given'} Origin what the page or a link gives is not the player's own */

const MAX_VERSIONS = 500;
const MAX_BYTES = 2 ** 28;

export class UndoHistory {
    /** @param {Version[]} versions @param {number} index of the current one */
    constructor(versions = [], index = -1) {
        this.versions = versions;
        this.index = index;
    }

    get current() {
        return this.versions[this.index];
    }

    /** @param {number} direction @returns {Version | undefined} */
    neighbour(direction) {
        return this.versions[this.index + direction];
    }

    /** @param {string} puzzle */
    lastAnswerTo(puzzle) {
        return this.versions.findLast(({ snapshot }) => snapshot.puzzle === puzzle)?.snapshot;
    }

    newDocumentId() {
        return 1 + Math.max(0, ...this.versions.map(({ documentId }) => documentId));
    }

    /** The version before it is kept, however large. @param {Version} version */
    add(version) {
        this.versions = [...this.versions.slice(0, this.index + 1), version].slice(-MAX_VERSIONS);
        this.index = this.versions.length - 1;
        Object.assign(this, this.within(MAX_BYTES, 2));
    }

    /** A copy that has lost the versions furthest from the current one. @param {number} bytes @param {number} fewest */
    within(bytes, fewest) {
        const { versions, index } = this;
        let [first, last] = [0, versions.length - 1];
        let size = versions.reduce((sum, version) => sum + sizeOf(version), 0);
        while (size > bytes && last - first >= fewest)
            size -= sizeOf(versions[index - first >= last - index ? first++ : last--]);
        return new UndoHistory(versions.slice(first, last + 1), index - first);
    }
}

/** @param {Version} version */
function sizeOf({ snapshot }) {
    return snapshot.cells.length + (snapshot.puzzle?.length ?? 0);
}
