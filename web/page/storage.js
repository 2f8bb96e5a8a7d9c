/* What the browser keeps for the page. It may refuse to, or be full, and the page then does without. */

/** @typedef {'localStorage' | 'sessionStorage'} Area for good, or as long as the tab is open */

/** @param {Area} area @param {string} key @returns {any} null if there is nothing */
export function recall(area, key) {
    try {
        return JSON.parse(window[area].getItem(`moore ${key}`) ?? 'null');
    } catch {
        return null;
    }
}

/** An older value goes, even if this one does not fit. @param {Area} area @param {string} key @param {unknown} value */
export function remember(area, key, value) {
    try {
        window[area].removeItem(`moore ${key}`);
        window[area].setItem(`moore ${key}`, JSON.stringify(value));
    } catch {
        /* see above */
    }
}
